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

import { dataOf } from "../bar/metadata";
import { beforeOpening, codeCells, languageOf, ON_SITE } from "../notebook";
import { type Writer, writers } from "../saving";
import { errorOf, openingCells, sourceOf } from "./plan";
import { endLeftOverRun, restartUnless, stopPrograms } from "./python";
import { fingerprint, hangs, record, recordOf } from "./record";
import { Runner } from "./runner";

/** The site's link names a file. JupyterLite takes that out of the address as it starts. */
const linked = new URLSearchParams(location.search).get("path");
const opened = new WeakMap<INotebookModel, Runner>();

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
      return cell ? own.request(cell, options) : runCell(options);
    },
  }),
};

export const opening: JupyterFrontEndPlugin<void> = {
  id: "lifelab:opening",
  description: "Brings lifelab's notebooks to life when they open and when Python restarts.",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, tracker: INotebookTracker) {
    const runnerOf = (panel: NotebookPanel | null) => panel && opened.get(panel.context.model);
    tracker.widgetAdded.connect((_, panel) => {
      void panel.context.ready.then(() => {
        const writer = writers.get(panel.context);
        if (writer && languageOf(panel.context.model) && !runnerOf(panel)) open(panel, writer);
      });
    });
    void app.restored.then(() => {
      const panel = tracker.find(({ context }) => context.path === linked);
      if (panel) app.shell.activateById(panel.id); // the last visit's tabs may lie over it
    });
    const refresh = () => runnerOf(tracker.currentWidget)?.refresh();
    tracker.currentChanged.connect(refresh);
    addEventListener("focus", refresh);
    app.serviceManager.contents.fileChanged.connect((_, { newValue }) => {
      if (newValue?.name === "lifelab-progress.json") refresh();
    });
    app.commands.commandExecuted.connect((_, { id }) => {
      const panel = tracker.currentWidget;
      if (id !== "notebook:interrupt-kernel" || !panel) return;
      const runner = runnerOf(panel);
      const session = panel.sessionContext;
      if (runner) runner.stop();
      else if (ON_SITE) void restartUnless(session, stopPrograms(session));
      else if (panel.node.querySelector(".lifelab-shell")) void stopPrograms(session);
    });
  },
};

function open(panel: NotebookPanel, writer: Writer): void {
  const { model } = panel.context;
  const runner = new Runner(panel, writer);
  opened.set(model, runner);
  panel.disposed.connect(() => opened.delete(model));
  panel.addClass("lifelab-notebook");
  codeCells(panel).forEach((cell) => cell.addClass("lifelab-asleep"));
  const wasRunning = codeCells(panel).some((cell) => recordOf(cell.model).pending);
  noteUnfinished(codeCells(panel));

  const load = async () => {
    await writer.sync();
    for (const step of beforeOpening) await step(panel).catch(console.error);
    if (panel.isDisposed) return;
    runner.reset();
    writer.done.connect((_, what) => {
      if (what === "loaded") runner.reset();
      if (what === "merged") runner.review();
    }, panel);
    await panel.sessionContext.initialize();
    followKernel(panel, runner);
    if (wasRunning && writer.isOwn) await endLeftOverRun(panel.sessionContext);
  };
  runner.waitFor(load());
}

/** In a file that has just been opened, a cell may have started or been stopped unrecorded. */
function noteUnfinished(cells: CodeCell[]): void {
  const running = cells.find(({ model }) => recordOf(model).pending && hangs(model));
  const next = running ?? cells.find(({ model }) => recordOf(model).pending === "asked");
  for (const cell of cells) {
    const { model } = cell;
    const isOurs =
      sourceOf(cell) === dataOf(model).starter || model.getMetadata("editable") === false;
    // Nothing works without the course's first cells, and they always end.
    if (isOurs && openingCells(cells).includes(cell)) record(model, { unfinished: undefined });
    else if (cell === next || errorOf(cell) === "KeyboardInterrupt") {
      record(model, { unfinished: recordOf(model).unfinished ?? fingerprint(model) });
    }
    if (hangs(model)) record(model, { pending: undefined });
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
