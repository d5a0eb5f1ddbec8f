/** Two versions of a notebook's cells as one, given the version that both come from. */

import type { ICell, IOutput } from "@jupyterlab/nbformat";
import { JSONExt, type PartialJSONValue } from "@lumino/coreutils";

import { verdictIn } from "../verdict";

/** What each side typed, added, moved or deleted. On a `clash` some text of theirs is left out. */
export function merge(base: ICell[], mine: ICell[], theirs: ICell[]) {
  const isTyped = (cell: ICell) => textOf(cell) !== textOf(twinIn(base, cell));
  const order = (cells: ICell[]) => cells.map(({ id }) => id as string).join();
  const [leading, other] = order(theirs) === order(base) ? [mine, theirs] : [theirs, mine];
  const places = leading.filter((cell) => twinIn(other, cell) ?? isTyped(cell));
  other.forEach((cell, index) => {
    if (twinIn(places, cell) || !isTyped(cell)) return;
    const above = other.slice(0, index).findLast((each) => twinIn(places, each));
    places.splice(places.findIndex((each) => above && isTwin(each, above)) + 1, 0, cell);
  });
  const cells = places.map((cell) => {
    const [old, own, their] = [base, mine, theirs].map((version) => twinIn(version, cell));
    if (!own || !their) return cell;
    return !old || isTyped(own) || JSONExt.deepEqual(workOf(their), workOf(old)) ? own : their;
  });
  const isLost = (cell: ICell) => isTyped(cell) && textOf(cell) !== textOf(twinIn(cells, cell));
  return { cells, clash: theirs.some(isLost) };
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
