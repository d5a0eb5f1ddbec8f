/** The script of the app's page. It settles the language and the storage, and then loads the app. */

import { element } from "../dom";
import { canStore, show } from "./problems";
import { SITE, storageOf, UNNAMED_STORAGE } from "./pupils";
import { pupilsStorage } from "./question";
import { keepServiceWorker, keepSpare } from "./spare";

const LANGUAGE_KEY = "lifelab-language";
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const TRANSLATION = "@jupyterlab/translation-extension:plugin";
/** A browser may cache these for days, and would hide a new worksheet. */
const CHANGING = /\/api\/contents\/|\/files\/|jupyter-lite\.json/;

interface Config {
  settingsOverrides: object;
  litePluginSettings: { [KERNEL]: { pyodideUrl: string; loadPyodideOptions: { env?: object } } };
  lifelabRunnerUrl: string;
  appVersion: string;
}

/** From `lifelab/classroom/run/frame.js`. */
declare function openFrame(message: MessageEvent): void;

const query = new URLSearchParams(location.search);
const isTeacher = query.has("teacher");

/** The folder in a link (?path=ru/…) decides. Without one, the last visit does. */
function showWords(): HTMLElement {
  const all = [...document.querySelectorAll<HTMLElement>(".lifelab-words")];
  const linked = query.get("language") ?? query.get("path")?.split("/")[0];
  const wishes = [linked, canStore() && localStorage.getItem(LANGUAGE_KEY), navigator.language];
  const words = wishes.flatMap((wish) => all.filter(({ lang }) => wish && wish.startsWith(lang)));
  const chosen = words[0] ?? all[0]!;
  all.forEach((each) => (each === chosen ? (each.hidden = false) : each.remove()));
  document.documentElement.lang = chosen.lang;
  return chosen;
}

/** JupyterLab shows a failed request's message, which the browser words in English. */
function explainFailedRequests(): void {
  const request = window.fetch.bind(window);
  window.fetch = (resource, options) => {
    const url = resource instanceof Request ? resource.url : String(resource);
    const fresh: RequestInit = CHANGING.test(url) ? { cache: "no-cache" } : {};
    return request(resource, { ...options, ...fresh }).catch((error: unknown) => {
      throw error instanceof TypeError ? new TypeError(show("offline")) : error;
    });
  };
  addEventListener("error", (e) => e.target instanceof HTMLScriptElement && show("offline"), true);
}

/** The lesson's beginning as plain HTML, to read while the app loads. */
async function showPreview(): Promise<void> {
  if (isTeacher || !/^\w+\/[^/\\%]+$/.test(query.get("path") ?? "")) return;
  const reply = await fetch(`../previews/${encodeURI(query.get("path")!)}.html`);
  const text = reply.ok ? await reply.text() : "";
  document.querySelector("#lifelab-loading main")?.insertAdjacentHTML("beforeend", text);
}

function startPython(config: Config, language: string): void {
  const { pyodideUrl, loadPyodideOptions } = config.litePluginSettings[KERNEL];
  const runner = new URL(config.lifelabRunnerUrl, SITE).href;
  const teachers = isTeacher && { LIFELAB_SITE: SITE.href, LIFELAB_RUNNER: runner };
  loadPyodideOptions.env = { LIFELAB_LANGUAGE: language, ...teachers };
  const url = pyodideUrl.replace("python.mjs", "worker.mjs");
  const make = (kind: typeof Worker) => {
    const worker = new kind(url, { type: "module", name: JSON.stringify(loadPyodideOptions.env) });
    if (isTeacher) worker.addEventListener("message", openFrame);
    return worker;
  };
  keepSpare(make);
}

async function loadApp(words: HTMLElement): Promise<void> {
  const language = words.lang;
  localStorage.setItem(LANGUAGE_KEY, language);
  const chosen = isTeacher ? storageOf("teacher") : pupilsStorage(words.querySelector("dialog")!);
  const [reply] = await Promise.all([fetch("../jupyter-lite.json"), showPreview()]);
  const config = (await reply.json()) as Config;
  startPython(config, language);
  await keepServiceWorker(config.appVersion);
  const storage = await chosen;
  document.getElementById("jupyter-config-data")!.textContent = JSON.stringify({
    ...config,
    baseUrl: SITE.pathname,
    ...(isTeacher && { contentsAllJsonFile: "teacher.json", lifelabTeacher: true }),
    lifelabProfile: storage === UNNAMED_STORAGE ? "" : storage, // ends the keys in localStorage
    contentsStorageName: storage,
    settingsStorageName: storage,
    workspacesStorageName: storage,
    workspace: language, // only the tabs of this language reopen
    settingsOverrides: {
      ...config.settingsOverrides,
      [TRANSLATION]: { locale: words.dataset.locale },
    },
  });
  const { href } = document.querySelector<HTMLLinkElement>("#jupyter-lite-main")!;
  document.head.append(element("script", { src: href }));
}

const words = showWords();
explainFailedRequests();
if (canStore()) loadApp(words).catch(() => show("offline"));
