/** What lifelab's notebooks and their cells say about themselves. */

import { CodeCell, type ICellModel, isCodeCellModel } from "@jupyterlab/cells";
import {
  type INotebookModel,
  type INotebookTracker,
  NotebookActions,
  type NotebookPanel,
} from "@jupyterlab/notebook";

export type Language = "de" | "ru";
export type Verdict = "right" | "wrong" | "open";

/** The language of a lesson, a worksheet or the teacher's notebook; null for any other notebook. */
export function languageOf(model: INotebookModel): Language | null {
  const mark = (model.getMetadata("lifelab") ?? model.getMetadata("lifelab_worksheet")) as
    { language?: unknown } | undefined;
  if (!mark) return null;
  // A worksheet of format 1 may name its language only in its set-up cell.
  const sources = [...model.cells].map((cell) => cell.sharedModel.getSource()).join("\n");
  const language = mark.language ?? /set_language\(["'](\w+)/.exec(sources)?.[1];
  return language === "ru" ? "ru" : "de";
}

/** Call `setUp` once for each panel that shows one of lifelab's notebooks, when it has loaded. */
export function onCourseNotebook(
  tracker: INotebookTracker,
  setUp: (panel: NotebookPanel, language: Language) => void,
): void {
  const watch = (panel: NotebookPanel) =>
    void panel.context.ready.then(() => {
      const language = !panel.isDisposed && languageOf(panel.context.model);
      if (language) setUp(panel, language);
    });
  tracker.forEach(watch);
  tracker.widgetAdded.connect((_, panel) => watch(panel));
}

export function codeCells(panel: NotebookPanel): CodeCell[] {
  return panel.content.widgets.filter((cell) => cell instanceof CodeCell);
}

export function exerciseOf(cell: ICellModel): { exercise: string; role: string } | null {
  const { exercise, role } = (cell.getMetadata("lifelab") ?? {}) as Record<string, unknown>;
  return typeof exercise === "string" && typeof role === "string" ? { exercise, role } : null;
}

/** The verdict among a cell's outputs. */
export function verdictOf(cell: ICellModel): Verdict | null {
  if (!isCodeCellModel(cell)) return null;
  for (let index = 0; index < cell.outputs.length; index++) {
    const html = cell.outputs.get(index).data["text/html"];
    // A file may hold it as a list of lines.
    const found = /lifelab-result lifelab-(right|wrong|open)/.exec(JSON.stringify(html ?? ""));
    if (found) return found[1] as Verdict;
  }
  return null;
}

/** Run a cell as Ctrl+Enter does. */
export function runCell(panel: NotebookPanel, cell: CodeCell): Promise<boolean> {
  return NotebookActions.runCells(panel.content, [cell], panel.sessionContext);
}

/** Steps that are awaited when one of lifelab's notebooks has loaded, before any of it runs. */
export const beforeOpening: ((panel: NotebookPanel) => Promise<void>)[] = [];
