/** JupyterLab's own texts in German and Russian, where the language packs lack them. */

import { JupyterFrontEnd, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig, URLExt } from "@jupyterlab/coreutils";
import {
  type ILanguageList,
  ITranslatorConnector,
  type Language,
  TranslatorConnector,
} from "@jupyterlab/translation";

import { ON_SITE } from "../notebook";
import STOCK_TEXTS from "./stock_texts.json"; // each English text in German, then in Russian

const COLUMNS: Record<string, 0 | 1> = { de_DE: 0, ru_RU: 1 };

export const translations: JupyterFrontEndPlugin<ITranslatorConnector> = {
  id: "lifelab:translations",
  description: "Fetches a language pack, and fills its gaps.",
  autoStart: true,
  requires: [JupyterFrontEnd.IPaths],
  provides: ITranslatorConnector,
  activate: (app, paths: JupyterFrontEnd.IPaths) =>
    new CompletingConnector(paths.urls.translations, app.serviceManager.serverSettings),
};

class CompletingConnector extends TranslatorConnector {
  override fetch(): Promise<ILanguageList>;
  override fetch(options: { language: string }): Promise<Language>;
  override async fetch({ language } = { language: "" }): Promise<Language | ILanguageList> {
    const pack = await (ON_SITE ? fetchFromSite(language) : super.fetch({ language }));
    const [{ data }, column] = [pack, COLUMNS[language]];
    if (column === undefined || !data.jupyterlab) return pack;
    const jupyterlab = { ...data.jupyterlab };
    for (const [english, both] of Object.entries(STOCK_TEXTS))
      jupyterlab[english] = both.slice(column, column + 1).flat(); // a list has plural forms
    // JupyterLite has a domain of its own, which no pack translates, for the same "Download".
    return { ...pack, data: { ...data, jupyterlab, jupyterlite: jupyterlab } };
  }
}

async function fetchFromSite(locale: string): Promise<Language> {
  const name = { "": "all", default: "en" }[locale] ?? locale;
  const response = await fetch(
    URLExt.join(PageConfig.getBaseUrl(), `api/translations/${name}.json`),
  );
  return response.ok ? ((await response.json()) as Language) : { data: {}, message: "" };
}
