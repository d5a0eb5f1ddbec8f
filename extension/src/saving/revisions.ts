/** Which of a tab's changes a file holds, and those that the tab had no time left to save. */

import type { INotebookContent } from "@jupyterlab/nbformat";

import { storageKey } from "../notebook";
import { haveSameText } from "./merge";

const KEY = "lifelab_saves";
const MAX_TABS = 10;

/** `content` is what the tab showed, and `base` the file as the tab knew it. */
type Draft = Record<"base" | "content", INotebookContent>;

export class Revisions {
  changes = 0;
  private tab = Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
  private drafted = 0;

  stamped(notebook: INotebookContent, base: INotebookContent): INotebookContent {
    const others = Object.entries(savesIn(base)).sort().slice(-MAX_TABS);
    const saves = { ...Object.fromEntries(others), [this.tab]: this.changes };
    return { ...notebook, metadata: { ...notebook.metadata, [KEY]: saves } };
  }

  /** Whether one version has all the changes of this tab that the other has. */
  covers(one: INotebookContent, other: INotebookContent, tab = this.tab): boolean {
    return (savesIn(one)[tab] ?? 0) >= (savesIn(other)[tab] ?? 0);
  }

  /** A closing page cannot wait for a file, but this storage is written at once. */
  putDraft(path: string, draft: Draft): void {
    this.drafted = this.changes;
    localStorage.setItem(storageKey(this.tab, path), JSON.stringify(draft));
  }

  dropDraft(path: string, written: INotebookContent): void {
    if ((savesIn(written)[this.tab] ?? 0) >= this.drafted)
      localStorage.removeItem(storageKey(this.tab, path));
  }

  /** Only a tab that the file names counts, so no draft reaches another pupil's file. */
  takeDraft(path: string, stored: INotebookContent): Draft | undefined {
    let taken: Draft | undefined;
    for (const tab of Object.keys(savesIn(stored))) {
      const key = storageKey(tab, path);
      const draft = JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null;
      localStorage.removeItem(key);
      if (draft && !this.covers(stored, draft.content, tab)) taken = draft;
      if (taken && !haveSameText(taken.base.cells, taken.content.cells)) break; // typing comes first
    }
    return taken;
  }
}

function savesIn({ metadata }: INotebookContent): Record<string, number> {
  return { ...(metadata[KEY] as object) };
}
