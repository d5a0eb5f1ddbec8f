/** Changing an open notebook in place, so that its cursor and waiting key presses stay. */

import { isCodeCellModel } from "@jupyterlab/cells";
import { type ICell, isCode } from "@jupyterlab/nbformat";
import type { INotebookModel } from "@jupyterlab/notebook";

import { isTwin, textOf, twinIn } from "./merge";

/** Make the notebook hold `cells`, of which those in `theirs` are news to it. */
export function showCells(model: INotebookModel, cells: ICell[], theirs: ICell[]): void {
  const shared = model.sharedModel;
  for (const gone of shared.cells.filter((cell) => !twinIn(cells, cell))) {
    model.deletedCells.push(gone.id);
    shared.deleteCell(shared.cells.indexOf(gone));
  }
  cells.forEach((cell, index) => {
    const own = shared.cells[index];
    if (!own || !isTwin(own, cell)) return void shared.insertCell(index, cell);
    if (!theirs.includes(cell)) return;
    if (own.source !== textOf(cell)) own.source = textOf(cell) ?? "";
    own.setMetadata(cell.metadata);
    if ("setAttachments" in own) own.setAttachments(cell.attachments as never);
    const code = model.cells.get(index);
    if (!isCode(cell) || !isCodeCellModel(code)) return;
    code.trusted = Boolean(cell.metadata.trusted);
    code.executionCount = cell.execution_count;
    code.outputs.fromJSON(cell.outputs);
  });
  shared.deleteCellRange(cells.length, shared.cells.length); // where moved cells stood
}
