/** A notebook's queue. The kernel gets one cell at a time, so an error or a restart loses none. */

import type { CodeCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { codeCells, type Language } from "../notebook";
import { save } from "../saving";
import { Execution, type Outcome, type RunOptions } from "./execution";
import { hangs, mark, markOf } from "./marks";
import type { Ownership } from "./ownership";
import type { Place } from "./place";
import * as plan from "./plan";
import * as python from "./python";
import type { Status } from "./status";

interface Request {
  cell: CodeCell;
  options: RunOptions;
  resolve: (succeeded: boolean) => void;
  /** The cells that go first, worked out when the request's turn has come. */
  before?: CodeCell[];
}

const RESTORING_SECONDS = 60;

/** ipywidgets tells this in no other way than by its text, which it does not translate. */
function hasLostWidget(cell: CodeCell): boolean {
  return cell.outputArea.node.textContent.includes("Error displaying widget: model not found");
}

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

  constructor(
    private panel: NotebookPanel,
    private language: Language,
    private ownership: Ownership,
    private status: Status,
    private place: Place,
  ) {}

  /** Run a cell for the user, after the cells that it needs. */
  request(cell: CodeCell, options: RunOptions): Promise<boolean> {
    mark(cell.model, { pending: "asked", unchecked: undefined });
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

  /** Forget what has run. An own notebook then comes back. */
  reset({ crashed = false } = {}): void {
    if (crashed) this.execution?.noteCrash();
    this.kernelNumber++;
    this.runs = null;
    this.returning = [];
    this.requests.forEach((request) => delete request.before);
    codeCells(this.panel).forEach((cell) => this.status.markAsleep(cell));
    this.wantsKernel = this.ownership.isOwn;
    if (this.wantsKernel) this.status.show("starting");
    void this.work();
  }

  /** The kernel has ended. The next run starts another. */
  loseKernel(): void {
    this.reset();
    this.wantsKernel = false;
    this.cancelRequests();
  }

  /** Run the cells again that show what changes elsewhere. */
  refresh(): void {
    if (!this.runs || !this.ownership.isOwn || this.working) return;
    this.returning = codeCells(this.panel).filter((cell) => plan.hasTag(cell, "refresh"));
    if (this.returning.length) void this.work();
  }

  /** The stop button has sent its interrupt. Coming back goes on; the user's requests do not. */
  stop(): void {
    this.cancelRequests();
    if (!this.runs) return;
    const session = this.panel.sessionContext;
    this.execution?.noteStop();
    this.status.show("stopping");
    const ended = Promise.resolve(this.execution?.done).then(() => python.stopPrograms(session));
    this.waitFor(python.restartUnless(session, ended));
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    this.status.setBusy(true);
    try {
      await Promise.resolve(); // lets whoever woke the queue finish first
      while (!this.panel.isDisposed && (await this.step()));
    } finally {
      this.cancelRequests(); // none is left, unless a step threw
      this.working = false;
      this.status.setBusy(false);
    }
  }

  /** Do the next thing, and tell whether there was one. */
  private async step(): Promise<boolean> {
    const [request] = this.requests;
    const [returning] = this.returning;
    if (this.waits.length) await Promise.all(this.waits.splice(0));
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
    this.status.show("starting");
    if (!(await python.start(session))) return this.loseKernel();
    const number = this.kernelNumber;
    const state = await python.prepare(session, this.language);
    if (!state || number !== this.kernelNumber) return python.pause(0.1);

    this.runs = new Map(Object.entries(state.ran).map(([id, source]) => [id, { source }]));
    for (const cell of codeCells(this.panel)) {
      // The file does not hold a pending cell's latest output.
      if (markOf(cell.model).pending || plan.hasTag(cell, "refresh")) {
        this.runs.delete(cell.model.id);
      }
      if (plan.isCurrent(cell, this.runs)) this.status.markAwake(cell);
    }
    this.status.warnOf(state.hiding);
    if (!this.ownership.isOwn) return;
    if (this.runs.size) void this.reviveLostWidgets(this.runs);
    this.planReturn(this.runs);
  }

  /** After a reload, ipywidgets may fail to fetch a slow kernel's widgets. Those cells run again. */
  private async reviveLostWidgets(runs: plan.Runs): Promise<void> {
    const kept = new Set(codeCells(this.panel).filter((cell) => plan.isCurrent(cell, runs)));
    for (let second = 0; second < RESTORING_SECONDS; second++) {
      await python.pause(1);
      if (this.runs !== runs || this.panel.isDisposed) return;
      const lost = [...kept].filter((cell) => !cell.isDisposed && hasLostWidget(cell));
      lost.forEach((cell) => kept.delete(cell));
      this.returning.push(...lost.filter((cell) => plan.isCurrent(cell, runs)));
      if (lost.length) void this.work();
    }
  }

  private planReturn(runs: plan.Runs): void {
    const cells = codeCells(this.panel);
    const opening = plan.openingCells(cells);
    const isNewlyAsked = (cell: CodeCell) =>
      !cell.model.executionCount && this.requests.some((request) => request.cell === cell);
    this.returning = plan
      .cellsToBringBack(cells, runs)
      .filter((cell) => opening.includes(cell) || !isNewlyAsked(cell));
    if (!this.returning.length) return;
    if (this.returning.length > opening.length) this.status.show("returning");
    this.returning.forEach(({ model }) => mark(model, { pending: "automatic" }));
    this.waits.push(save(this.panel));
  }

  /** Take one step towards a request. */
  private async serve(request: Request, runs: plan.Runs): Promise<void> {
    const { cell, options, resolve } = request;
    if (!request.before) return this.planRequest(request, runs);
    const earlier = request.before.shift();
    if (earlier) {
      this.status.show("catchingUp");
      this.place.hold(cell);
      await this.run(earlier, runs);
      return;
    }
    this.requests.shift();
    if (!this.returning.length) this.status.show(null);
    resolve((await this.run(cell, runs, options)).end === "ok");
    const hasRunAll = codeCells(this.panel).every((each) => plan.isCurrent(each, runs));
    if (hasRunAll) this.ownership.adopt();
  }

  private async planRequest(request: Request, runs: plan.Runs): Promise<void> {
    const cells = codeCells(this.panel);
    // Python forgets a deleted cell's functions, also if the deletion has been undone.
    this.panel.context.model.deletedCells.forEach((id) => runs.delete(id));
    const before = request.cell.isDisposed ? [] : plan.cellsToRunBefore(request.cell, cells, runs);
    if (this.ownership.isOwn || before.every((cell) => plan.isCurrent(cell, runs))) {
      request.before = before;
      return;
    }
    const choice = await this.status.askToRunEarlier();
    if (choice === "all") {
      this.ownership.adopt();
      this.reset();
    } else if (choice === "one") request.before = [];
    else this.cancelRequests();
  }

  private async run(cell: CodeCell, runs: plan.Runs, options?: RunOptions): Promise<Outcome> {
    this.returning = this.returning.filter((other) => other !== cell);
    if (cell.isDisposed) return { end: "cut" };
    const { model } = cell;
    mark(model, { unfinished: undefined });
    this.status.markAwake(cell);
    if (plan.hasBrokenAnswer(cell, codeCells(this.panel), runs)) {
      model.sharedModel.transact(() => model.clearExecution(), false);
      mark(model, { pending: undefined });
      this.status.note(cell, "brokenAnswer");
      return { end: "failed" };
    }
    const source = plan.sourceOf(cell);
    const { deletedCells } = this.panel.context.model;
    const deleted = [...deletedCells];

    this.execution = new Execution(this.panel, cell, options);
    const outcome = await this.execution.done;
    this.execution = null;
    // An emptied cell is not sent, so Python hears with the next one whose functions have to go.
    if (!source.trim()) deletedCells.push(...deleted, model.id);

    runs.delete(model.id);
    runs.set(model.id, { source, error: outcome.error });
    if (outcome.end !== "cut" || cell.isDisposed) return outcome;
    if (this.runs !== runs) this.status.markAsleep(cell);
    else if (hangs(model)) this.status.note(cell, "unfinished");
    else if (outcome.error) this.returning.unshift(cell); // the stop was meant for something else
    return outcome;
  }

  private cancelRequests(): void {
    for (const { cell, resolve } of this.requests.splice(0)) {
      resolve(false);
      if (cell.isDisposed || cell === this.execution?.cell) continue;
      cell.model.executionState = "idle";
      mark(cell.model, { pending: undefined });
    }
  }
}
