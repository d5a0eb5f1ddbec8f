/** "Probier mal": the buttons below a variant's diff, and the changed lines above the board. */

import type { Cell, CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { element } from "../../dom";
import { codeCells } from "../../notebook";
import { button } from "../controls";
import { addData, dataOf } from "../metadata";
import { type Change, findLines, withLines } from "../text/variant_lines";
import type { Words } from "../words";
import { edit, runAndShow } from "./editing";

export function variantButtons(panel: NotebookPanel, card: Cell, words: Words): HTMLElement[] {
  const { cell: name, changes } = dataOf(card.model);
  if (!name || !changes) return [];
  const target = () => codeCells(panel).find((cell) => dataOf(cell.model).name === name);
  const note = element("span", { className: "lifelab-button-note", role: "status" });
  const apply = (action: typeof tryOut) => {
    const cell = target();
    const isThere = cell && linesIn(cell, changes);
    note.textContent = isThere ? "" : words.lineIsGone;
    return isThere && action(panel, cell, changes);
  };
  const tryIt = button(words.tryVariant, () => apply(tryOut), "lifelab-main");
  const cell = target();
  if (cell)
    follow(cell, card, () => (tryIt.ariaPressed = String(triedIn(cell, changes).length > 0)));
  return [tryIt, button(words.undoVariant, () => apply(undo)), note];
}

/** A program is longer than the screen, so each tried line is repeated beside its reset. */
export function triedLines(panel: NotebookPanel, cell: CodeCell, words: Words): HTMLElement[] {
  if (!dataOf(cell.model).name) return [];
  const strip = element("div", { className: "lifelab-tried" });
  const row = (changes: Change[]) => {
    const lines = triedIn(cell, changes).map(({ index, code }) =>
      element("span", {}, `${words.line} ${index + 1} `, element("code", {}, code)),
    );
    const reset = button(words.undoVariant, () => undo(panel, cell, changes));
    return lines.length ? [element("div", {}, reset, ...lines)] : [];
  };
  follow(cell, cell, () => strip.replaceChildren(...variantsOf(panel, cell).flatMap(row)));
  return [strip];
}

function tryOut(panel: NotebookPanel, cell: CodeCell, changes: Change[]): Promise<void> {
  const offered = variantsOf(panel, cell).flat();
  const before = { ...dataOf(cell.model).before };
  for (const { change, code } of linesIn(cell, changes) ?? []) {
    const isVariant = offered.some(([old, variant]) => old === change[0] && variant === code);
    if (!isVariant) before[change[0]] = code;
  }
  addData(cell.model, { before });
  return put(panel, cell, changes, ([, variant]) => variant);
}

function undo(panel: NotebookPanel, cell: CodeCell, changes: Change[]): Promise<void> {
  return put(panel, cell, changes, ([old]) => dataOf(cell.model).before?.[old] ?? old);
}

function put(
  panel: NotebookPanel,
  cell: CodeCell,
  changes: Change[],
  codeFor: (change: Change) => string,
) {
  const source = cell.model.sharedModel.getSource();
  edit(panel, cell, withLines(source, linesIn(cell, changes) ?? [], codeFor));
  return runAndShow(panel, cell);
}

function linesIn({ model }: CodeCell, changes: Change[]) {
  return findLines(model.sharedModel.getSource(), dataOf(model).starter ?? "", changes);
}

/** The variant's lines, if they all stand in the cell. */
function triedIn(cell: CodeCell, changes: Change[]) {
  const lines = linesIn(cell, changes) ?? [];
  return lines.every(({ change, code }) => code === change[1]) ? lines : [];
}

function variantsOf(panel: NotebookPanel, cell: CodeCell): Change[][] {
  const cards = panel.content.widgets.map(({ model }) => dataOf(model));
  const own = cards.filter((card) => card.cell === dataOf(cell.model).name);
  return own.map(({ changes }) => changes ?? []);
}

function follow(cell: CodeCell, owner: Cell, show: () => void): void {
  show();
  cell.model.sharedModel.changed.connect((_, { sourceChange }) => sourceChange && show(), owner);
}
