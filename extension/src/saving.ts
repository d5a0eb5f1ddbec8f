/** Saving often, and one save at a time. */

import type { DocumentRegistry } from "@jupyterlab/docregistry";
import type { NotebookPanel } from "@jupyterlab/notebook";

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
function serialiseSaves(context: DocumentRegistry.Context): void {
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
