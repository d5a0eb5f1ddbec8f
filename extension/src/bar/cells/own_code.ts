/** The button that puts a pupil's solved functions into a cell that builds on them. */

import type { CodeCell } from "@jupyterlab/cells";
import { PathExt } from "@jupyterlab/coreutils";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { element } from "../../dom";
import { codeCells, verdictIn } from "../../notebook";
import { button } from "../controls";
import type { Folder } from "../files/folder";
import { addData, contentOf, dataOf, KEPT, type OwnFunction, storedDataOf } from "../metadata";
import { fill, WORDS, type Words } from "../words";
import { edit, runAndShow } from "./editing";

/** Note the code whenever it passes this check, since the pupil may go on changing it. */
export function rememberSolved({ model }: CodeCell): void {
  if (dataOf(model).role !== "check") return;
  model.outputs.changed.connect(() => {
    const solved = verdictIn(model.outputs.toJSON())?.code;
    if (solved && solved !== dataOf(model).solved) addData(model, { solved });
  });
}

export function ownCodeButtons(
  panel: NotebookPanel,
  cell: CodeCell,
  folder: Folder,
  words: Words,
): HTMLElement[] {
  const { own } = dataOf(cell.model);
  if (!own) return [];
  const note = element("span", { className: "lifelab-button-note", role: "status" });
  const insert = async () => {
    const { withFunction } = await import("../text/functions"); // its parser is large
    const codes = await Promise.all(own.map((wanted) => findSolved(panel, folder, wanted)));
    const notebook = codeCells(panel).flatMap(({ model }) => [
      dataOf(model).starter ?? "",
      model.sharedModel.getSource(),
    ]);
    const reserved = own.map(({ name }) => name);
    const swaps = own.flatMap((one, at) => (codes[at] ? [{ ...one, code: codes[at] }] : []));
    const inserted = swaps.length
      ? [fill(words.inserted, swaps.map(({ name }) => name).join(", "))]
      : [];
    const open = own
      .filter((_, at) => !codes[at])
      .map((one) => fill(words.notSolved, one.title, one.lesson));
    note.textContent = [...inserted, ...open].join(" ");
    if (!swaps.length) return;
    let source = cell.model.sharedModel.getSource();
    for (const swap of swaps) source = withFunction(source, swap, notebook, reserved);
    edit(panel, cell, source);
    await runAndShow(panel, cell);
  };
  return [button(words.insertOwnCode, insert, "lifelab-main"), note];
}

/** Looks in this notebook, then in the lesson's copies in both languages, the present ones first. */
async function findSolved(panel: NotebookPanel, folder: Folder, wanted: OwnFunction) {
  const prefix = `${String(wanted.lesson).padStart(2, "0")}-`;
  const copies = [];
  for (const directory of new Set([PathExt.dirname(panel.context.path), ...Object.keys(WORDS)])) {
    for (const { name, path } of await folder.list(directory)) {
      const copy = name.startsWith(prefix) && (await folder.notebook(path));
      if (copy) copies.push(copy);
    }
  }
  copies.sort((a, b) => Number(KEPT in a.metadata) - Number(KEPT in b.metadata));
  const data = [contentOf(panel), ...copies].flatMap(({ cells }) => cells.map(storedDataOf));
  return data.find(({ exercise, solved }) => exercise === wanted.exercise && solved)?.solved;
}
