/** The rung below the skeleton: the last hint's button opens shuffled lines under the answer. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import type { Cell } from "@jupyterlab/cells";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { type PanelLayout, Widget } from "@lumino/widgets";

import { edit, runAndShow } from "../bar/cells/editing";
import { answerCell } from "../bar/cells/skeletons";
import { button, ignoreSecondClick } from "../bar/controls";
import { dataOf } from "../bar/metadata";
import { element } from "../dom";
import { beforeOpening, codeCells } from "../notebook";
import { type Direction, INDENT, sorter } from "./sorter";

/** What `widgets/feedback/hints.py` sends. */
interface Offer {
  before: string;
  lines: string[];
  after: string;
  exercise: string;
  words: Record<Direction | "help" | "check" | "title", string>;
}

const GROWING_MS = 500; // a cell out of sight gets its true size only once it is scrolled to
const OFFER = "lifelab_shuffle"; // kept with the cell: unordered lines cannot run to give hints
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
        begin(panel, target, JSON.parse(target.dataset.shuffle) as Offer);
      }),
    );
    beforeOpening.push((panel) => {
      for (const cell of codeCells(panel)) {
        const offer = cell.model.getMetadata(OFFER) as Offer | undefined;
        if (offer) void cell.ready.then(() => addTiles(panel, cell, offer));
      }
      return Promise.resolve();
    });
  },
};

function begin(panel: NotebookPanel, hint: HTMLElement, offer: Offer): void {
  const cell = answerCell(panel, offer.exercise, hint);
  if (!cell) return;
  cell.model.setMetadata(OFFER, offer);
  const { node, finish } = addTiles(panel, cell, offer);
  node.open = true;
  finish();
  const growth = new ResizeObserver(() => node.scrollIntoView({ block: "center" }));
  growth.observe(cell.node);
  setTimeout(() => growth.disconnect(), GROWING_MS);
}

/** The tiles show while the cell holds their lines. Its text is all the state there is. */
function addTiles(panel: NotebookPanel, cell: Cell, offer: Offer) {
  const read = () => linesIn(cell.model.sharedModel.getSource(), offer);
  const write = (lines: string[]) => edit(panel, cell, textOf(offer, lines));
  const start = read() ?? offer.lines.map((line) => INDENT + line);
  const { list, arrows, show, finish } = sorter(start, offer.words, write);
  const check = codeCells(panel).findLast(({ model }) => dataOf(model).exercise === offer.exercise);
  const node = element(
    "details",
    { className: "lifelab-shuffle", hidden: !read() },
    element("summary", {}, offer.words.title),
    element("p", {}, offer.words.help),
    element("code", {}, offer.before.split("\n").at(-1) ?? ""),
    list,
    ...arrows,
    button(offer.words.check, () => check && runAndShow(panel, check), "lifelab-main"),
  );
  const widget = new Widget({ node });
  opened.get(cell)?.dispose();
  opened.set(cell, widget);
  (cell.layout as PanelLayout).addWidget(widget);
  cell.model.contentChanged.connect(() => {
    node.hidden = !read();
    show(read() ?? start);
  }, widget);
  return { node, finish };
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
