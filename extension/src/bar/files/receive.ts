/** A notebook that arrives by a link or as a file. Its code runs only after a click. */

import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent as Notebook } from "@jupyterlab/nbformat";

import { aboutOf, KEPT, listOf, WORKSHEET } from "../metadata";
import { blank, isSame, versionOf, withWork } from "../text/versions";
import type { Words } from "../words";
import type { Folder } from "./folder";
import { isDeclined, keepUnlessUntouched } from "./updates";

/** Where the pupil has this worksheet already, or else a free path like the wanted one. */
export async function placeFor(wanted: string, sheet: Notebook, folder: Folder): Promise<string> {
  const { assignment } = aboutOf(sheet);
  const files = await folder.list(PathExt.dirname(wanted));
  const others = assignment ? files.filter(({ type }) => type === "notebook") : [];
  for (const path of [wanted, ...others.map((file) => file.path)]) {
    const copy = await folder.notebook(path);
    const isWorksheet = copy && WORKSHEET in copy.metadata && !(KEPT in copy.metadata);
    if (isWorksheet && aboutOf(copy).assignment === assignment) return path;
  }
  let path = wanted;
  for (let n = 2; await folder.has(path); n++) path = wanted.replace(/(\.\w*)?$/, `-${n}$&`);
  return path;
}

/** Store a worksheet as the teacher gave it, or update the pupil's copy of it, and open it. */
export async function receive(wanted: string, sheet: Notebook, folder: Folder, words: Words) {
  const path = await placeFor(wanted, sheet, folder);
  const copy = await folder.notebook(path);
  if (!copy) await folder.writeNotebook(path, withWork(sheet, sheet));
  else if (!isSame(blank(copy), blank(sheet)) && !isDeclined(copy, sheet)) {
    const updated = withWork(sheet, copy);
    // Last week's link must not undo the correction.
    const { version = versionOf(blank(copy)), declined } = aboutOf(copy);
    aboutOf(updated).declined = [...listOf(declined), version];
    await keepUnlessUntouched(path, copy, folder, words);
    await folder.replace(path, updated);
  }
  await folder.open(path);
}
