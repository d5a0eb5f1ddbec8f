/** The last hint's button, which puts a skeleton into the answer cell. `bar.css` shows it. */

import { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { ignoreSecondClick } from "../controls";
import { dataOf } from "../metadata";
import { edit } from "./editing";

export function offerSkeletons(panel: NotebookPanel): void {
  panel.content.node.addEventListener("click", ({ target }) => {
    const clicked = target instanceof Element && target.closest<HTMLElement>(".lifelab-skeleton");
    const { exercise, code } = clicked ? clicked.dataset : {};
    if (!clicked || !exercise || !code) return;
    ignoreSecondClick();
    const cell = answerCell(panel, exercise, clicked);
    if (!cell) return;
    edit(panel, cell, code.trimEnd());
    cell.node.scrollIntoView({ block: "nearest" });
  });
}

/** The nearest one above the hint. If the pupil has deleted it, a new one. */
export function answerCell({ content }: NotebookPanel, exercise: string, hint: HTMLElement) {
  const check = content.widgets.findIndex((cell) => cell.node.contains(hint));
  const answers = content.widgets.filter((cell) => {
    const data = dataOf(cell.model);
    return cell instanceof CodeCell && data.exercise === exercise && data.role === "answer";
  });
  const found = answers.findLast((cell) => content.widgets.indexOf(cell) <= check) ?? answers[0];
  if (found) return found;
  const metadata = { lifelab: { exercise, role: "answer" } };
  content.model?.sharedModel.insertCell(check, { cell_type: "code", metadata });
  return content.widgets[check];
}
