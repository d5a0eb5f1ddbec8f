/** One run of one cell: its time limit, and the marks that it leaves. */

import type { CodeCell } from "@jupyterlab/cells";
import {
  type INotebookCellExecutor,
  KernelError,
  type NotebookPanel,
  runCell,
} from "@jupyterlab/notebook";

import { save } from "../saving";
import { fingerprint, mark, markOf } from "./marks";
import { sourceOf } from "./plan";
import { ON_SITE, restartUnless } from "./python";

export type RunOptions = INotebookCellExecutor.IRunCellOptions;

const SLOW_SECONDS = 3;
const MAX_SECONDS = ON_SITE ? 45 : 15; // of an automatic run, beyond three times its last one

export interface Outcome {
  /** A run is "cut" by the stop button, the time limit, or the end of its kernel. */
  end: "ok" | "failed" | "cut";
  error?: string;
}

export class Execution {
  readonly done: Promise<Outcome>;
  private stopped = false;
  /** Whether a cut would count against this cell, and not just happen to meet it. */
  private suspect: boolean;

  /** Without the `options` of a user's request, the run is an automatic one. */
  constructor(
    private panel: NotebookPanel,
    readonly cell: CodeCell,
    private options?: RunOptions,
  ) {
    this.suspect = Boolean(options);
    this.done = this.run();
  }

  noteStop(): void {
    this.stopped = true;
  }

  noteCrash(): void {
    this.suspect = true;
  }

  private async run(): Promise<Outcome> {
    const { model, node } = this.cell;
    const unfinished = fingerprint(sourceOf(this.cell));
    const limit = MAX_SECONDS + 3 * (markOf(model).seconds ?? 0);
    const timers = [setTimeout(() => this.noteSlow(unfinished), SLOW_SECONDS * 1000)];
    if (!this.options) timers.push(setTimeout(() => void this.cutOff(), limit * 1000));
    mark(model, { pending: this.options ? "asked" : "automatic" });
    node.style.minHeight = `${node.offsetHeight}px`; // the page stays still while the output is away

    const started = performance.now();
    const outcome = await this.execute();
    const seconds = Math.round((performance.now() - started) / 1000);

    timers.forEach(clearTimeout);
    setTimeout(() => (node.style.minHeight = ""), 300);
    if (outcome.end !== "cut") {
      const slow = seconds >= SLOW_SECONDS ? seconds : undefined;
      mark(model, { pending: undefined, unfinished: undefined, seconds: slow });
    } else if (this.suspect) {
      mark(model, { pending: undefined, unfinished });
    }
    return outcome;
  }

  private async execute(): Promise<Outcome> {
    const options: RunOptions = {
      notebook: this.panel.context.model,
      notebookConfig: this.panel.content.notebookConfig,
      sessionContext: this.panel.sessionContext,
      onCellExecuted: () => undefined,
      onCellExecutionScheduled: () => undefined,
      ...this.options,
      cell: this.cell,
    };
    try {
      return { end: (await runCell(options)) ? "ok" : "cut" };
    } catch (reason) {
      const error = reason instanceof KernelError ? reason.errorName : undefined;
      if (error === undefined) console.warn(reason);
      return { end: this.stopped ? "cut" : "failed", error: error ?? "Error" };
    }
  }

  /** Saved now, since the tab may be closed before an endless loop is stopped. */
  private noteSlow(unfinished: string): void {
    this.suspect = true;
    mark(this.cell.model, { unfinished });
    void save(this.panel);
  }

  private async cutOff(): Promise<void> {
    this.noteStop();
    await this.panel.sessionContext.session?.kernel?.interrupt().catch(console.warn);
    await restartUnless(this.panel.sessionContext, this.done);
  }
}
