/** What `notebooks/build.py` and `lifelab assign` write into a notebook, and what the bar adds. */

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

export type CellData = {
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
  /** The pupil's texts that were replaced, the latest last. Stored work may hold just one. */
  replaced?: string[] | string;
  /** What stood in a starter's line before a variant was tried. */
  before?: Record<string, string>;
  /** In a check: the function, with its helpers, as it last passed. */
  solved?: string;
};

/** Of a lesson, or of a worksheet. */
export type NotebookData = {
  /** A lesson's name in the course. */
  file?: string;
  /** Tells a worksheet from those of other assignments. */
  assignment?: string;
  /** The version that this is a copy of. */
  version?: string;
  /** The versions that must not replace it. Stored work may hold just one. */
  declined?: string[] | string;
};

/** In a notebook's metadata: when its code was last changed. Opening it changes only the file. */
export const EDITED = "lifelab_edited";
/** In a notebook's metadata: it is an older copy that was put aside. */
export const KEPT = "lifelab_kept";
export const WORKSHEET = "lifelab_worksheet";
/** JupyterLab gives the cells that a user adds a UUID. */
export const BUILT_ID = /-\d{1,3}$/;

export function dataOf(cell: ICellModel): CellData {
  return (cell.getMetadata("lifelab") ?? {}) as CellData;
}

export function addData(cell: ICellModel, data: CellData): void {
  cell.setMetadata("lifelab", { ...dataOf(cell), ...data });
}

export function storedDataOf(cell: ICell): CellData {
  return (cell.metadata.lifelab ?? {}) as CellData;
}

export function dataKey({ metadata }: INotebookContent): string {
  return WORKSHEET in metadata ? WORKSHEET : "lifelab";
}

export function aboutOf(notebook: INotebookContent): NotebookData {
  return (notebook.metadata[dataKey(notebook)] ?? {}) as NotebookData;
}

export function contentOf(panel: NotebookPanel): INotebookContent {
  return panel.context.model.toJSON() as INotebookContent;
}

export function sourceOf(cell: ICell): string {
  return [cell.source].flat().join("");
}

export function listOf(stored: string[] | string = []): string[] {
  return [stored].flat();
}
