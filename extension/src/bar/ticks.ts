/** A notebook's exercises as ticks that show their verdict and jump there. */

import { type Cell, CodeCell } from "@jupyterlab/cells";
import { NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";

import { exerciseOf, type Verdict, verdictOf } from "../notebook";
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
  const verdicts = new Map<string, Verdict>(); // outlast the moment in which a check runs again
  const draw = () => {
    const tasks = new Map<string, Cell>();
    for (const cell of panel.content.widgets) {
      const { exercise, role } = exerciseOf(cell.model) ?? {};
      if (!exercise) continue;
      if (!tasks.has(exercise)) tasks.set(exercise, cell);
      const verdict = role === "check" && verdictOf(cell.model);
      if (verdict) verdicts.set(exercise, verdict);
    }
    const ticks = [...tasks].map(([exercise, task], index) =>
      tick(panel, task, index + 1, verdicts.get(exercise) ?? "open", words),
    );
    // A tick that is replaced between the press and the release loses its click.
    const look = (nodes: Iterable<Element>) => [...nodes].map((node) => node.outerHTML).join();
    if (look(ticks) !== look(row.children)) row.replaceChildren(...ticks);
  };
  eachCell(panel, (cell) => {
    if (cell instanceof CodeCell && exerciseOf(cell.model))
      cell.model.outputs.changed.connect(draw);
  });
  panel.context.model.cells.changed.connect(() => queueMicrotask(draw), panel);
  draw();
  return row;
}

function tick(panel: NotebookPanel, task: Cell, number: number, verdict: Verdict, words: Words) {
  const { exercise, title, extra } = dataOf(task.model);
  const heading = /^#+ [^:\n]*: (.*)/.exec(task.model.sharedModel.getSource())?.[1];
  const kinds = `lifelab-tick lifelab-tick-${verdict}${extra ? " lifelab-tick-extra" : ""}`;
  const made = button(SIGNS[verdict] || String(number), () => jump(panel, exercise), kinds);
  const name = `${extra ? words.extra : words.exercise} ${number}: ${title ?? heading ?? exercise}`;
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
