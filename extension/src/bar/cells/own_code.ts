/** The button that puts a pupil's solved functions into a cell that builds on them. */

import { type CodeCell, isCodeCellModel } from "@jupyterlab/cells";
import { PathExt } from "@jupyterlab/coreutils";
import { type ICell, type INotebookContent, isCode } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { codeCells, verdictOf } from "../../notebook";
import { save } from "../../saving";
import { element } from "../../dom";
import { button } from "../controls";
import type { Folder } from "../files/folder";
import {
  addData,
  contentOf,
  dataOf,
  KEPT,
  type OwnFunction,
  sourceOf,
  storedDataOf,
} from "../metadata";
import { WORDS, type Words } from "../words";
import { edit, runAndShow } from "./editing";

const loadParser = () => import("../text/functions"); // large, and not needed to open a lesson

/** Note the code whenever it passes this check, since the pupil may go on changing it. */
export function rememberSolved(panel: NotebookPanel, { model }: CodeCell): void {
  if (dataOf(model).role !== "check" || !isCodeCellModel(model)) return;
  const remember = async () => {
    const name = /^check\(.*, (\w+)\)/m.exec(model.sharedModel.getSource())?.[1];
    if (!name || verdictOf(model) !== "right") return;
    const { cells } = contentOf(panel);
    const above = codeAbove(
      cells,
      cells.findIndex(({ id }) => id === model.id),
    );
    const solved = (await loadParser()).withHelpers(above, name);
    if (!solved || model.isDisposed || solved === dataOf(model).solved) return;
    addData(model, { solved });
    await save(panel);
  };
  model.outputs.changed.connect(() => void remember());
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
    const { withFunction } = await loadParser();
    const codes = await Promise.all(own.map((wanted) => findSolved(panel, folder, wanted)));
    const around = {
      starters: codeCells(panel).map(({ model }) => dataOf(model).starter ?? ""),
      otherCells: codeCells(panel)
        .filter((other) => other !== cell)
        .map((other) => other.model.sharedModel.getSource()),
      reserved: own.map(({ name }) => name),
      heading: words.earlierAttempt,
    };
    const swaps = own.flatMap((one, at) => (codes[at] ? [{ ...one, code: codes[at] }] : []));
    const inserted = swaps.length ? [words.inserted(swaps.map(({ name }) => name))] : [];
    const open = own.filter((_, at) => !codes[at]).map((one) => words.notSolved(one));
    note.textContent = [...inserted, ...open].join(" ");
    if (!swaps.length) return;
    const source = cell.model.sharedModel.getSource();
    edit(
      panel,
      cell,
      swaps.reduce((text, swap) => withFunction(text, swap, around), source),
    );
    await runAndShow(panel, cell);
  };
  return [button(words.insertOwnCode, insert, "lifelab-main"), note];
}

/** Looks in this notebook, then in the lesson's copies in both languages, the present ones first. */
async function findSolved(panel: NotebookPanel, folder: Folder, wanted: OwnFunction) {
  const here = await solvedIn(contentOf(panel), wanted);
  if (here) return here;
  const directory = PathExt.dirname(panel.context.path);
  const twins = Object.keys(WORDS).map((name) => PathExt.join(PathExt.dirname(directory), name));
  const directories = new Set([directory, ...(twins.includes(directory) ? twins : [])]);
  const prefix = `${String(wanted.lesson).padStart(2, "0")}-`;
  const copies: INotebookContent[] = [];
  for (const each of directories) {
    const files = (await folder.list(each)).filter(({ name }) => name.startsWith(prefix));
    files.sort((a, b) => b.last_modified.localeCompare(a.last_modified));
    const notebooks = await Promise.all(files.map(({ path }) => folder.notebook(path)));
    copies.push(...notebooks.filter((notebook) => notebook !== null));
  }
  copies.sort((a, b) => Number(KEPT in a.metadata) - Number(KEPT in b.metadata));
  const codes = await Promise.all(copies.map((copy) => solvedIn(copy, wanted)));
  return codes.find(Boolean);
}

/** A check that passed without the extension has only its verdict to show for it. */
async function solvedIn({ cells }: INotebookContent, wanted: OwnFunction) {
  const index = cells.findIndex((cell) => {
    const { exercise, role } = storedDataOf(cell);
    return exercise === wanted.exercise && role === "check";
  });
  const check = cells[index];
  if (!check) return null;
  const { solved } = storedDataOf(check);
  if (solved) return solved;
  if (!JSON.stringify(check.outputs ?? []).includes("lifelab-result lifelab-right")) return null;
  return (await loadParser()).withHelpers(codeAbove(cells, index), wanted.function);
}

function codeAbove(cells: ICell[], index: number): string[] {
  return cells.slice(0, index).filter(isCode).map(sourceOf);
}
