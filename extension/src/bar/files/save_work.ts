/** Downloads: one notebook, or the working folder without its untouched lessons. */

import { InputDialog } from "@jupyterlab/apputils";
import { PageConfig, PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent as Notebook } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { eachCell } from "../cells/editing";
import { download } from "../controls";
import type { Lesson } from "../lesson_bar";
import { contentOf, EDITED } from "../metadata";
import { isBlankSheet, nameIn, withName } from "../text/versions";
import type { Words } from "../words";
import { type Folder, isBareLesson } from "./folder";
import { IS_SAFARI } from "./storage";

/** Loading tells the newer of two copies by this. */
export function noteEdits(panel: NotebookPanel): void {
  eachCell(panel, (cell) =>
    cell.model.sharedModel.changed.connect((_, { sourceChange }) => {
      if (sourceChange) panel.context.model.setMetadata(EDITED, new Date().toISOString());
    }, cell),
  );
}

export async function downloadOne({ panel, folder, words }: Lesson): Promise<void> {
  const { path } = panel.context;
  if (nameIn(contentOf(panel)) === "" && !(await askForName([path], "", folder, words))) return;
  download(PathExt.basename(path), textOf(contentOf(panel)));
}

export async function saveWork({ folder, words }: Lesson): Promise<void> {
  const files = await workIn(folder, "");
  const nameless = files
    .filter(({ notebook }) => notebook && nameIn(notebook) === "" && !isBlankSheet(notebook))
    .map(({ path }) => path);
  const names = files.map(({ notebook }) => notebook && nameIn(notebook));
  let name = names.find(Boolean) ?? PageConfig.getOption("lifelabPupil");
  if (nameless.length || !name) name = await askForName(nameless, name, folder, words);
  if (!name) return;
  const entries = [];
  for (const { path, modified, notebook } of files) {
    const named = notebook && (await folder.notebook(path));
    const bytes = named ? new TextEncoder().encode(textOf(named)) : await folder.bytes(path);
    entries.push({ path, modified, bytes });
  }
  const day = new Date().toLocaleDateString("sv"); // Swedish writes 2030-12-31
  const safeName = (name.match(/[\p{L}\p{M}-]+/gu) ?? []).join(" ").slice(0, 60);
  const suffix = IS_SAFARI ? "lifelab" : "zip"; // Safari unpacks a .zip as it downloads it
  download(
    `lifelab-${safeName}-${day}.${suffix}`,
    (await import("./work_file")).pack(entries, words),
  );
}

function textOf(notebook: Notebook): string {
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

/** The name, after writing it into these worksheets; nothing if the pupil cancels. */
async function askForName(sheets: string[], known: string, folder: Folder, words: Words) {
  const text = known || PageConfig.getOption("lifelabPupil");
  const question = { title: words.yourName, label: words.nameNeeded, text };
  const { value } = await InputDialog.getText({ ...question, required: true, pattern: ".*\\S.*" });
  const name = value?.trim() ?? "";
  for (const path of name ? sheets : []) await folder.rewrite(path, (cell) => withName(cell, name));
  return name;
}

async function workIn(folder: Folder, directory: string) {
  const found: { path: string; modified: string; notebook: Notebook | null }[] = [];
  for (const { path, name, type, last_modified: modified } of await folder.list(directory)) {
    if (/^(\.|__pycache__)/.test(name)) continue;
    const notebook = type === "notebook" ? await folder.notebook(path) : null;
    if (type === "directory") found.push(...(await workIn(folder, path)));
    else if (!(notebook && (await isBareLesson(path, notebook))))
      found.push({ path, modified, notebook });
  }
  return found;
}
