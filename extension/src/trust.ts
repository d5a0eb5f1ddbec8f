/**
 * Tells the user's own notebooks, which may run by themselves, from a stranger's.
 *
 * Jupyter's trust cannot: it signs any notebook that is saved without outputs.
 */

import { PageConfig, PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, randomBytes } from "@noble/hashes/utils";

export const SIGNATURE = "lifelab_signature";

type Code = { cells: { cell_type: string; source: string | string[] }[] };

/** Whether this user saved the notebook in this folder, or it is a shipped one that nobody ran. */
export function isOwn(path: string, notebook: INotebookContent): boolean {
  const signature = notebook.metadata[SIGNATURE];
  if (signature !== undefined) return signature === signatureOf(path, notebook);
  const shipped = JSON.parse(PageConfig.getOption("lifelabShipped") || "[]") as string[];
  const unrun = notebook.cells.every((cell) => !cell.execution_count);
  return unrun && shipped.includes(digest(codeOf(path, notebook)));
}

/** What an own notebook carries in its metadata, under `SIGNATURE`. */
export function signatureOf(path: string, notebook: Code): string {
  return bytesToHex(hmac(sha256, key(), codeOf(path, notebook)));
}

export function digest(text: string): string {
  return bytesToHex(sha256(text));
}

/** The folder counts, since code imports the files beside it. `page_config` writes the same text. */
function codeOf(path: string, { cells }: Code): string {
  const sources = cells
    .filter((cell) => cell.cell_type === "code")
    .map((cell) => [cell.source].flat().join(""));
  return JSON.stringify([PathExt.dirname(path), ...sources]);
}

/** The server's, or on the static site the browser's. */
function key(): string {
  const name = `lifelab-key${PageConfig.getOption("lifelabProfile")}`;
  const known = PageConfig.getOption("lifelabKey") || localStorage.getItem(name);
  if (known) return known;
  const made = bytesToHex(randomBytes());
  localStorage.setItem(name, made);
  return made;
}
