/** What a notebook shows of its running: a line at its foot, and notes under its cells. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { element } from "../dom";
import type { Words } from "../words";
import { hangs } from "./marks";

type Activity = "starting" | "returning" | "catchingUp" | "stopping";

export class Status {
  private activity = element("div", { className: "lifelab-activity", role: "status" });
  private offer = element("div", { className: "lifelab-offer" });
  private warning = element("div", { className: "lifelab-warning", role: "alert" });

  constructor(
    private panel: NotebookPanel,
    private words: Words,
  ) {
    const lines = [this.activity, this.warning, this.offer];
    panel.node.append(element("div", { className: "lifelab-status" }, ...lines));
    panel.addClass("lifelab-notebook");
    this.setBusy(true);
  }

  show(activity: Activity | null): void {
    this.activity.textContent = activity && this.words[activity];
  }

  setBusy(busy: boolean): void {
    this.panel.node.dataset.lifelab = busy ? "busy" : "idle";
    if (!busy) this.show(null);
  }

  /** Show the button that runs a stranger's notebook, or with null take it away. */
  offerToRun(onclick: (() => void) | null): void {
    const button = element("button", { onclick }, this.words.runNotebook);
    this.offer.replaceChildren(...(onclick ? [this.words.stranger, button] : []));
  }

  warnOf(hiding: string[]): void {
    const onclick = () => this.warnOf([]);
    const button = element("button", { onclick }, this.words.understood);
    const text = hiding.map(this.words.hiding).join(" ");
    this.warning.replaceChildren(...(text ? [text, button] : []));
  }

  async askToRunEarlier(): Promise<"all" | "one" | null> {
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
    return (button.actions[0] as "all" | "one" | undefined) ?? null;
  }

  /** The cell's widgets belong to a kernel that is gone, and would show only an error. */
  markAsleep(cell: CodeCell): void {
    cell.addClass("lifelab-asleep");
    this.note(cell, hangs(cell.model) ? "unfinished" : null);
  }

  markAwake(cell: CodeCell): void {
    cell.removeClass("lifelab-asleep");
    this.note(cell, hangs(cell.model) ? "unfinished" : null);
  }

  note(cell: CodeCell, note: "unfinished" | "brokenAnswer" | null): void {
    if (note) cell.node.dataset.lifelabNote = this.words[note];
    else delete cell.node.dataset.lifelabNote;
  }
}
