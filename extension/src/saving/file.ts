/** Reading a notebook's file. */

import type { Contents, ServerConnection } from "@jupyterlab/services";

import { isNotebook } from "../bar/files/folder";
import { ON_SITE } from "../notebook";
import { isOwn, SIGNATURE } from "../trust";

export const AS_NOTEBOOK = { type: "notebook", format: "json" } as const;

/** Each cell gets an id of its own, the same in every tab. */
export async function read(contents: Contents.IManager, path: string): Promise<Contents.IModel> {
  const file = await contents.get(path, { ...AS_NOTEBOOK, content: true });
  const notebook: unknown = file.content;
  if (!isNotebook(notebook)) throw new SyntaxError();
  notebook.nbformat_minor = Math.max(notebook.nbformat_minor, 5);
  // The site has no server to tell whose outputs may hold scripts.
  const distrusts = ON_SITE && !(SIGNATURE in notebook.metadata && isOwn(path, notebook));
  notebook.cells.forEach((cell, index, cells) => {
    if (!cell.id || cells.findIndex(({ id }) => id === cell.id) < index) cell.id = `at-${index}`;
    if (distrusts) delete cell.metadata.trusted;
  });
  return file;
}

/** Null also for a file that is gone, or is no notebook any more. */
export async function readIfChanged(
  contents: Contents.IManager,
  path: string,
  known: Contents.IModel,
) {
  try {
    const { last_modified, size } = await contents.get(path, { content: false });
    const isKnown = last_modified === known.last_modified && size === known.size;
    return isKnown ? null : await read(contents, path);
  } catch (error) {
    const { response } = error as Partial<ServerConnection.ResponseError>;
    if (error instanceof SyntaxError || [400, 404].includes(response?.status ?? 0)) return null;
    throw error;
  }
}
