/** Saving often, and one save at a time. */

import type { ICellModel } from "@jupyterlab/cells";
import type { DocumentRegistry } from "@jupyterlab/docregistry";
import type { NotebookPanel } from "@jupyterlab/notebook";

const savedSources = new WeakMap<ICellModel, string>();
const serialised = new WeakSet<DocumentRegistry.Context>();

/** Whether the notebook's present content has reached its file. JupyterLab reports a failure. */
export async function save({ context }: NotebookPanel): Promise<boolean> {
  if (!context.contentsModel?.writable) return false;
  serialiseSaves(context);
  try {
    await context.save();
    return !context.isDisposed;
  } catch {
    return false;
  }
}

/**
 * Make every save of a document, autosave's too, wait for the one before it. Of two that overlap,
 * the second takes the first for a change on disk, and asks the user which version to keep.
 */
export function serialiseSaves(context: DocumentRegistry.Context): void {
  if (serialised.has(context)) return;
  serialised.add(context);
  const saveNow = context.save.bind(context);
  let last = Promise.resolve();
  let waiting: Promise<void> | null = null; // shared by all who ask before it starts
  const start = async () => {
    waiting = null;
    if (!context.isDisposed) await saveNow();
  };
  context.save = () => (last = waiting ??= last.then(start, start));
}

/** Whether the file holds this cell's source as it now stands. */
export function isSaved({ context }: NotebookPanel, cell: ICellModel): boolean {
  return !context.model.dirty || savedSources.get(cell) === cell.sharedModel.getSource();
}

/** Note each cell's source as it is loaded and saved, for `isSaved`. */
export function watchSaves({ context }: NotebookPanel): void {
  const sources = () =>
    new Map([...context.model.cells].map((cell) => [cell, cell.sharedModel.getSource()]));
  const note = (source: string, cell: ICellModel) => savedSources.set(cell, source);
  let saving = sources();
  void context.ready.then(() => sources().forEach(note));
  context.saveState.connect((_, state) => {
    if (state === "started") saving = sources();
    if (state === "completed") saving.forEach(note);
  });
}
