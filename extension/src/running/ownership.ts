/** Whether an open notebook is the user's own, and its signature at each save. */

import type { INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Signal } from "@lumino/signaling";

import { save } from "../saving";
import { isOwn, SIGNATURE, signatureOf } from "../trust";

export class Ownership {
  isOwn = false;
  readonly adopted = new Signal<this, void>(this);

  constructor(private panel: NotebookPanel) {
    const { context } = panel;
    context.saveState.connect((_, state) => {
      if (state !== "started" || !this.isOwn) return;
      context.model.setMetadata(SIGNATURE, signatureOf(context.path, this.content()));
    }, panel);
  }

  /** Decide anew, when the content has come from the file. */
  judge(): void {
    this.isOwn = isOwn(this.panel.context.path, this.content());
  }

  /** The user has chosen to run this notebook. */
  adopt(): void {
    if (this.isOwn) return;
    this.isOwn = true;
    this.adopted.emit();
    void save(this.panel);
  }

  private content(): INotebookContent {
    return this.panel.context.model.toJSON() as INotebookContent;
  }
}
