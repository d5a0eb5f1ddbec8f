/** "Sicherung laden": of two different copies the newer gets the name, and the older is kept. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import type { Contents } from "@jupyterlab/services";
import { Widget } from "@lumino/widgets";

import { element } from "../../dom";
import { reporting } from "../controls";
import { EDITED } from "../metadata";
import type { Words } from "../words";
import { type Folder, isNotebook, stemOf } from "./folder";
import { bytesOf } from "./save_work";
import { isSame, isUntouched, shipped } from "./versions";
import type { WorkEntry } from "./work_file";

const PROGRESS = "lifelab-progress.json";

export function chooseAndLoadWork(folder: Folder, words: Words): void {
  const input = element("input", { type: "file" });
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) void reporting(words.loadWork, () => loadWork(file, folder, words));
  };
  input.click();
}

async function loadWork(file: File, folder: Folder, words: Words): Promise<void> {
  const { unpack } = await import("./work_file");
  const lines: string[] = [];
  for (const entry of await unpack(file, words)) {
    const failed = (error: Error) => words.notLoaded(error.message);
    const outcome = await loadEntry(entry, folder, words).catch(failed);
    if (outcome) lines.push(`${entry.path}: ${outcome}`);
  }
  const items = (lines.length ? lines : [words.nothingNew]).map((line) => element("p", {}, line));
  const body = new Widget({ node: element("div", {}, ...items) });
  await showDialog({ title: words.loadWork, body, buttons: [Dialog.okButton()] });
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
  const isFresh = (one: INotebookContent) => isUntouched(one) || isSame(one, original);
  if (isSame(incoming, present) || isFresh(incoming)) return "";
  if (isFresh(present)) {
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
    if (copy !== path && isSame(notebook, await folder.notebook(copy))) return copy;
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

/** Null unless both are progress files of format 1, as `exercises/progress.py` writes them. */
function solvedInEither(...contents: unknown[]): unknown[] | null {
  const lists = contents.map((content) => {
    const { format, solved } = (content ?? {}) as Record<string, unknown>;
    return format === 1 && Array.isArray(solved) ? (solved as unknown[]) : null;
  });
  return lists.includes(null) ? null : [...new Set(lists.flat())].sort();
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
