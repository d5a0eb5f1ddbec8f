/** One run of one cell: its time limit, and the record that it leaves. */

import type { CodeCell } from "@jupyterlab/cells";
import { type INotebookCellExecutor, type NotebookPanel, runCell } from "@jupyterlab/notebook";

import { ON_SITE } from "../notebook";
import { restartUnless } from "./python";
import { fingerprint, record, recordOf } from "./record";

export type RunOptions = INotebookCellExecutor.IRunCellOptions;
/** A run is "cut" by the stop button, the time limit, or the end of its kernel. */
export type Outcome = "ok" | "failed" | "cut";

const SLOW_SECONDS = 3;
const MAX_SECONDS = ON_SITE ? 45 : 15; // of an automatic run, beyond three times its last one

export class Execution {
  readonly done: Promise<Outcome>;
  wasStopped = false;
  hasCrashed = false;

  /** Without the `options` of a user's request, the run is an automatic one. */
  constructor(
    private panel: NotebookPanel,
    readonly cell: CodeCell,
    private options?: RunOptions,
  ) {
    this.done = this.run();
  }

  private async run(): Promise<Outcome> {
    const { model, node } = this.cell;
    const limit = MAX_SECONDS + 3 * (recordOf(model).seconds ?? 0);
    const timer = this.options ? 0 : setTimeout(() => void this.cutOff(), limit * 1000);
    // From the start, since the page may be closed on an endless loop at any moment.
    record(model, {
      pending: this.options ? "asked" : "automatic",
      unfinished: fingerprint(model),
    });
    node.style.minHeight = `${node.offsetHeight}px`; // the page stays still while the output is away

    const started = performance.now();
    const outcome = await this.execute();
    const seconds = Math.round((performance.now() - started) / 1000);

    clearTimeout(timer);
    setTimeout(() => (node.style.minHeight = ""), 300);
    const slow = seconds >= SLOW_SECONDS ? seconds : undefined;
    if (outcome !== "cut")
      record(model, { pending: undefined, unfinished: undefined, seconds: slow });
    else if (this.options || slow || this.hasCrashed) record(model, { pending: undefined });
    else record(model, { unfinished: undefined }); // the cut only happened to meet this cell
    return outcome;
  }

  private execute(): Promise<Outcome> {
    return runCell({
      notebook: this.panel.context.model,
      notebookConfig: this.panel.content.notebookConfig,
      sessionContext: this.panel.sessionContext,
      onCellExecuted: () => undefined,
      onCellExecutionScheduled: () => undefined,
      ...this.options,
      cell: this.cell,
    }).then(
      (ran) => (ran ? "ok" : "cut"),
      () => (this.wasStopped ? "cut" : "failed"),
    );
  }

  private async cutOff(): Promise<void> {
    this.wasStopped = true;
    await this.panel.sessionContext.session?.kernel?.interrupt().catch(console.warn);
    await restartUnless(this.panel.sessionContext, this.done);
  }
}
