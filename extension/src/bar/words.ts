/** What the bar and the cells' buttons say. */

import type { OwnFunction } from "./metadata";

const de = {
  allLessons: "Alle Lektionen",
  previous: "Vorige Lektion",
  next: "Nächste Lektion",
  missing: (file: string) => `Die Datei ${file} liegt nicht in diesem Ordner.`,
  exercises: "Aufgaben",
  exercise: "Aufgabe",
  extra: "Zusatzaufgabe",
  verdicts: { right: "gelöst", wrong: "noch nicht richtig", open: "offen" },
  run: "Ausführen",
  stop: "Stopp",
  download: "Herunterladen",
  more: "Mehr",
  newCell: "Neue Codezelle",
  fullView: "Ganzes JupyterLab zeigen",
  calmView: "Nur die Lektion zeigen",
  restart: "Python neu starten",
  unlock: "Text entsperren (Lehrkraft)",
  lock: "Text wieder sperren",

  startAgain: "Von vorn beginnen",
  oldCopy: "alt",
  staysAs: (file: string) =>
    `Du bekommst eine frische Kopie. Deine Arbeit bleibt als ${file} erhalten.`,
  newVersion:
    "Von dieser Lektion gibt es eine neue Fassung. Deine Antworten werden übernommen, und die alte Fassung bleibt als Kopie erhalten.",
  updated: (old: string) => `Neue Fassung geladen. Dein alter Stand steht unter ☰ als „${old}“.`,
  takeNew: "Neue Fassung holen",
  keepOld: "Bei dieser bleiben",

  tryVariant: "Ausprobieren",
  undoVariant: "Zurücksetzen",
  lineIsGone:
    "Diese Zeile steht nicht mehr im Code. Schreib sie wieder hinein oder klicke unter dem Code auf „Codezelle zurücksetzen“.",
  resetCell: "Codezelle zurücksetzen",
  takeBack: "Meinen Code zurückholen",
  resetText: "Antwort leeren",
  takeTextBack: "Meine Antwort zurückholen",
  line: "Zeile",
  earlierAttempt: "Dein bisheriger Code:",
  insertOwnCode: "Meinen Code einsetzen",
  inserted: (names: string[]) => `Von dir: ${names.join(", ")}.`,
  notSolved: ({ title, lesson }: OwnFunction) =>
    `Noch nicht gelöst: „${title}“ in Lektion ${lesson}.`,
  downloadAs: (file: string) => `Als ${file} herunterladen`,

  yourName: "Wie heißt du?",
  nameNeeded: "Vor- und Nachname, damit deine Lehrkraft weiß, von wem die Arbeit ist:",
  openFile: "Datei öffnen …",
  saveWork: "Alles sichern",
  loadWork: "Sicherung laden",
  noWorkFile:
    "Diese Datei ist kein Notebook (.ipynb) und stammt nicht von „Alles sichern“, oder sie ist beschädigt.",
  newerWorkFile: "Diese Sicherung stammt von einer neueren Version des Kurses.",
  tooLarge: (megabytes: number, files: number) =>
    `Eine Sicherung darf höchstens ${megabytes} MB groß sein und ${files} Dateien enthalten.`,
  damagedNotebook: "Das Notebook ist beschädigt.",
  loaded: "geladen.",
  loadedOver: (old: string) => `geladen. Der ältere Stand von hier heißt jetzt ${old}.`,
  loadedBeside: (old: string) =>
    `Dein Stand hier ist neuer und bleibt. Der aus der Sicherung heißt ${old}.`,
  notLoaded: (reason: string) => `nicht geladen. ${reason}`,
  nothingNew: "Alles aus dieser Sicherung ist schon hier.",
  safari:
    "Safari löscht deine Arbeit, wenn du diese Seite sieben Tage lang nicht besuchst. Klicke am Ende der Stunde auf „Mehr“ und „Alles sichern“.",
  understood: "Verstanden",
};

export type Words = typeof de;

const ru: Words = {
  allLessons: "Все уроки",
  previous: "Предыдущий урок",
  next: "Следующий урок",
  missing: (file) => `В этой папке нет файла ${file}.`,
  exercises: "Задания",
  exercise: "Задание",
  extra: "Дополнительное задание",
  verdicts: { right: "решено", wrong: "пока неверно", open: "не решено" },
  run: "Выполнить",
  stop: "Стоп",
  download: "Скачать",
  more: "Ещё",
  newCell: "Новая ячейка с кодом",
  fullView: "Показать весь JupyterLab",
  calmView: "Показать только урок",
  restart: "Перезапустить Python",
  unlock: "Разблокировать текст (для учителя)",
  lock: "Заблокировать текст",

  startAgain: "Начать заново",
  oldCopy: "staraya",
  staysAs: (file) => `Вы получите чистую копию. Ваша работа останется в файле ${file}.`,
  newVersion:
    "Вышла новая версия этого урока. Ваши ответы будут перенесены в неё, а старая версия останется в отдельном файле.",
  updated: (old) => `Загружена новая версия. Прежняя есть в меню ☰ под именем «${old}».`,
  takeNew: "Перейти на новую версию",
  keepOld: "Оставить эту",

  tryVariant: "Попробовать",
  undoVariant: "Вернуть как было",
  lineIsGone:
    "Этой строки в коде больше нет. Впишите её снова или нажмите под кодом «Вернуть исходный код».",
  resetCell: "Вернуть исходный код",
  takeBack: "Восстановить мой код",
  resetText: "Очистить ответ",
  takeTextBack: "Восстановить мой ответ",
  line: "Строка",
  earlierAttempt: "Ваш прежний код:",
  insertOwnCode: "Вставить мой код",
  inserted: (names) => `Ваш код: ${names.join(", ")}.`,
  notSolved: ({ title, lesson }) => `Ещё не решено: «${title}» из урока ${lesson}.`,
  downloadAs: (file) => `Скачать как ${file}`,

  yourName: "Как вас зовут?",
  nameNeeded: "Имя и фамилия, чтобы учитель знал, чья это работа:",
  openFile: "Открыть файл…",
  saveWork: "Сохранить всё в файл",
  loadWork: "Загрузить из файла",
  noWorkFile:
    "Подходит блокнот (.ipynb) или файл, созданный командой «Сохранить всё в файл». Этот файл другой или повреждён.",
  newerWorkFile: "Этот файл создан в более новой версии курса.",
  tooLarge: (megabytes, files) =>
    `Слишком много данных: можно не больше ${megabytes} МБ, число файлов — до ${files}.`,
  damagedNotebook: "Блокнот повреждён.",
  loaded: "загружено.",
  loadedOver: (old) => `загружено. Прежняя версия сохранена как ${old}.`,
  loadedBeside: (old) => `здесь версия новее, она остаётся. Версия из файла сохранена как ${old}.`,
  notLoaded: (reason) => `не загружено. ${reason}`,
  nothingNew: "Всё, что есть в этом файле, здесь уже есть.",
  safari:
    "Safari удалит вашу работу, если вы семь дней не будете заходить на этот сайт. В конце урока нажимайте «Ещё» и «Сохранить всё в файл».",
  understood: "Понятно",
};

export const WORDS = { de, ru };
