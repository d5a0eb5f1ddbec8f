/** What the extension says about running cells. Teachers read it too, so it addresses nobody. */

const de = {
  starting: "Python startet …",
  returning: "Der letzte Stand wird wiederhergestellt …",
  catchingUp: "Zuerst laufen die Codezellen darüber …",
  stopping: "Python wird angehalten …",
  stranger: "Dieses Notebook läuft nicht von selbst: Es kann fremden Code enthalten.",
  runNotebook: "Notebook ausführen",
  askTitle: "Nur diese Codezelle ausführen?",
  askBody: "Die Codezellen darüber sind noch nicht gelaufen und können fremden Code enthalten.",
  onlyThis: "Nur diese",
  cancel: "Abbrechen",
  understood: "Verstanden",
  unfinished:
    "Diese Codezelle wurde zuletzt nicht fertig und läuft deshalb nicht von selbst. " +
    "Umschalt + Enter startet sie.",
  brokenAnswer: "Nicht geprüft: Der Code darüber hat einen Fehler oder wird nicht fertig.",
  hiding: (file: string) =>
    `Die Datei ${file} heißt wie ein Modul von Python. ` +
    "„import“ lädt das Modul. Die Datei braucht einen anderen Namen.",
};

const ru: typeof de = {
  starting: "Python запускается…",
  returning: "Восстанавливаем вашу работу…",
  catchingUp: "Сначала выполняются ячейки выше…",
  stopping: "Останавливаем Python…",
  stranger: "Этот блокнот не запускается сам: в нём может быть чужой код.",
  runNotebook: "Запустить блокнот",
  askTitle: "Запустить только эту ячейку?",
  askBody: "Ячейки выше ещё не выполнялись, и в них может быть чужой код.",
  onlyThis: "Только эту",
  cancel: "Отмена",
  understood: "Понятно",
  unfinished:
    "В прошлый раз эта ячейка не доработала до конца, поэтому сама не запускается. " +
    "Чтобы запустить её, нажмите Shift + Enter.",
  brokenAnswer: "Проверки не было: в коде выше есть ошибка, или он не завершается.",
  hiding: (file: string) =>
    `Файл ${file} называется так же, как модуль Python, и import загружает именно модуль. ` +
    "Переименуйте файл.",
};

export const WORDS = { de, ru };
export type Words = typeof de;
