/** Gives each of lifelab's notebooks a runner, and tells it of runs, restarts and the stop button. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import type { CodeCell } from "@jupyterlab/cells";
import {
  INotebookCellExecutor,
  type INotebookModel,
  INotebookTracker,
  type NotebookPanel,
  runCell,
} from "@jupyterlab/notebook";

import { beforeOpening, codeCells, type Language, onCourseNotebook } from "../notebook";
import { serialiseSaves } from "../saving";
import { WORDS } from "../words";
import { fingerprint, mark, markOf } from "./marks";
import { Ownership } from "./ownership";
import { Place } from "./place";
import { openingCells, sourceOf } from "./plan";
import { endLeftOverRun, stopPrograms } from "./python";
import { Runner } from "./runner";
import { Status } from "./status";

const opened = new WeakMap<INotebookModel, { panel: NotebookPanel; runner: Runner }>();

export const executor: JupyterFrontEndPlugin<INotebookCellExecutor> = {
  id: "lifelab:executor",
  description: "Runs the cells of lifelab's notebooks through their queue.",
  autoStart: true,
  provides: INotebookCellExecutor,
  activate: () => ({
    runCell(options) {
      const own = opened.get(options.notebook);
      // The cell may be that of a second view of the notebook.
      const cell = own && codeCells(own.panel).find(({ model }) => model === options.cell.model);
      return cell ? own.runner.request(cell, options) : runCell(options);
    },
  }),
};

export const opening: JupyterFrontEndPlugin<void> = {
  id: "lifelab:opening",
  description: "Brings lifelab's notebooks to life when they open and when Python restarts.",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, tracker: INotebookTracker) {
    const runnerOf = (panel: NotebookPanel | null) =>
      panel ? opened.get(panel.context.model)?.runner : undefined;
    onCourseNotebook(tracker, (panel, language) => {
      if (!runnerOf(panel)) open(panel, language);
    });
    tracker.currentChanged.connect((_, panel) => runnerOf(panel)?.refresh());
    app.commands.commandExecuted.connect((_, { id }) => {
      const panel = tracker.currentWidget;
      if (id !== "notebook:interrupt-kernel" || !panel) return;
      const runner = runnerOf(panel);
      if (runner) runner.stop();
      else if (panel.node.querySelector(".lifelab-shell")) void stopPrograms(panel.sessionContext);
    });
  },
};

function open(panel: NotebookPanel, language: Language): void {
  const { model } = panel.context;
  serialiseSaves(panel.context);
  const ownership = new Ownership(panel);
  const status = new Status(panel, WORDS[language]);
  const place = new Place(panel);
  const runner = new Runner(panel, language, ownership, status, place);
  opened.set(model, { panel, runner });
  panel.disposed.connect(() => opened.delete(model));

  const adopt = () => {
    place.restore();
    ownership.adopt();
    runner.reset();
  };
  const begin = () => {
    reviewMarks(codeCells(panel));
    status.offerToRun(ownership.isOwn ? null : adopt);
    if (ownership.isOwn) place.restore();
    runner.reset();
  };
  ownership.adopted.connect(() => status.offerToRun(null));
  ownership.reloaded.connect(begin);
  codeCells(panel).forEach((cell) => status.markAsleep(cell));
  const wasRunning = codeCells(panel).some((cell) => markOf(cell.model).pending);

  const load = async () => {
    for (const step of beforeOpening) await step(panel).catch(console.error);
    if (panel.isDisposed) return;
    begin();
    await panel.sessionContext.initialize();
    followKernel(panel, runner);
    if (wasRunning && ownership.isOwn) await endLeftOverRun(panel.sessionContext);
  };
  runner.waitFor(load());
}

/** Decide which cells count as hanging in a file that has just been opened. */
function reviewMarks(cells: CodeCell[]): void {
  for (const cell of cells) {
    const wasStopped = cell.model.outputs.toJSON().some((out) => out.ename === "KeyboardInterrupt");
    // Nothing works without the first cells, so they get another try.
    if (openingCells(cells).includes(cell)) mark(cell.model, { unfinished: undefined });
    else if (wasStopped && cell.model.executionCount && !markOf(cell.model).unfinished) {
      mark(cell.model, { unfinished: fingerprint(sourceOf(cell)) });
    }
  }
}

function followKernel({ sessionContext: session }: NotebookPanel, runner: Runner): void {
  let id = session.session?.kernel?.id;
  session.statusChanged.connect((_, status) => {
    if (status === "restarting") runner.reset();
    if (status === "autorestarting") runner.reset({ crashed: true });
    if (status === "dead" || status === "terminating") runner.loseKernel();
  });
  session.kernelChanged.connect((_, { newValue: kernel }) => {
    if (!kernel || kernel.id === id) return;
    id = kernel.id;
    runner.reset();
  });
}
