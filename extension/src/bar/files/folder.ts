/** The pupil's working folder, with the notebooks that are open in it. */

import type { JupyterFrontEnd } from "@jupyterlab/application";
import { PathExt, URLExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import type { INotebookTracker, NotebookPanel } from "@jupyterlab/notebook";
import { type Contents, ServerConnection } from "@jupyterlab/services";

import { ON_SITE } from "../../notebook";
import { save } from "../../saving";
import { isOwn, SIGNATURE, signatureOf } from "../../trust";
import { aboutOf, contentOf, KEPT } from "../metadata";
import { isUntouched, withTexts } from "../text/versions";
import { WORDS, type Words } from "../words";

const KEPT_SUFFIX = new RegExp(`-(${WORDS.de.oldCopy}|${WORDS.ru.oldCopy})-\\d+$`);

export class Folder {
  readonly contents: Contents.IManager;

  constructor(
    private readonly app: JupyterFrontEnd,
    readonly tracker: INotebookTracker,
  ) {
    this.contents = app.serviceManager.contents;
  }

  /** A directory's entries; none if it does not exist. */
  async list(directory: string): Promise<Contents.IModel[]> {
    if (!(await this.has(directory))) return [];
    return (await this.contents.get(directory, { content: true })).content as Contents.IModel[];
  }

  /** By listing, so that a failed request is never taken for a missing file. */
  async has(path: string): Promise<boolean> {
    if (!path) return true;
    const name = PathExt.basename(path).toLowerCase(); // as Windows and macOS compare
    const entries = await this.list(PathExt.dirname(path));
    return entries.some((entry) => entry.name.toLowerCase() === name);
  }

  /** A notebook as it is on the screen, or else in its file. Null for any other file. */
  async notebook(path: string): Promise<INotebookContent | null> {
    const [panel] = this.panels(path);
    if (panel?.context.isReady) return contentOf(panel);
    const model = await this.contents.get(path, { content: true }).catch(() => null);
    return isNotebook(model?.content) ? model.content : null;
  }

  /** In the format that the drive chooses, since the site's cannot make base64 of a Cyrillic text. */
  async bytes(path: string): Promise<Uint8Array> {
    const file = await this.contents.get(path, { content: true, type: "file" });
    const text = file.format === "json" ? JSON.stringify(file.content) : (file.content as string);
    if (file.format !== "base64") return new TextEncoder().encode(text);
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  }

  writeBytes(path: string, bytes: Uint8Array): Promise<void> {
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return this.write(path, { type: "file", format: "base64", content });
  }

  writeNotebook(path: string, notebook: INotebookContent): Promise<void> {
    const content: unknown = JSON.parse(JSON.stringify(notebook)); // the site would store `undefined`
    return this.write(path, { type: "notebook", format: "json", content });
  }

  /** Change the text of a notebook's cells, on the screen or else in its file. */
  async rewrite(path: string, change: (source: string) => string): Promise<void> {
    const [panel] = this.panels(path);
    for (const { sharedModel } of panel?.context.model.cells ?? []) {
      const source = sharedModel.getSource();
      if (change(source) !== source) sharedModel.setSource(change(source));
    }
    const stored = panel ? null : await this.notebook(path);
    if (stored) await this.writeNotebook(path, signedLike(stored, path, withTexts(stored, change)));
  }

  /** A free name beside `path` for an older copy of it. */
  nameForOld(path: string, words: Words): Promise<string> {
    return this.freeName((n) => `${stemOf(path)}-${words.oldCopy}-${n}${PathExt.extname(path)}`);
  }

  async freeName(numbered: (number: number) => string): Promise<string> {
    let number = 1;
    while (await this.has(numbered(number))) number++;
    return numbered(number);
  }

  /** Store a notebook as an older copy of `path`, and tell under which name. */
  async keep(path: string, notebook: INotebookContent, words: Words): Promise<string> {
    const name = await this.nameForOld(path, words);
    const metadata = { ...notebook.metadata, [KEPT]: true };
    await this.writeNotebook(name, { ...notebook, metadata });
    return name;
  }

  /** Give a notebook other content. An open one is opened anew, with a fresh Python. */
  async replace(path: string, content: INotebookContent): Promise<void> {
    const panels = this.panels(path);
    for (const panel of panels) await this.close(panel);
    try {
      await this.writeNotebook(path, content);
    } finally {
      if (panels.length) await this.open(path);
    }
  }

  async open(path: string): Promise<void> {
    await this.app.commands.execute("docmanager:open", { path });
    // JupyterLab opens a launcher whenever its last tab closes.
    for (const widget of [...this.app.shell.widgets("main")]) {
      if (widget.id.startsWith("launcher-")) widget.dispose();
    }
  }

  /** Close a notebook without a question, unless it has changes that cannot be saved. */
  async close(panel: NotebookPanel): Promise<void> {
    if (panel.node.inert) return;
    panel.node.inert = true; // nothing more is typed, and nobody else closes it
    if (!panel.context.model.dirty || (await save(panel))) {
      await panel.sessionContext.initialize(); // a Python that is still starting would live on
      await panel.sessionContext.shutdown();
      panel.dispose();
    }
    panel.node.inert = false;
  }

  private panels(path: string): NotebookPanel[] {
    return this.tracker.filter((panel) => panel.context.path === path);
  }

  private async write(path: string, file: Partial<Contents.IModel>): Promise<void> {
    await this.makeDirectory(PathExt.dirname(path));
    await this.contents.save(path, file);
  }

  private async makeDirectory(path: string): Promise<void> {
    if (await this.has(path)) return;
    await this.makeDirectory(PathExt.dirname(path));
    const made = await this.contents.newUntitled({
      path: PathExt.dirname(path),
      type: "directory",
    });
    await this.contents.rename(made.path, path);
  }
}

/** What is shipped for this path of the working folder. The site ships worksheets too. */
export async function shipped(path: string): Promise<INotebookContent | null> {
  const settings = ServerConnection.makeSettings();
  const folder = ON_SITE ? "files" : "lifelab/shipped";
  const url = URLExt.join(settings.baseUrl, folder, URLExt.encodeParts(path));
  try {
    const content: unknown = await (await ServerConnection.makeRequest(url, {}, settings)).json();
    return isNotebook(content) ? content : null;
  } catch {
    return null; // the answer was an error page, or the network is gone
  }
}

/** Whether a notebook is one of the course's, with nothing of the pupil's in it. */
export async function isBareLesson(path: string, copy: INotebookContent): Promise<boolean> {
  const { file, version } = aboutOf(copy);
  return Boolean(file) && isUntouched(copy, version ? null : await shipped(path));
}

/** What is made of an own notebook runs by itself too. */
export function signedLike(copy: INotebookContent, path: string, made: INotebookContent) {
  if (!isOwn(path, copy)) return made;
  return { ...made, metadata: { ...made.metadata, [SIGNATURE]: signatureOf(path, made) } };
}

/** A path without its extension, and without the suffix of an older copy. */
export function stemOf(path: string): string {
  return path.slice(0, path.length - PathExt.extname(path).length).replace(KEPT_SUFFIX, "");
}

export function isNotebook(content: unknown): content is INotebookContent {
  const { cells, metadata } = (content ?? {}) as Partial<INotebookContent>;
  const isObject = (value: unknown) => typeof value === "object" && value !== null;
  return (
    isObject(metadata) && Array.isArray(cells) && cells.every((one) => isObject(one?.metadata))
  );
}
