/** What is said about running and saving. Teachers read it too, so it addresses nobody. */

import type { INotebookModel } from "@jupyterlab/notebook";
import { ServerConnection } from "@jupyterlab/services";

import { languageOf } from "./notebook";

const de = {
  starting: "Python startet …",
  returning: "Der letzte Stand wird wiederhergestellt …",
  catchingUp: "Zuerst laufen die Codezellen darüber …",
  stopping: "Python wird angehalten …",
  stranger: "Dieses Notebook ist hier neu. Sein Code läuft erst nach einem Klick.",
  runNotebook: "Notebook ausführen",
  askTitle: "Nur diese Codezelle ausführen?",
  askBody: "Dieses Notebook ist hier neu. Nur ausführen, wenn klar ist, von wem es stammt.",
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
  outdated: "Der Code hat sich seit dieser Prüfung geändert. Umschalt + Enter prüft ihn neu.",
  kept: (file: string) => `Dieses Notebook gab es in zwei Fassungen. Die andere steht in ${file}.`,
  unsaved: "Noch nicht gespeichert, deshalb bitte die Seite offen lassen.",
  offline: "lifelab ist nicht erreichbar: Das Programm ist beendet, oder das Netz fehlt.",
  forbidden: "Die Datei ist geschützt, oder die Anmeldung ist abgelaufen.",
  missing: "Die Datei gibt es nicht mehr.",
  damaged: "Die Datei ist beschädigt oder kein Notebook.",
  storage: "Der Speicher ist voll oder nicht erreichbar.",
};

const ru: typeof de = {
  starting: "Python запускается…",
  returning: "Восстанавливаем вашу работу…",
  catchingUp: "Сначала выполняются ячейки выше…",
  stopping: "Останавливаем Python…",
  stranger: "Этот блокнот здесь впервые. Его код запустится только по нажатию кнопки.",
  runNotebook: "Запустить блокнот",
  askTitle: "Запустить только эту ячейку?",
  askBody: "Этот блокнот здесь впервые. Запускайте его, только если знаете, от кого он.",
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
  outdated: "После этой проверки код изменился. Чтобы проверить заново, нажмите Shift + Enter.",
  kept: (file: string) => `У этого блокнота оказалось две версии. Вторая лежит в файле ${file}.`,
  unsaved: "Работа пока не сохранена, не закрывайте страницу.",
  offline: "Нет связи с lifelab: программа закрыта или пропала сеть.",
  forbidden: "Файл защищён, или нужно войти заново.",
  missing: "Такого файла больше нет.",
  damaged: "Файл повреждён, или это не блокнот.",
  storage: "Хранилище заполнено или недоступно.",
};

export type Words = typeof de;

/** In a lesson's language, or else in that of the menus. */
export function wordsFor(model?: INotebookModel): Words {
  return ((model && languageOf(model)) ?? document.documentElement.lang).startsWith("ru") ? ru : de;
}

/** Why a file could not be read or written. Browsers and servers say it in English. */
export function reasonOf(error: unknown, words = wordsFor()): string {
  const { name, message, response } = error as Partial<ServerConnection.ResponseError>;
  const status = response?.status ?? 0;
  if (error instanceof ServerConnection.NetworkError || (status > 500 && status < 505))
    return words.offline;
  if (name === "QuotaExceededError" || status >= 500) return words.storage;
  const { damaged, forbidden, missing } = words;
  return { 400: damaged, 401: forbidden, 403: forbidden, 404: missing }[status] ?? String(message);
}
