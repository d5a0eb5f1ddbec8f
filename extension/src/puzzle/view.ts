/** A puzzle in a cell's output. It shows and changes the cell's source, and needs no kernel. */

import { CodeCell, type ICellModel } from "@jupyterlab/cells";
import { NotebookPanel } from "@jupyterlab/notebook";
import type { IRenderMime } from "@jupyterlab/rendermime-interfaces";
import { JSONExt } from "@lumino/coreutils";
import { Widget } from "@lumino/widgets";

import { element } from "../dom";
import { languageOf, runCell, verdictIn } from "../notebook";
import { record } from "../running/record";
import { save, writers } from "../saving";
import { textOf, twinIn } from "../saving/merge";
import { type Answer, argumentsFor, findCall, type Grid } from "./call";
import { choiceField, type Field, gridField, numberField } from "./fields";

export const MIME_TYPE = "application/vnd.lifelab.puzzle.v1+json";
const DOUBLE_CLICK_MS = 500;

type State = "open" | "saving" | "saved" | "failed" | "refused" | "detached";

/** Written by `lifelab/widgets/feedback/puzzle.py`. */
interface Form {
  exercise: string;
  answer?: Answer;
  choices: string[];
  blank?: Grid;
  dots?: Grid;
  clues?: string[];
  words: Record<State | "answer" | "cell" | "check" | "reset", string> & { note?: string };
}

/** Which control had the focus when a check took the cell's puzzle away. */
const focused = new WeakMap<ICellModel, number>();

export class PuzzleView extends Widget implements IRenderMime.IRenderer {
  private form!: Form;
  private field!: Field;
  private status = element("div", { className: "lifelab-puzzle-status", role: "status" });
  private home: { panel: NotebookPanel; cell: CodeCell } | null = null;

  constructor(private sanitizer: IRenderMime.ISanitizer) {
    super();
    this.addClass("lifelab-puzzle");
    this.node.addEventListener("keydown", (event) => this.keepKey(event));
  }

  renderModel({ data, trusted }: IRenderMime.IMimeModel): Promise<void> {
    this.form = data[MIME_TYPE] as unknown as Form;
    const { blank, words } = this.form;
    const change = (answer: Answer) => this.write(answer);
    const choices = this.form.choices.map((html) =>
      trusted ? html : this.sanitizer.sanitize(html),
    );
    if (blank) this.field = gridField({ ...this.form, blank }, words, change);
    else if (choices.length) this.field = choiceField(choices, words, change);
    else this.field = numberField(words, change);

    const submit = () => void this.submit();
    const buttons = element("div", { className: "lifelab-puzzle-buttons" });
    buttons.append(
      element("button", { className: "lifelab-submit", onclick: submit }, words.check),
    );
    if (blank) buttons.append(element("button", { onclick: () => change(null) }, words.reset));
    const side = element("div", {}, element("div", {}, words.note ?? ""), buttons, this.status);
    this.toggleClass("lifelab-beside", Boolean(blank));
    this.node.replaceChildren(this.field.node, side);
    this.refresh();
    return Promise.resolve();
  }

  protected override onAfterAttach(): void {
    const [cell, panel] = [ancestor(this, CodeCell), ancestor(this, NotebookPanel)];
    if (!cell || !panel || this.home) return;
    this.home = { panel, cell };
    cell.model.contentChanged.connect(() => this.refresh(), this);
    writers.get(panel.context)?.done.connect(() => this.refresh(), this);
    this.refresh();
    if ([document.body, cell.node].includes(document.activeElement as never)) {
      this.controls()[focused.get(cell.model) ?? -1]?.focus({ preventScroll: true });
    }
    focused.delete(cell.model);
  }

  private controls(): HTMLElement[] {
    return [...this.node.querySelectorAll<HTMLElement>("button, input")];
  }

  private call() {
    const source = this.home?.cell.model.sharedModel.getSource() ?? "";
    return findCall(source, this.form.exercise);
  }

  private answer(): Answer {
    const written = this.call()?.answer;
    return written === undefined ? (this.form.answer ?? null) : written;
  }

  private state(): State {
    if (!this.home || !this.call()) return "detached";
    if (this.field.isRefusing?.()) return "refused";
    if (this.answer() === null) return "open";
    const writer = writers.get(this.home.panel.context);
    const cell = this.home.cell.model.sharedModel;
    if (textOf(twinIn(writer?.base.cells ?? [], cell)) === cell.source) return "saved";
    return writer?.hasFailed ? "failed" : "saving";
  }

  private refresh(): void {
    if (this.home?.cell.isDisposed) return;
    const answer = this.answer();
    this.field.show(answer);
    const state = this.state();
    this.status.dataset.state = state;
    this.status.textContent = this.form.words[state];
    this.toggleClass("lifelab-changed", !JSONExt.deepEqual(answer, this.form.answer ?? null));
  }

  private write(answer: Answer): void {
    const call = this.call();
    if (this.home && call) {
      const { panel, cell } = this.home;
      const text = argumentsFor(this.form.exercise, answer);
      cell.model.sharedModel.updateSource(call.from, call.to, text);
      const isChecked = !this.hasClass("lifelab-changed") && verdictIn(cell.model.outputs.toJSON());
      if (languageOf(panel.context.model)) record(cell.model, { unchecked: !isChecked });
      void save(panel);
    }
    this.refresh();
  }

  private async submit(): Promise<void> {
    if (!this.home) return;
    if (this.state() === "refused") return this.node.querySelector("input")?.focus();
    const { panel, cell } = this.home;
    const { blank } = this.form;
    if (blank && this.answer() === null) this.write(blank); // it can be the right prediction
    focused.set(cell.model, this.controls().indexOf(document.activeElement as HTMLElement));
    // Scrolling sooner would move the grid under the second click of a double click.
    const still = new Promise((resolve) => setTimeout(resolve, DOUBLE_CLICK_MS));
    await Promise.all([runCell(panel, cell), still]);
    if (panel.content.activeCell !== cell) return;
    cell.node.querySelector(".lifelab-result")?.scrollIntoView({ block: "nearest" });
  }

  /** Plain keys are commands in JupyterLab: "x" would cut the cell, and "1" make it a heading. */
  private keepKey(event: KeyboardEvent): void {
    const isRun = event.shiftKey && event.key === "Enter";
    if (isRun && this.state() === "refused") event.preventDefault();
    else if (isRun || event.ctrlKey || event.metaKey || event.key === "Escape") return;
    event.stopPropagation();
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) void this.submit();
  }
}

function ancestor<T>(widget: Widget | null, kind: abstract new (...args: never[]) => T): T | null {
  return !widget || widget instanceof kind ? widget : ancestor(widget.parent, kind);
}
