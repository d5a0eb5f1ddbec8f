/** Putting a cell's starter back, taking any replacement back, and taking the cell home. */

import { type Cell, CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { button, download } from "../controls";
import { addData, dataOf, listOf } from "../metadata";
import { fill, type Words } from "../words";
import { edit, keepText, runAndShow } from "./editing";

/** The way back is a button, since a tablet has no Ctrl+Z. Each click goes one text further. */
export function resetButtons(panel: NotebookPanel, cell: Cell, words: Words): HTMLElement[] {
  const { model } = cell;
  const isCode = cell instanceof CodeCell;
  const put = async (text = "") => {
    edit(panel, cell, text);
    if (isCode) await runAndShow(panel, cell);
  };
  const toStarter = () => {
    keepText(cell);
    addData(model, { before: {} });
    return put(dataOf(model).starter);
  };
  const earlier = () => {
    const [texts, now] = [listOf(dataOf(model).replaced), model.sharedModel.getSource()];
    const text = texts.at(Math.max(texts.indexOf(now), 0) - 1);
    return text === now ? undefined : text;
  };
  const reset = button(isCode ? words.resetCell : words.resetText, toStarter, "lifelab-quiet");
  const back = button(
    isCode ? words.takeBack : words.takeTextBack,
    () => put(earlier()),
    "lifelab-quiet",
  );
  const show = () => {
    reset.hidden = [undefined, model.sharedModel.getSource()].includes(dataOf(model).starter);
    back.hidden = earlier() === undefined;
  };
  show();
  model.sharedModel.changed.connect(show, cell);
  return [reset, back];
}

export function downloadButtons(cell: Cell, words: Words): HTMLElement[] {
  const name = dataOf(cell.model).download;
  if (!name) return [];
  const text = () => `${cell.model.sharedModel.getSource().trimEnd()}\n`;
  return [button(fill(words.downloadAs, name), () => download(name, text()))];
}
