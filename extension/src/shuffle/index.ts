/** The rung below the skeleton: the last hint's button opens shuffled lines under the answer. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import type { Cell } from "@jupyterlab/cells";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { type PanelLayout, Widget } from "@lumino/widgets";

import { edit, runAndShow } from "../bar/cells/editing";
import { answerCell } from "../bar/cells/skeletons";
import { button, ignoreSecondClick } from "../bar/controls";
import { element } from "../dom";
import { codeCells } from "../notebook";
import { type Direction, INDENT, sorter } from "./sorter";

/** What `widgets/feedback/hints.py` sends. */
interface Offer {
  before: string;
  lines: string[];
  after: string;
  exercise: string;
  words: Record<Direction | "help" | "check" | "close", string>;
}

const GROWING_MS = 500; // a cell out of sight gets its true size only once it is scrolled to
const opened = new WeakMap<Cell, Widget>();

export const shuffle: JupyterFrontEndPlugin<void> = {
  id: "lifelab:shuffle",
  description: "Lets a pupil put a solution's shuffled lines in order, in the answer cell.",
  autoStart: true,
  requires: [INotebookTracker],
  activate(_app, tracker: INotebookTracker) {
    tracker.widgetAdded.connect((_, panel) =>
      panel.content.node.addEventListener("click", ({ target }) => {
        if (!(target instanceof HTMLElement) || !target.dataset.shuffle) return;
        ignoreSecondClick();
        open(panel, target, JSON.parse(target.dataset.shuffle) as Offer);
      }),
    );
  },
};

/** The cell's text is all the state there is, so the order is saved and graded like typed code. */
function open(panel: NotebookPanel, hint: HTMLElement, offer: Offer): void {
  const cell = answerCell(panel, offer.exercise, hint);
  const check = codeCells(panel).find(({ node }) => node.contains(hint));
  if (!cell || !check) return;
  opened.get(cell)?.dispose();
  const { words } = offer;
  const read = () => linesIn(cell.model.sharedModel.getSource(), offer);
  const write = (lines: string[]) => edit(panel, cell, textOf(offer, lines));
  const start = read() ?? offer.lines.map((line) => INDENT + line);
  const { list, arrows, show, finish } = sorter(start, words, write);
  const node = element(
    "div",
    { className: "lifelab-shuffle" },
    element("p", {}, words.help),
    element("code", {}, offer.before.split("\n").at(-1) ?? ""),
    list,
    ...arrows,
    button(words.check, () => runAndShow(panel, check), "lifelab-main"),
    button(words.close, () => widget.dispose()),
  );
  const widget: Widget = new Widget({ node });
  opened.set(cell, widget);
  (cell.layout as PanelLayout).addWidget(widget);
  cell.model.contentChanged.connect(() => {
    const lines = read();
    if (lines) show(lines);
    else widget.dispose(); // the pupil types on, or has taken the earlier code back
  }, widget);
  const growth = new ResizeObserver(() => node.scrollIntoView({ block: "center" }));
  growth.observe(cell.node);
  setTimeout(() => growth.disconnect(), GROWING_MS);
  finish();
}

function textOf({ before, after }: Offer, lines: string[]): string {
  return [before, ...lines, after].join("\n").trimEnd();
}

/** The pupil's order so far, if the text holds exactly the offered lines. */
function linesIn(text: string, offer: Offer): string[] | null {
  const start = offer.before.split("\n").length;
  const lines = text.split("\n").slice(start, start + offer.lines.length);
  const stock = (some: string[]) => String(some.map((line) => line.trim()).sort());
  const fits = stock(lines) === stock(offer.lines) && textOf(offer, lines) === text.trimEnd();
  return fits ? lines : null;
}
