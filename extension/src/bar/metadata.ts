/** What `notebooks/build.py` writes under `lifelab`, and what these plugins add. */

import type { ICellModel } from "@jupyterlab/cells";
import type { ICell, INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";

import type { Change } from "./text/variant_lines";

export type OwnFunction = {
  exercise: string;
  title: string;
  lesson: number;
  function: string;
  name: string;
};

export interface CellData {
  exercise?: string;
  role?: string;
  title?: string;
  extra?: boolean;
  starter?: string;
  name?: string;
  own?: OwnFunction[];
  download?: string;
  cell?: string;
  changes?: Change[];
  /** What the cell held before it was reset. */
  replaced?: string;
  /** In a check: the function, with its helpers, as it last passed. */
  solved?: string;
}

export interface LessonData {
  language?: string;
  file?: string;
  version?: string;
  /** The shipped version that the pupil did not want. */
  declined?: string;
}

/** In a notebook's metadata: when its code was last changed. Opening it changes only the file. */
export const EDITED = "lifelab_edited";
/** In a notebook's metadata: it is an older copy that was put aside. */
export const KEPT = "lifelab_kept";

export function dataOf(cell: ICellModel): CellData {
  return (cell.getMetadata("lifelab") ?? {}) as CellData;
}

export function addData(cell: ICellModel, data: CellData): void {
  cell.setMetadata("lifelab", { ...dataOf(cell), ...data });
}

export function storedDataOf(cell: ICell): CellData {
  return (cell.metadata.lifelab ?? {}) as CellData;
}

export function lessonOf(notebook: INotebookContent): LessonData {
  return (notebook.metadata.lifelab ?? {}) as LessonData;
}

export function contentOf(panel: NotebookPanel): INotebookContent {
  return panel.context.model.toJSON() as INotebookContent;
}

export function sourceOf(cell: ICell): string {
  return [cell.source].flat().join("");
}
