/** What is said about running and saving. Teachers read it too, so it addresses nobody. */

import type { INotebookModel } from "@jupyterlab/notebook";
import { ServerConnection } from "@jupyterlab/services";

import { languageOf } from "./notebook";
import catalogue from "./words.json";

export type Words = typeof catalogue.de;

/** In a lesson's language, or else in that of the menus. */
export function wordsFor(model?: INotebookModel): Words {
  const language = (model && languageOf(model)) ?? document.documentElement.lang;
  return language.startsWith("ru") ? catalogue.ru : catalogue.de;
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
