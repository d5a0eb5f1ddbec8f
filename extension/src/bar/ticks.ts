/** A notebook's exercises as ticks that show their verdict and jump there. */

import { type Cell, CodeCell } from "@jupyterlab/cells";
import { NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";

import { codeCells, type Verdict, verdictOf } from "../notebook";
import { eachCell } from "./cells/editing";
import { element } from "../dom";
import { button } from "./controls";
import { dataOf } from "./metadata";
import type { Words } from "./words";

const SIGNS = { right: "✓", wrong: "✗", open: "" };

export function exerciseTicks(panel: NotebookPanel, words: Words): HTMLElement {
  const row = element("div", { className: "lifelab-ticks" });
  row.role = "group";
  row.ariaLabel = words.exercises;
  const verdicts = new Map<string, Verdict>();
  const draw = () => {
    for (const { model } of codeCells(panel)) {
      const { exercise, role } = dataOf(model);
      const verdict = verdictOf(model);
      // The old verdict outlasts the moment in which its check runs again.
      const isKnown = verdict !== null || model.executionState !== "running";
      if (exercise && role === "check" && isKnown) verdicts.set(exercise, verdict ?? "open");
    }
    const tasks = panel.content.widgets.filter(({ model }) => dataOf(model).role === "task");
    const ticks = tasks.map((task, index) => {
      const verdict = verdicts.get(dataOf(task.model).exercise ?? "") ?? "open";
      return tick(panel, task, index + 1, verdict, words);
    });
    // A tick that is replaced between the press and the release loses its click.
    const look = (nodes: Iterable<Element>) => [...nodes].map((node) => node.outerHTML).join();
    if (look(ticks) !== look(row.children)) row.replaceChildren(...ticks);
  };
  eachCell(panel, (cell) => {
    if (!(cell instanceof CodeCell) || dataOf(cell.model).role !== "check") return;
    cell.model.outputs.changed.connect(draw);
    cell.model.stateChanged.connect(draw);
    cell.model.metadataChanged.connect(draw);
  });
  panel.context.model.cells.changed.connect(() => queueMicrotask(draw), panel);
  draw();
  return row;
}

function tick(panel: NotebookPanel, task: Cell, number: number, verdict: Verdict, words: Words) {
  const { exercise, title, extra } = dataOf(task.model);
  const kinds = `lifelab-tick lifelab-tick-${verdict}${extra ? " lifelab-tick-extra" : ""}`;
  const made = button(SIGNS[verdict] || String(number), () => jump(panel, exercise), kinds);
  const name = `${extra ? words.extra : words.exercise} ${number}: ${title ?? exercise}`;
  made.title = made.ariaLabel = `${name} (${words.verdicts[verdict]})`;
  return made;
}

function jump({ content }: NotebookPanel, exercise?: string): void {
  const task = content.widgets.find((cell) => dataOf(cell.model).exercise === exercise);
  if (!task) return;
  NotebookActions.expandParent(task, content);
  content.deselectAll();
  content.activeCellIndex = content.widgets.indexOf(task);
  task.node.focus({ preventScroll: true });
  task.node.scrollIntoView({ block: "start" });
}
