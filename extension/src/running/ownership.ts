/** Whether an open notebook is the user's own, and its signature at each save. */

import type { INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Signal } from "@lumino/signaling";

import { save } from "../saving";
import { isOwn, SIGNATURE, signatureOf } from "../trust";

export class Ownership {
  isOwn: boolean;
  readonly adopted = new Signal<this, void>(this);
  readonly reloaded = new Signal<this, void>(this);

  constructor(private panel: NotebookPanel) {
    const { context } = panel;
    this.isOwn = isOwn(context.path, this.content());
    context.saveState.connect((_, state) => {
      if (state !== "started" || !this.isOwn) return;
      context.model.setMetadata(SIGNATURE, signatureOf(context.path, this.content()));
    }, panel);

    // No signal tells that the file was loaded again, and it may be a stranger's by then.
    const load = context.model.fromJSON.bind(context.model);
    context.model.fromJSON = (content) => {
      load(content);
      this.isOwn = isOwn(context.path, this.content());
      this.reloaded.emit();
    };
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
