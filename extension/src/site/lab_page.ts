/** The script of the app's page. It settles the language and the storage, and then loads the app. */

import { element } from "../dom";
import { canStore, show } from "./problems";
import { leaveAfterTurn, SITE, TEACHERS_STORAGE, UNNAMED_STORAGE } from "./pupils";
import { whoIsWorking } from "./question";
import { keepSpare } from "./spare";

const LANGUAGE_KEY = "lifelab-language";
const KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel";
const TRANSLATION = "@jupyterlab/translation-extension:plugin";
/** A browser may cache these for days, and would hide a new worksheet. */
const CHANGING = /\/api\/contents\/|\/files\/|jupyter-lite\.json/;
/** JupyterLab itself puts the site's folder before these. */
const RELATIVE = ["themesUrl", "licensesUrl"];

interface Config {
  settingsOverrides: object;
  litePluginSettings: { [KERNEL]: { pyodideUrl: string; loadPyodideOptions: { env?: object } } };
  lifelabRunnerUrl: string;
}

/** From `lifelab/classroom/run/frame.js`. */
declare function openFrame(message: MessageEvent): void;

const query = new URLSearchParams(location.search);
const isTeacher = query.has("teacher");

/** The folder in a link (?path=ru/…) decides. JupyterLite drops it from the address, so keep it. */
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
      const isOurs = error instanceof TypeError && new URL(url, SITE).href.startsWith(SITE.href);
      throw isOurs ? new TypeError(show("offline")) : error;
    });
  };
  addEventListener("error", (e) => e.target instanceof HTMLScriptElement && show("offline"), true);
}

/** The lesson's beginning as plain HTML, to read while the app loads. */
async function showPreview(): Promise<void> {
  const path = query.get("path") ?? "";
  if (isTeacher || !/^\w+\/[^/\\]+$/.test(path)) return;
  const reply = await fetch(
    new URL(`previews/${encodeURIComponent(path.replace("/", "-"))}.html`, SITE),
  );
  const text = reply.ok ? await reply.text() : "";
  document.querySelector("#lifelab-loading main")?.insertAdjacentHTML("beforeend", text);
}

async function fetchConfig(): Promise<Config> {
  const text = await (await fetch(new URL("jupyter-lite.json", SITE))).text();
  const withPaths = (key: string, value: unknown) =>
    key.endsWith("Url") && !RELATIVE.includes(key)
      ? String(value).replace(/^\.\//, SITE.pathname)
      : value;
  return (JSON.parse(text, withPaths) as { "jupyter-config-data": Config })["jupyter-config-data"];
}

function startPython(config: Config, language: string): void {
  const { pyodideUrl, loadPyodideOptions } = config.litePluginSettings[KERNEL];
  const runner = new URL(config.lifelabRunnerUrl, SITE).href;
  const teachers = isTeacher && { LIFELAB_SITE: SITE.href, LIFELAB_RUNNER: runner };
  loadPyodideOptions.env = { LIFELAB_LANGUAGE: language, ...teachers };
  const url = new URL("worker.mjs", new URL(pyodideUrl, SITE));
  const make = (kind: typeof Worker) => {
    const worker = new kind(url, { type: "module", name: JSON.stringify(loadPyodideOptions.env) });
    if (isTeacher) worker.addEventListener("message", openFrame);
    return worker;
  };
  keepSpare(make, () => show("offline"));
}

function chooseStorage(words: HTMLElement): Promise<string> | string {
  if (isTeacher) return TEACHERS_STORAGE;
  const { pupil, storage } = whoIsWorking(words.querySelector("dialog")!);
  window.lifelabPupil = pupil;
  void pupil.then(leaveAfterTurn);
  return storage;
}

async function loadApp(words: HTMLElement): Promise<void> {
  const language = words.lang;
  localStorage.setItem(LANGUAGE_KEY, language);
  const chosen = chooseStorage(words);
  const [config] = await Promise.all([fetchConfig(), showPreview()]);
  startPython(config, language);
  const storage = await chosen;
  document.getElementById("jupyter-config-data")!.textContent = JSON.stringify({
    ...config,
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
