/** Two versions of a notebook's cells as one, given the version that both come from. */

import type { ICell, IOutput } from "@jupyterlab/nbformat";
import { JSONExt, type PartialJSONValue } from "@lumino/coreutils";

import { verdictIn } from "../verdict";

/** Their cells in their order, with what was typed here. On a `clash` some text of theirs is left out. */
export function merge(base: ICell[], mine: ICell[], theirs: ICell[]) {
  const isTyped = (cell: ICell) => textOf(cell) !== textOf(twinIn(base, cell));
  const cells = theirs.flatMap((cell) => {
    const [old, own] = [twinIn(base, cell), twinIn(mine, cell)];
    if (!own) return isTyped(cell) ? [cell] : [];
    return !old || isTyped(own) || JSONExt.deepEqual(workOf(cell), workOf(old)) ? [own] : [cell];
  });
  mine.forEach((cell, index) => {
    if (twinIn(cells, cell) || !isTyped(cell)) return;
    const above = mine.slice(0, index).findLast((other) => twinIn(cells, other));
    cells.splice(cells.findIndex((other) => above && isTwin(other, above)) + 1, 0, cell);
  });
  const clash = theirs.some(
    (cell) => isTyped(cell) && textOf(cell) !== textOf(twinIn(cells, cell)),
  );
  return { cells, clash };
}

type Identity = { id?: unknown; cell_type: string };

export function isTwin(one: Identity, other: Identity): boolean {
  return one.id === other.id && one.cell_type === other.cell_type;
}

export function twinIn(cells: ICell[], cell: Identity): ICell | undefined {
  return cells.find((other) => isTwin(other, cell));
}

export function haveSameText(one: ICell[], other: ICell[]): boolean {
  return one.map(textOf).join("\0") === other.map(textOf).join("\0");
}

export function textOf(cell?: ICell): string | undefined {
  return cell && [cell.source].flat().join("");
}

/** What a pupil did to a cell. That it merely ran again, with other widgets, does not count. */
function workOf(cell: ICell): PartialJSONValue {
  const metadata = { ...cell.metadata, trusted: null, lifelab_run: null };
  const verdict = verdictIn((cell.outputs ?? []) as IOutput[])?.state;
  return [textOf(cell) ?? "", metadata, Boolean(cell.execution_count), verdict ?? null];
}
