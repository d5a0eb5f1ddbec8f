/** A notebook's queue. The kernel gets one cell at a time, so an error or a restart loses none. */

import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { fill } from "../bar/words";
import { codeCells, languageOf, verdictOf } from "../notebook";
import { askToRun, say } from "../notice";
import { save, type Writer } from "../saving";
import { type Words, wordsFor } from "../words";
import { Execution, type Outcome, type RunOptions } from "./execution";
import { Place } from "./place";
import * as plan from "./plan";
import * as python from "./python";
import { hangs, record, recordOf } from "./record";

interface Request {
  cell: CodeCell;
  options: RunOptions;
  resolve: (succeeded: boolean) => void;
  /** The cells that go first, worked out when the request's turn has come. */
  before?: CodeCell[];
}

const WIDGETS = ".jp-OutputArea-output.lm-Panel"; // no other output is a panel
const FETCHING_SECONDS = 5;

export class Runner {
  /** Null until the present kernel is set up. */
  private runs: plan.Runs | null = null;
  private kernelNumber = 0;
  private requests: Request[] = [];
  private returning: CodeCell[] = [];
  private wantsKernel = false;
  private execution: Execution | null = null;
  private working = false;
  /** What has to end before the next cell runs: a save, or a stop. */
  private waits: Promise<unknown>[] = [];
  private place: Place;
  private words: Words;

  constructor(
    readonly panel: NotebookPanel,
    private writer: Writer,
  ) {
    this.place = new Place(panel);
    this.words = wordsFor(panel.context.model);
  }

  /** Run a cell for the user, after the cells that it needs. */
  request(cell: CodeCell, options: RunOptions): Promise<boolean> {
    record(cell.model, { pending: "asked", unchecked: undefined });
    cell.model.executionState = "running";
    return new Promise((resolve) => {
      this.requests.push({ cell, options, resolve });
      this.waitFor(save(this.panel));
    });
  }

  /** Run nothing until this is done. */
  waitFor(task: Promise<unknown>): void {
    this.waits.push(task);
    void this.work();
  }

  /** The kernel or the cells are new. An own notebook then comes back. */
  reset({ crashed = false } = {}): void {
    if (crashed && this.execution) this.execution.hasCrashed = true;
    codeCells(this.panel).forEach((cell) => this.setAsleep(cell, true));
    this.review();
  }

  /** Ask the kernel what it has run, and bring back the rest. */
  review(): void {
    this.kernelNumber++;
    this.runs = null;
    this.returning = [];
    this.requests.forEach((request) => delete request.before);
    this.wantsKernel = this.writer.isOwn;
    const offer = this.writer.isOwn ? "" : this.words.stranger;
    say(this.panel, "offer", offer, this.words.runNotebook, () => this.adopt());
    if (this.writer.isOwn) this.place.restore();
    this.show(this.writer.isOwn ? this.words.starting : "");
    void this.work();
  }

  private adopt(): void {
    this.writer.adopt();
    this.review();
  }

  /** The kernel has ended. The next run starts another. */
  loseKernel(): void {
    this.reset();
    this.wantsKernel = false;
    this.cancelRequests();
  }

  /** Run the cells again that show what changes elsewhere. */
  refresh(): void {
    this.runAgain(codeCells(this.panel).filter((cell) => plan.hasTag(cell, "refresh")));
  }

  private runAgain(cells: CodeCell[]): void {
    const due = cells.filter((cell) => !hangs(cell.model));
    if (!this.runs || !this.writer.isOwn || !due.length) return;
    this.returning = codeCells(this.panel).filter((cell) =>
      [...due, ...this.returning].includes(cell),
    );
    void this.work();
  }

  /** The stop button has sent its interrupt. Coming back goes on; the user's requests do not. */
  stop(): void {
    this.cancelRequests();
    if (!this.runs && !this.execution) return;
    const session = this.panel.sessionContext;
    if (this.execution) this.execution.wasStopped = true;
    this.show(this.words.stopping);
    const ended = Promise.resolve(this.execution?.done).then(() => python.stopPrograms(session));
    this.waitFor(python.restartUnless(session, ended));
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    this.panel.node.dataset.lifelab = "busy";
    try {
      await Promise.resolve(); // lets whoever woke the queue finish first
      while (!this.panel.isDisposed && (await this.step()));
    } finally {
      this.cancelRequests(); // none is left, unless a step threw
      this.working = false;
      this.panel.node.dataset.lifelab = "idle";
      this.show("");
    }
  }

  /** Do the next thing, and tell whether there was one. */
  private async step(): Promise<boolean> {
    const [request] = this.requests;
    const [returning] = this.returning;
    if (this.waits.length) await Promise.allSettled(this.waits.splice(0));
    else if (!this.runs && (this.wantsKernel || request)) await this.prepare();
    else if (this.runs && request) await this.serve(request, this.runs);
    else if (this.runs && returning) await this.run(returning, this.runs);
    else return false;
    const isDone = this.runs && !this.requests.length && !this.returning.length;
    if (isDone && (request ?? returning) && this.panel.model?.dirty) await save(this.panel);
    return true;
  }

