/** "Sicherung laden": of two different copies the newer gets the name, and the older is kept. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";

import { element } from "../../dom";
import { reasonOf } from "../../words";
import { reporting } from "../controls";
import type { Lesson } from "../lesson_bar";
import { EDITED, WORKSHEET } from "../metadata";
import { PROGRESS, solvedInEither } from "../text/progress";
import { isBlankSheet, isSame, isUntouched } from "../text/versions";
import { fill, type Words } from "../words";
import { type Folder, isNotebook, shipped, stemOf } from "./folder";
import { placeFor, receive } from "./updates";
import type { WorkEntry } from "./work_file";

type Copy = WorkEntry & { notebook: INotebookContent | null };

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
    const failed = (error: unknown) => fill(words.notLoaded, reasonOf(error));
    const outcome = await loadEntry(entry, folder, words).catch(failed);
    if (outcome) lines.push(`${entry.path}: ${outcome}`);
  }
  await tell(words.loadWork, lines.length ? lines : [words.nothingNew]);
}

function tell(title: string, lines: string[]): Promise<unknown> {
  return showDialog({ title, body: lines.join("\n"), buttons: [Dialog.okButton()] });
}

/** What became of the entry, in words; nothing if there is nothing to tell. */
async function loadEntry(entry: WorkEntry, folder: Folder, words: Words): Promise<string> {
  const [{ path, bytes }, content] = [entry, parsed(entry.bytes)];
  const notebook = path.endsWith(".ipynb") && isNotebook(content) ? content : null;
  if (path.endsWith(".ipynb") && !notebook) throw new Error(words.damagedNotebook);
  const incoming = { ...entry, notebook };
  const present = (await folder.has(path)) ? await read(path, folder) : null;
  const solved =
    path === PROGRESS && solvedInEither(content, present ? parsed(present.bytes) : content);
  if (solved) {
    await folder.writeBytes(path, new TextEncoder().encode(JSON.stringify({ format: 1, solved })));
    return "";
  }
  const put = () => (notebook ? folder.replace(path, notebook) : folder.writeBytes(path, bytes));
  const original = notebook && (await shipped(path));
  const hasNoWork = (copy: Copy) => copy.notebook && isUntouched(copy.notebook, original);
  if (present && (isEqual(incoming, present) || hasNoWork(incoming))) return "";
  if (!present || hasNoWork(present)) return put().then(() => words.loaded);

  const isNewer = timeOf(incoming) > timeOf(present);
  const older = isNewer ? present : incoming;
  const known = await keptAs(older, folder);
  if (known && !isNewer) return "";
  const old = PathExt.basename(known ?? (await keep(older, folder, words)));
  if (isNewer) await put();
  return fill(isNewer ? words.loadedOver : words.loadedBeside, old);
}

async function read(path: string, folder: Folder): Promise<Copy> {
  const { last_modified: modified } = await folder.contents.get(path, { content: false });
  return { path, modified, bytes: await folder.bytes(path), notebook: await folder.notebook(path) };
}

async function keep({ path, bytes, notebook }: Copy, folder: Folder, words: Words) {
  if (notebook) return folder.keep(path, notebook, words);
  const name = await folder.nameForOld(path, words);
  await folder.writeBytes(name, bytes);
  return name;
}

/** The older copy that holds the same already. */
async function keptAs(copy: Copy, folder: Folder): Promise<string | undefined> {
  for (const { path, type } of await folder.list(PathExt.dirname(copy.path))) {
    const isOlder =
      type !== "directory" && path !== copy.path && stemOf(path) === stemOf(copy.path);
    if (isOlder && isEqual(copy, await read(path, folder))) return path;
  }
  return undefined;
}

function isEqual(a: Copy, b: Copy): boolean {
  if (a.notebook && b.notebook) return isSame(a.notebook, b.notebook);
  return a.bytes.length === b.bytes.length && a.bytes.every((byte, at) => byte === b.bytes[at]);
}

/** A notebook is as old as its last edit, since merely opening it saves it. */
function timeOf({ notebook, modified }: Copy): number {
  return Date.parse((notebook?.metadata[EDITED] as string | undefined) ?? modified);
}

function parsed(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}
