/** "Alles sichern": the working folder, without its untouched lessons, as one download. */

import type { NotebookPanel } from "@jupyterlab/notebook";
import type { Contents } from "@jupyterlab/services";

import { eachCell } from "../cells/editing";
import { download } from "../controls";
import { EDITED, sourceOf } from "../metadata";
import type { Words } from "../words";
import { type Folder, isNotebook } from "./folder";
import { IS_SAFARI } from "./storage";
import { isUntouched } from "./versions";
import type { WorkEntry } from "./work_file";

/** Loading tells the newer of two copies by this. */
export function noteEdits(panel: NotebookPanel): void {
  eachCell(panel, (cell) =>
    cell.model.sharedModel.changed.connect((_, { sourceChange }) => {
      if (sourceChange) panel.context.model.setMetadata(EDITED, new Date().toISOString());
    }, cell),
  );
}

export async function saveWork(folder: Folder, words: Words): Promise<void> {
  const entries: WorkEntry[] = [];
  let name = "";
  for (const { path } of await filesIn(folder, "")) {
    const file = await folder.contents.get(path, { content: true });
    const notebook = isNotebook(file.content) ? await folder.notebook(path) : null;
    if (notebook && isUntouched(notebook)) continue;
    const bytes = bytesOf(notebook ? { ...file, content: notebook } : file);
    entries.push({ path, modified: file.last_modified, bytes });
    const text = notebook?.cells.map(sourceOf).join("\n") ?? "";
    name ||= /^my_name *= *(["'])(.*)\1/m.exec(text)?.[2] ?? "";
  }
  const day = new Date().toLocaleDateString("sv"); // Swedish writes 2030-12-31
  const safeName = name
    .match(/[\p{L}\p{M}-]+/gu)
    ?.join(" ")
    .slice(0, 60);
  const suffix = IS_SAFARI ? "lifelab" : "zip"; // Safari unpacks a .zip as it downloads it
  const { pack } = await import("./work_file");
  download(
    `${["lifelab", safeName, day].filter(Boolean).join("-")}.${suffix}`,
    pack(entries, words),
  );
}

export function bytesOf({ format, content }: Contents.IModel): Uint8Array {
  if (format === "base64") return Uint8Array.from(atob(content as string), (c) => c.charCodeAt(0));
  const text = format === "json" ? JSON.stringify(content, null, 1) : (content as string);
  return new TextEncoder().encode(text);
}

async function filesIn(folder: Folder, directory: string): Promise<Contents.IModel[]> {
  const entries = (await folder.list(directory)).filter(
    ({ name }) => !/^(\.|__pycache__)/.test(name),
  );
  const inside = entries.map(async (entry) =>
    entry.type === "directory" ? filesIn(folder, entry.path) : [entry],
  );
  return (await Promise.all(inside)).flat();
}
