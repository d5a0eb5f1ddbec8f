/** Finding a notebook's cells, changing one as if the pupil had typed, and showing the result. */

import type { Cell, CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { type PanelLayout, Widget } from "@lumino/widgets";

import { runCell } from "../../notebook";
import { element } from "../../dom";
import { addData, dataOf, listOf } from "../metadata";

const GROWING_MS = 2000; // a board gets its size some time after its cell has run
const written = new WeakMap<Cell, string>(); // the last text that was not typed

/** Call `setUp` once for each cell that the notebook has or gets. */
export function eachCell(panel: NotebookPanel, setUp: (cell: Cell) => void): void {
  const seen = new WeakSet<Cell>();
  const visit = () => {
    for (const cell of panel.content.widgets.filter((one) => !seen.has(one))) {
      seen.add(cell);
      setUp(cell);
    }
  };
  visit();
  panel.context.model.cells.changed.connect(() => queueMicrotask(visit), panel);
}

/** Put buttons into a row below the cell's code or text. */
export function addBelow(cell: Cell, controls: HTMLElement[]): void {
  if (!controls.length) return;
  void cell.ready.then(() => {
    if (cell.isDisposed) return;
    const layout = cell.layout as PanelLayout;
    const input = layout.widgets.findIndex((part) => part.hasClass("jp-Cell-inputWrapper"));
    const node = element("div", { className: "lifelab-cell-buttons" }, ...controls);
    layout.insertWidget(input + 1, new Widget({ node }));
  });
}

/** Keep a cell's present text with the notebook, so that it can be taken back. */
export function keepText({ model }: Cell): void {
  const [text, { starter, replaced }] = [model.sharedModel.getSource(), dataOf(model)];
  if (!text.trim() || text === starter) return;
  addData(model, { replaced: [...listOf(replaced).filter((other) => other !== text), text] });
}

/** Give a cell this text, as one step for Ctrl+Z. What the pupil had typed is kept. */
export function edit(panel: NotebookPanel, cell: Cell, text: string): void {
  const shared = cell.model.sharedModel;
  const old = shared.getSource();
  if (old !== text && old !== written.get(cell)) keepText(cell);
  if (old !== text) written.set(cell, text);
  let start = 0;
  while (start < old.length && old[start] === text[start]) start++;
  start = old.slice(0, start).lastIndexOf("\n") + 1;
  const { undoManager } = shared as { undoManager?: { stopCapturing(): void } | null };
  undoManager?.stopCapturing();
  if (text !== old) shared.updateSource(start, old.length, text.slice(start));
  undoManager?.stopCapturing();

  cell.inputHidden = false;
  panel.content.deselectAll();
  panel.content.activeCellIndex = panel.content.widgets.indexOf(cell);
  cell.editor?.setCursorPosition(cell.editor.getPositionAt(start) ?? { line: 0, column: 0 }, {
    scroll: false,
  });
  // On a tablet the focus would bring up the keyboard, which hides the board.
  if (!matchMedia("(pointer: coarse)").matches) {
    cell.node.querySelector<HTMLElement>(".cm-content")?.focus({ preventScroll: true });
  }
}

/** Run a cell and bring its output into view, with the buttons above it. */
export async function runAndShow(panel: NotebookPanel, cell: CodeCell): Promise<void> {
  await runCell(panel, cell);
  if (cell.isDisposed) return;
  const output = cell.outputArea.node;
  const growth = new ResizeObserver(() => {
    const buttons = cell.node.querySelector(".lifelab-cell-buttons")?.clientHeight ?? 0;
    output.style.scrollMarginTop = `${buttons}px`;
    const fits = buttons + output.offsetHeight <= panel.content.node.clientHeight;
    output.scrollIntoView({ block: fits ? "nearest" : "start" });
  });
  growth.observe(output);
  setTimeout(() => growth.disconnect(), GROWING_MS);
}
