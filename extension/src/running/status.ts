/** What a notebook shows of its running: a line at its foot, and notes under its cells. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { say } from "../notice";
import type { Words } from "../words";
import { hangs } from "./record";

export class Status {
  constructor(
    private panel: NotebookPanel,
    private words: Words,
  ) {}

  show(activity: "starting" | "returning" | "catchingUp" | "stopping" | null): void {
    say(this.panel, "activity", activity ? this.words[activity] : "");
  }

  setBusy(busy: boolean): void {
    this.panel.node.dataset.lifelab = busy ? "busy" : "idle";
    if (!busy) this.show(null);
  }

  /** Show the button that runs a stranger's notebook, or without `run` take it away. */
  offerToRun(run?: () => void): void {
    say(this.panel, "offer", run ? this.words.stranger : "", this.words.runNotebook, run);
  }

  warnOf(hiding: string[]): void {
    say(this.panel, "warning", hiding.map(this.words.hiding).join(" "), this.words.understood);
  }

  async askToRun(): Promise<string | undefined> {
    this.show(null);
    const { button } = await showDialog({
      title: this.words.askTitle,
      body: this.words.askBody,
      buttons: [
        Dialog.cancelButton({ label: this.words.cancel }),
        Dialog.createButton({ label: this.words.onlyThis, accept: false, actions: ["one"] }),
        Dialog.okButton({ label: this.words.runNotebook, actions: ["all"] }),
      ],
      defaultButton: 0, // one more Shift+Enter is no consent
    });
    return button.actions[0];
  }

  /** The widgets of a cell that is asleep belong to a kernel that is gone, and are hidden. */
  setAsleep(cell: CodeCell, asleep: boolean): void {
    cell.toggleClass("lifelab-asleep", asleep);
    this.note(cell, hangs(cell.model) ? "unfinished" : null);
  }

  note(cell: CodeCell, note: "unfinished" | "brokenAnswer" | "outdated" | null): void {
    if (note) cell.node.dataset.lifelabNote = this.words[note];
    else delete cell.node.dataset.lifelabNote;
  }
}
