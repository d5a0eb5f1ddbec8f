/** "Sicherung laden": of two different copies the newer gets the name, and the older is kept. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import type { Contents } from "@jupyterlab/services";
import { Widget } from "@lumino/widgets";

import { element } from "../../dom";
import { reporting } from "../controls";
import type { Lesson } from "../lesson_bar";
import { EDITED, WORKSHEET } from "../metadata";
import { PROGRESS, solvedInEither } from "../text/progress";
import { isBlankSheet, isSame, isUntouched } from "../text/versions";
import type { Words } from "../words";
import { bytesOf, type Folder, isNotebook, shipped, stemOf } from "./folder";
import { placeFor, receive } from "./receive";
import type { WorkEntry } from "./work_file";

/** A saved-work file or a single notebook, whichever entry of the menus was chosen. */
export function chooseAndLoad(lesson: Lesson, title: string): void {
  const input = element("input", { type: "file" });
  input.onchange = () => {
    const file = input.files?.[0];
    const load = file && /\.ipynb/i.test(file.name) ? loadOne : loadWork;
    if (file) void reporting(title, () => load(file, lesson));
  };
  input.click();
}

async function loadOne(file: File, { folder, language, words }: Lesson): Promise<void> {
  (await import("./work_file")).refuseTooMuch(1, file.size, words);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const notebook = parsed(bytes);
  if (!isNotebook(notebook)) throw new Error(words.damagedNotebook);
  // Browsers number a second download, and may add an ending.
  let path = `${language}/${file.name.replace(/( ?\(\d+\))?\.ipynb.*/i, ".ipynb")}`;
  if (WORKSHEET in notebook.metadata) {
    if (isBlankSheet(notebook)) return receive(path, notebook, folder, words);
    path = await placeFor(path, notebook, folder);
  }
  const modified = new Date(file.lastModified).toISOString();
  const outcome = await loadEntry({ path, modified, bytes }, folder, words);
  await folder.open(path);
  if (outcome && outcome !== words.loaded) await tell(words.openFile, [`${path}: ${outcome}`]);
}

async function loadWork(file: File, { folder, words }: Lesson): Promise<void> {
  const { unpack } = await import("./work_file");
  const lines: string[] = [];
  for (const entry of await unpack(file, words)) {
    const failed = (error: Error) => words.notLoaded(error.message);
    const outcome = await loadEntry(entry, folder, words).catch(failed);
    if (outcome) lines.push(`${entry.path}: ${outcome}`);
  }
  await tell(words.loadWork, lines.length ? lines : [words.nothingNew]);
}

async function tell(title: string, lines: string[]): Promise<void> {
  const node = element("div", {}, ...lines.map((line) => element("p", {}, line)));
  await showDialog({ title, body: new Widget({ node }), buttons: [Dialog.okButton()] });
}

/** What became of the entry, in words; nothing if there is nothing to tell. */
async function loadEntry(entry: WorkEntry, folder: Folder, words: Words): Promise<string> {
  const { path } = entry;
  const content = parsed(entry.bytes);
  const notebook = path.endsWith(".ipynb") && isNotebook(content) ? content : null;
  if (path.endsWith(".ipynb") && !notebook) throw new Error(words.damagedNotebook);
  if (!(await folder.has(path))) {
    await (notebook
      ? folder.writeNotebook(path, notebook)
      : folder.write(path, fileOf(entry.bytes)));
    return path === PROGRESS ? "" : words.loaded;
  }
  const present = await folder.contents.get(path, { content: true });
  if (notebook) return loadNotebook(entry, notebook, present, folder, words);
  const solved = path === PROGRESS && solvedInEither(content, parsed(bytesOf(present)));
  if (!solved) return loadOtherFile(entry, present, folder, words);
  await folder.write(path, fileOf(new TextEncoder().encode(JSON.stringify({ format: 1, solved }))));
  return "";
}

async function loadNotebook(
  { path, modified }: WorkEntry,
  incoming: INotebookContent,
  file: Contents.IModel,
  folder: Folder,
  words: Words,
): Promise<string> {
  const [present, original] = [await folder.notebook(path), await shipped(path)];
  if (!present) throw new Error(words.damagedNotebook);
  if (isSame(incoming, present) || isUntouched(incoming, original)) return "";
  if (isUntouched(present, original)) {
    await folder.replace(path, incoming);
    return words.loaded;
  }
  const edited = (one: INotebookContent, saved: string) =>
    Date.parse((one.metadata[EDITED] as string | undefined) ?? saved);
  const isNewer = edited(incoming, modified) > edited(present, file.last_modified);
  const older = isNewer ? present : incoming;
  const known = await keptAs(path, older, folder);
  if (known && !isNewer) return "";
  const old = PathExt.basename(known ?? (await folder.keep(path, older, words)));
  if (isNewer) await folder.replace(path, incoming);
  return (isNewer ? words.loadedOver : words.loadedBeside)(old);
}

/** The older copy of `path` that already holds this notebook. */
async function keptAs(path: string, notebook: INotebookContent, folder: Folder) {
  for (const copy of await copiesOf(path, folder)) {
    const kept = copy === path ? null : await folder.notebook(copy);
    if (kept && isSame(notebook, kept)) return copy;
  }
  return undefined;
}

async function loadOtherFile(
  { path, modified, bytes }: WorkEntry,
  present: Contents.IModel,
  folder: Folder,
  words: Words,
): Promise<string> {
  for (const copy of await copiesOf(path, folder)) {
    const known = bytesOf(await folder.contents.get(copy, { content: true }));
    if (known.length === bytes.length && known.every((byte, at) => byte === bytes[at])) return "";
  }
  const old = await folder.nameForOld(path, words);
  const isNewer = Date.parse(modified) > Date.parse(present.last_modified);
  await folder.write(old, fileOf(isNewer ? bytesOf(present) : bytes));
  if (isNewer) await folder.write(path, fileOf(bytes));
  return (isNewer ? words.loadedOver : words.loadedBeside)(PathExt.basename(old));
}

/** The file itself, and its older copies. */
async function copiesOf(path: string, folder: Folder): Promise<string[]> {
  const files = (await folder.list(PathExt.dirname(path))).filter(
    (one) => one.type !== "directory",
  );
  return files.map((file) => file.path).filter((other) => stemOf(other) === stemOf(path));
}

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

function fileOf(bytes: Uint8Array): Partial<Contents.IModel> {
  try {
    const content = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return { type: "file", format: "text", content };
  } catch {
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { type: "file", format: "base64", content };
  }
}
