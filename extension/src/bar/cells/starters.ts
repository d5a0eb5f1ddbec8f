/** Putting a cell's starter back, and taking the cell home as a file. */

import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { button, download } from "../controls";
import { addData, dataOf } from "../metadata";
import type { Words } from "../words";
import { edit, runAndShow } from "./editing";

/** A changed cell can be reset. The way back is a button too: a tablet has no Ctrl+Z. */
export function resetButtons(panel: NotebookPanel, cell: CodeCell, words: Words): HTMLElement[] {
  const { model } = cell;
  const put = (text = "") => {
    edit(panel, cell, text);
    return runAndShow(panel, cell);
  };
  const keepAndReset = () => {
    addData(model, { replaced: model.sharedModel.getSource() });
    return put(dataOf(model).starter);
  };
  const reset = button(words.resetCell, keepAndReset, "lifelab-quiet");
  const undo = button(words.undoReset, () => put(dataOf(model).replaced), "lifelab-quiet");
  const showOne = () => {
    const { starter, replaced } = dataOf(model);
    const isStarter = starter === undefined || starter === model.sharedModel.getSource();
    reset.hidden = isStarter;
    undo.hidden = !isStarter || !replaced;
  };
  showOne();
  model.sharedModel.changed.connect(showOne, cell);
  return [reset, undo];
}

export function downloadButtons(cell: CodeCell, words: Words): HTMLElement[] {
  const name = dataOf(cell.model).download;
  if (!name) return [];
  const text = () => `${cell.model.sharedModel.getSource().trimEnd()}\n`;
  return [button(words.downloadAs(name), () => download(name, text()))];
}