  private async prepare(): Promise<void> {
    const session = this.panel.sessionContext;
    this.show(this.words.starting);
    if (!(await python.start(session))) return this.loseKernel();
    const number = this.kernelNumber;
    const ran = await python.prepare(session, languageOf(this.panel.context.model) ?? "de");
    if (!ran || number !== this.kernelNumber) return python.pause(0.1);

    const runs = (this.runs = new Map(Object.entries(ran)));
    for (const cell of codeCells(this.panel)) {
      // The file does not hold a pending cell's latest output.
      if (recordOf(cell.model).pending || plan.hasTag(cell, "refresh")) runs.delete(cell.model.id);
      if (plan.isCurrent(cell, runs)) this.setAsleep(cell, false);
    }
    if (!this.writer.isOwn) return this.show("");
    this.planReturn(runs);
    // A widget stays empty if another tab has replaced it, or a reload could not fetch it.
    const kept = codeCells(this.panel).filter((cell) => plan.isCurrent(cell, runs));
    const isLost = (cell: CodeCell) => cell.node.querySelector(`${WIDGETS}:not(:has(*))`);
    void python.pause(FETCHING_SECONDS).then(async () => {
      if (this.runs !== runs) return;
      this.runAgain(kept.filter(isLost));
      const files = (await python.hidingFiles(session)).map((f) => fill(this.words.hiding, f));
      say(this.panel, "warning", files.join(" "), this.words.understood);
    });
  }

  private planReturn(runs: plan.Runs): void {
    const cells = codeCells(this.panel);
    const opening = plan.openingCells(cells);
    const isNewlyAsked = (cell: CodeCell) =>
      !cell.model.executionCount && this.requests.some((request) => request.cell === cell);
    this.returning = plan
      .cellsToBringBack(cells, runs)
      .filter((cell) => opening.includes(cell) || !isNewlyAsked(cell));
    if (this.returning.length > opening.length) this.show(this.words.returning);
    this.returning.forEach(({ model }) => record(model, { pending: "automatic" }));
  }

  /** Take one step towards a request. */
  private async serve(request: Request, runs: plan.Runs): Promise<void> {
    const { cell, options, resolve } = request;
    if (!request.before) return this.planRequest(request, runs);
    this.place.hold(cell);
    const earlier = request.before.shift();
    if (earlier) {
      this.show(this.words.catchingUp);
      await this.run(earlier, runs);
      return;
    }
    this.requests.shift();
    if (!this.returning.length) this.show("");
    resolve((await this.run(cell, runs, options)) === "ok");
  }

  private async planRequest(request: Request, runs: plan.Runs): Promise<void> {
    // Python forgets a deleted cell's functions, also if the deletion has been undone.
    this.panel.context.model.deletedCells.forEach((id) => runs.delete(id));
    const choice = this.writer.isOwn ? "own" : await askToRun(this.words);
    if (choice === "all") this.adopt();
    else if (!choice) this.cancelRequests();
    else if (choice === "one" || request.cell.isDisposed) request.before = [];
    else request.before = plan.cellsToRunBefore(request.cell, codeCells(this.panel), runs);
  }

  private async run(cell: CodeCell, runs: plan.Runs, options?: RunOptions): Promise<Outcome> {
    this.returning = this.returning.filter((other) => other !== cell);
    if (cell.isDisposed) return "cut";
    const { model } = cell;
    record(model, { unfinished: undefined });
    this.setAsleep(cell, false);
    if (plan.hasBrokenAnswer(cell, codeCells(this.panel), runs)) {
      model.sharedModel.transact(() => model.clearExecution(), false);
      record(model, { pending: undefined });
      cell.node.dataset.lifelabNote = this.words.brokenAnswer;
      return "failed";
    }
    const source = plan.sourceOf(cell);
    const { deletedCells } = this.panel.context.model;
    const deleted = [...deletedCells];

    this.execution = new Execution(this.panel, cell, options);
    const outcome = await this.execution.done;
    this.execution = null;
    // An emptied cell is not sent, so Python hears with the next one whose functions have to go.
    if (!source.trim()) deletedCells.push(...deleted, model.id);

    const before = runs.get(model.id) ?? "";
    runs.delete(model.id);
    runs.set(model.id, source);
    if (cell.isDisposed) return outcome;
    this.setAsleep(cell, outcome === "cut" && this.runs !== runs);
    if (source !== before) this.renewVerdicts(cell, before);
    if (outcome === "cut" && plan.errorOf(cell)) this.runAgain([cell]); // unless it was to blame
    return outcome;
  }

  /** "Solved" is checked again. Advice on a wrong answer stays to be read, with a note. */
  private renewVerdicts(changed: CodeCell, before: string): void {
    const cells = codeCells(this.panel);
    const isBelow = (cell: CodeCell) => cells.indexOf(cell) > cells.indexOf(changed);
    for (const check of plan.checksOf(changed, before, cells)) {
      if (!this.returning.includes(check)) check.node.dataset.lifelabNote = this.words.outdated;
      if (verdictOf(check.model) !== "right") continue;
      this.runAgain([...plan.answerCells(check, cells).filter(isBelow), check]);
    }
  }

  private cancelRequests(): void {
    for (const { cell, resolve } of this.requests.splice(0)) {
      resolve(false);
      if (cell.isDisposed || cell === this.execution?.cell) continue;
      cell.model.executionState = "idle";
      record(cell.model, { pending: undefined });
    }
  }

  private show(activity: string): void {
    say(this.panel, "activity", activity);
  }

  /** The widgets of a cell that is asleep belong to a kernel that is gone, and are hidden. */
  private setAsleep(cell: CodeCell, asleep: boolean): void {
    cell.toggleClass("lifelab-asleep", asleep);
    cell.node.dataset.lifelabNote = hangs(cell.model) ? this.words.unfinished : "";
  }
}
