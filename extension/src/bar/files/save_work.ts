/** Downloads: one notebook, or the working folder without its untouched lessons. */

import { InputDialog } from "@jupyterlab/apputils";
import { PageConfig, PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent as Notebook } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import type { Contents } from "@jupyterlab/services";

import { eachCell } from "../cells/editing";
import { download } from "../controls";
import type { Lesson } from "../lesson_bar";
import { contentOf, EDITED } from "../metadata";
import { isBlankSheet, nameIn, withName } from "../text/versions";
import type { Words } from "../words";
import { bytesOf, type Folder, isBareLesson, isNotebook } from "./folder";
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
  download(PathExt.basename(path), `${JSON.stringify(contentOf(panel), null, 1)}\n`);
}

export async function saveWork({ folder, words }: Lesson): Promise<void> {
  let files = await workIn(folder, "");
  const names = files.map(({ content }) => (isNotebook(content) ? nameIn(content) : null));
  const nameless = files
    .filter(({ content }, at) => names[at] === "" && !isBlankSheet(content as Notebook))
    .map(({ path }) => path);
  let name = names.find(Boolean) ?? PageConfig.getOption("lifelabPupil");
  if (nameless.length || !name) {
    name = await askForName(nameless, name, folder, words);
    if (!name) return;
    files = await workIn(folder, "");
  }
  const day = new Date().toLocaleDateString("sv"); // Swedish writes 2030-12-31
  const safeName = (name.match(/[\p{L}\p{M}-]+/gu) ?? []).join(" ").slice(0, 60);
  const suffix = IS_SAFARI ? "lifelab" : "zip"; // Safari unpacks a .zip as it downloads it
  const { pack } = await import("./work_file");
  const entries = files.map((file) => ({
    ...file,
    modified: file.last_modified,
    bytes: bytesOf(file),
  }));
  download(`lifelab-${safeName}-${day}.${suffix}`, pack(entries, words));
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

/** With their content, and open notebooks as they are on the screen. */
async function workIn(folder: Folder, directory: string): Promise<Contents.IModel[]> {
  const found: Contents.IModel[] = [];
  for (const entry of await folder.list(directory)) {
    const { path, name, type } = entry;
    if (/^(\.|__pycache__)/.test(name)) continue;
    const notebook = type === "notebook" ? await folder.notebook(path) : null;
    if (type === "directory") found.push(...(await workIn(folder, path)));
    else if (!notebook) found.push(await folder.file(path));
    else if (!(await isBareLesson(path, notebook)))
      found.push({ ...entry, format: "json", content: notebook });
  }
  return found;
}
