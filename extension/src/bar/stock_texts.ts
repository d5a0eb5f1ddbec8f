/** JupyterLab's texts that a pupil meets and a language pack lacks: German, then Russian. */

type Both = [de: string, ru: string];

const NOT_AGAIN: Both = ["Nicht mehr fragen", "Больше не спрашивать"];
const LOCKED: Both = ["Diese Zelle ist gesperrt.", "Эта ячейка защищена от изменений."];

export const STOCK_TEXTS: Record<string, Both> = {
  "Restart Kernel?": ["Python neu starten?", "Перезапустить Python?"],
  "Restart Kernel…": ["Python neu starten …", "Перезапустить Python…"],
  "Restart the kernel": ["Python neu starten", "Перезапустить Python"],
  "Do you want to restart the kernel of %1? All variables will be lost.": [
    "Python vergisst dabei alle Variablen von %1. Dein Code bleibt erhalten.",
    "Python забудет все переменные из %1. Ваш код сохранится.",
  ],
  "Do not ask me again": NOT_AGAIN,
  "Do not ask me again.": NOT_AGAIN,
  "Do not ask me again for now.": ["Vorerst nicht mehr fragen", "Пока больше не спрашивать"],
  'Applies until %1 is closed or the page is reloaded. To never ask, enable "Skip kernel restart Dialog" in the Kernel dialogs settings.':
    [
      "Gilt, bis du %1 schließt oder die Seite neu lädst.",
      "Действует, пока вы не закроете %1 или не обновите страницу.",
    ],
  "If checked, the kernel will restart without confirmation prompt in the future; you can change this back in the settings.":
    ["Python startet dann ohne Nachfrage neu.", "Python будет перезапускаться без подтверждения."],
  "Restart Kernel and Clear Outputs of All Cells…": [
    "Python neu starten und alle Ausgaben löschen …",
    "Перезапустить Python и очистить вывод всех ячеек…",
  ],
  "Restart the kernel and run all cells": [
    "Python neu starten und alle Zellen ausführen",
    "Перезапустить Python и выполнить все ячейки",
  ],
  "Kernel Restarting": ["Python startet neu", "Python перезапускается"],
  "The kernel for %1 appears to have died. It will restart automatically.": [
    "Python ist in %1 abgestürzt und startet von selbst neu.",
    "В %1 произошёл сбой Python. Он перезапустится сам.",
  ],
  "Kernel Terminating": ["Python wird beendet", "Python завершает работу"],
  "The kernel for %1 appears to be terminating. You can not run any cell for now.": [
    "Python wird für %1 gerade beendet. So lange lässt sich keine Zelle ausführen.",
    "Python для %1 завершает работу. Выполнять ячейки пока нельзя.",
  ],
  "Cell not executed due to pending input": [
    "Eine Zelle wartet auf deine Eingabe",
    "Одна из ячеек ждёт ввода",
  ],
  "The cell has not been executed to avoid kernel deadlock as there is another pending input! Type your input in the input box, press Enter and try again.":
    [
      "Schreib etwas in das Eingabefeld, drücke Enter und versuch es dann noch einmal.",
      "Введите что-нибудь в поле ввода, нажмите Enter и попробуйте ещё раз.",
    ],
  "A connection to the Jupyter server could not be established.\nJupyterLab will continue trying to reconnect.\nCheck your network connection or Jupyter server configuration.\n":
    [
      "Die Verbindung ist weg, deshalb wird gerade nichts gespeichert. Ist das Fenster noch offen, in dem lifelab gestartet wurde? Steht das Netz?",
      "Связь пропала, поэтому сейчас ничего не сохраняется. Проверьте сеть и не закрыто ли окно, в котором запущен lifelab.",
    ],
  "Do not show this message again in this session.": [
    "Diese Meldung nicht mehr zeigen",
    "Больше не показывать это сообщение",
  ],

  "Insert a cell above": ["Zelle darüber einfügen", "Вставить ячейку выше"],
  "Insert a cell below": ["Zelle darunter einfügen", "Вставить ячейку ниже"],
  "Click to add a cell.": ["Klicke, um eine Zelle anzuhängen.", "Нажмите, чтобы добавить ячейку."],
  "Merge Cell Above": ["Mit der Zelle darüber verbinden", "Объединить с ячейкой выше"],
  "Merge Cell Below": ["Mit der Zelle darunter verbinden", "Объединить с ячейкой ниже"],
  "Delete Cell": ["Zelle löschen", "Удалить ячейку"],
  "Delete the cell": ["Zelle löschen", "Удалить ячейку"],
  "Are you sure you want to delete this cell?": ["Diese Zelle löschen?", "Удалить эту ячейку?"],
  "Clear Cell Output": ["Ausgabe der Zelle löschen", "Очистить вывод ячейки"],
  "Clear Outputs of All Cells": ["Alle Ausgaben löschen", "Очистить вывод всех ячеек"],
  "Show more outputs": ["Mehr Ausgaben zeigen", "Показать остальной вывод"],
  "Select the cell type": ["Art der Zelle wählen", "Выбрать тип ячейки"],
  "Paste Text": ["Text einfügen", "Вставить текст"],
  "Cell %1/%2": ["Zelle %1/%2", "Ячейка %1/%2"],
  "Read-only cell": LOCKED,
  "Cell is read-only": ["Gesperrte Zelle", "Защищённая ячейка"],
  "This cell is read-only, so its contents cannot be edited.": LOCKED,
  "The cell is read-only and cannot be merged.": LOCKED,
  "The cell is read-only and cannot be split.": LOCKED,
  "The cell is read-only, its type cannot be changed!": LOCKED,
  "Enable Cell Editing…": ["Zelle entsperren …", "Разблокировать ячейку…"],
  "Make Editable": ["Entsperren", "Разблокировать"],

  "Close %1": ["%1 schließen", "Закрыть %1"],
  "Close tab": ["Tab schließen", "Закрыть вкладку"],
  'Please confirm you want to close "%1".': ["„%1“ schließen?", "Закрыть «%1»?"],
  "Close and Shut Down Notebook…": ["Notebook schließen …", "Закрыть блокнот…"],
  "Open Recent": ["Zuletzt geöffnet", "Недавние файлы"],
  "Reopen %1": ["%1 wieder öffnen", "Снова открыть %1"],
  "Reopen Closed Document": ["Geschlossene Datei wieder öffnen", "Открыть закрытый файл"],
  "Duplicate %1": ["%1 duplizieren", "Создать копию: %1"],
  "Rename file": ["Datei umbenennen", "Переименовать файл"],
  "File name": ["Dateiname", "Имя файла"],
  "Rename and Save": ["Umbenennen und speichern", "Переименовать и сохранить"],
  "Do not ask for rename on first save.": NOT_AGAIN,
  "Move to Trash": ["In den Papierkorb", "В корзину"],
  "Are you sure you want to move to trash: %1?": [
    "%1 in den Papierkorb legen?",
    "Переместить %1 в корзину?",
  ],
  "Uploaded %1%2": ["%1%2 hochgeladen", "Файл %1%2 загружен"],
  "Upload complete (%1 files)": ["%1 Dateien hochgeladen", "Загружено файлов: %1"],
  "Open File": ["Datei öffnen", "Открыть файл"],
  "Open All": ["Alle öffnen", "Открыть все"],
  "Clear Browser Data": [
    "Alle Arbeit in diesem Browser löschen",
    "Удалить всю работу в этом браузере",
  ],
  "Warning: Data Loss Risk": [
    "Achtung: Deine Arbeit geht verloren",
    "Внимание: ваша работа пропадёт",
  ],
};
