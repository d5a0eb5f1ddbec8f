/** What lifelab's notebooks and their cells say about themselves. */

import { CodeCell, type ICellModel, isCodeCellModel } from "@jupyterlab/cells";
import { PageConfig } from "@jupyterlab/coreutils";
import { type INotebookModel, NotebookActions, type NotebookPanel } from "@jupyterlab/notebook";

import { recordOf } from "./running/record";
import { type Verdict, verdictIn } from "./verdict";

export { type Verdict, verdictIn };
export type Language = "de" | "ru";

/** The static site has no server to give a key. Its Python is slower, and cannot be interrupted. */
export const ON_SITE = !PageConfig.getOption("lifelabKey");

/** The language of a lesson, a worksheet or the teacher's notebook; null for any other notebook. */
export function languageOf(model: INotebookModel): Language | null {
  const own = (model.getMetadata("lifelab") ?? model.getMetadata("lifelab_worksheet")) as
    { language?: unknown } | undefined;
  if (!own) return null;
  // A worksheet of format 1 may name its language only in its set-up cell.
  const text = () => model.sharedModel.cells.map(({ source }) => source).join("\n");
  return (own.language ?? /set_language\(["'](\w+)/.exec(text())?.[1]) === "ru" ? "ru" : "de";
}

/** A name for what the browser keeps of one pupil's notebook. */
export function storageKey(kind: string, path: string): string {
  return `${kind}${PageConfig.getOption("lifelabProfile")}:${PageConfig.getBaseUrl()}${path}`;
}

export function codeCells(panel: NotebookPanel): CodeCell[] {
  return panel.content.widgets.filter((cell) => cell instanceof CodeCell);
}

/** The verdict that a cell shows. A puzzle hides it once its answer is changed. */
export function verdictOf(cell: ICellModel): Verdict | null {
  if (!isCodeCellModel(cell) || recordOf(cell).unchecked) return null;
  return verdictIn(cell.outputs.toJSON())?.state ?? null;
}

/** Run a cell as Ctrl+Enter does. */
export function runCell(panel: NotebookPanel, cell: CodeCell): Promise<boolean> {
  return NotebookActions.runCells(panel.content, [cell], panel.sessionContext);
}

/** Steps that are awaited when one of lifelab's notebooks has loaded, before any of it runs. */
export const beforeOpening: ((panel: NotebookPanel) => Promise<void>)[] = [];
