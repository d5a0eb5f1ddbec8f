/** Which cells run without being asked for: on opening, on coming back, and before another. */

import type { CodeCell } from "@jupyterlab/cells";

import { dataOf } from "../bar/metadata";
import { verdictIn } from "../notebook";
import { hangs, recordOf } from "./record";

/** The source with which each cell last ran in this kernel, by its id, the latest last. */
export type Runs = Map<string, string>;

const OPENING_CELLS = 2; // a lesson's set-up and first board; a worksheet's name and set-up

export function sourceOf({ model }: CodeCell): string {
  return model.sharedModel.getSource();
}

export function hasTag({ model }: CodeCell, tag: string): boolean {
  const tags: unknown = model.getMetadata("tags");
  return Array.isArray(tags) && tags.includes(tag);
}

export function openingCells(cells: CodeCell[]): CodeCell[] {
  return cells.filter((cell, index) => index < OPENING_CELLS || hasTag(cell, "opening"));
}

/** Whether the cell has run, or was about to, on any day. */
export function wasReached({ model }: CodeCell): boolean {
  const { pending, unfinished } = recordOf(model);
  return Boolean(model.executionCount ?? pending ?? unfinished);
}

/** Whether the kernel has run the cell as it now stands. */
export function isCurrent(cell: CodeCell, runs: Runs): boolean {
  const source = sourceOf(cell);
  const ran = runs.get(cell.model.id);
  if (!source.trim()) return !ran?.trim();
  return ran === source && cell.model.executionCount !== null;
}

export function cellsToBringBack(cells: CodeCell[], runs: Runs): CodeCell[] {
  const opening = openingCells(cells);
  return cells
    .filter((cell) => opening.includes(cell) || wasReached(cell))
    .filter((cell) => !isCurrent(cell, runs) && !hangs(cell.model));
}

export function cellsToRunBefore(target: CodeCell, cells: CodeCell[], runs: Runs): CodeCell[] {
  const order = [...runs.keys()];
  const turn = (cell: CodeCell) => order.indexOf(cell.model.id);
  // Any other code that ran after an answer may have replaced its function.
  const answer = answerCells(target, cells);
  const others = cells.filter((cell) => !answer.includes(cell) && !isCheck(cell));
  const replaced = answer.some((cell) => others.some((other) => turn(other) > turn(cell)));

  const due: CodeCell[] = [];
  const above = cells.slice(0, cells.indexOf(target));
  for (const [index, cell] of above.entries()) {
    // What made a cell fail may since have been mended further up.
    const mayBeMended =
      errorOf(cell) &&
      (due.length > 0 || above.slice(0, index).some((earlier) => turn(earlier) > turn(cell)));
    const renewsAnswer = answer.includes(cell) && (replaced || due.length > 0);
    if ((!isCurrent(cell, runs) || mayBeMended || renewsAnswer) && !hangs(cell.model)) {
      due.push(cell);
    }
  }
  return due;
}

/** Whether a check's answer could not even define its function. */
export function hasBrokenAnswer(check: CodeCell, cells: CodeCell[], runs: Runs): boolean {
  const [answer] = answerCells(check, cells);
  if (!answer) return false;
  const neverRan = hangs(answer.model) && !isCurrent(answer, runs);
  return neverRan || /(Syntax|Indentation|Tab|IncompleteInput)Error/.test(errorOf(answer));
}

/** The checks whose verdict is about this cell, which has run with other code than `before`. */
export function checksOf(changed: CodeCell, before: string, cells: CodeCell[]): CodeCell[] {
  const statements = `${before}\n${sourceOf(changed)}`.match(/^[^\s#].*/gm) ?? [];
  return cells.slice(cells.indexOf(changed) + 1).filter((cell) => {
    const { state = "open", code = "" } = verdictIn(cell.model.outputs.toJSON()) ?? {};
    const isHelper = statements.some((line) => code.split("\n").includes(line));
    return state !== "open" && (isHelper || answerCells(cell, cells).includes(changed));
  });
}

export function errorOf({ model }: CodeCell): string {
  return (model.outputs.toJSON().find(({ ename }) => ename)?.ename ?? "") as string;
}

/** A check's answer, and the cells that the pupil has put between the two. */
export function answerCells(check: CodeCell, cells: CodeCell[]): CodeCell[] {
  if (!isCheck(check)) return [];
  const { exercise } = dataOf(check.model);
  const data = cells.map(({ model }) => dataOf(model));
  const first = data.findIndex((each) => each.role === "answer" && each.exercise === exercise);
  return first < 0 ? [] : cells.slice(first, cells.indexOf(check));
}

function isCheck({ model }: CodeCell): boolean {
  return dataOf(model).role === "check";
}
