/** What is kept about a cell's runs in its metadata. A quick run that ended leaves nothing. */

import type { ICellModel } from "@jupyterlab/cells";

import { digest } from "../trust";

const KEY = "lifelab_run";

export interface RunRecord {
  /** The cell waits or runs. Python gives an automatic run no `input()`. */
  pending?: "asked" | "automatic";
  /** How long a slow run took. */
  seconds?: number;
  /** The fingerprint of a source that has started and not come to its end. */
  unfinished?: string;
  /** The puzzle's answer has changed since its check, so Python shows no verdict. */
  unchecked?: boolean;
}

export function recordOf(cell: ICellModel): RunRecord {
  return (cell.getMetadata(KEY) ?? {}) as RunRecord;
}

/** Change some entries; `undefined` removes one. */
export function record(cell: ICellModel, changes: RunRecord): void {
  if (cell.isDisposed) return;
  const entries = Object.entries({ ...recordOf(cell), ...changes }).filter(([, value]) => value);
  if (entries.length) cell.setMetadata(KEY, Object.fromEntries(entries));
  else cell.deleteMetadata(KEY);
}

export function fingerprint(cell: ICellModel): string {
  return digest(cell.sharedModel.getSource()).slice(0, 12);
}

/** Whether the cell's present source was stopped, or never ended, when it last ran. */
export function hangs(cell: ICellModel): boolean {
  return recordOf(cell).unfinished === fingerprint(cell);
}
