/** The bar above a lesson or a worksheet. */

import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { Widget } from "@lumino/widgets";

import { element } from "../dom";
import type { Language } from "../notebook";
import { isLocked, toggleLocks } from "./cells/locks";
import { type Action, button, menuButton } from "./controls";
import type { Folder } from "./files/folder";
import { chooseAndLoad } from "./files/load_work";
import { downloadOne, saveWork } from "./files/save_work";
import { isOutdated, startAgain, takeNewVersion, updateOffer } from "./files/updates";
import { contentOf, WORKSHEET } from "./metadata";
import { navigation } from "./navigation";
import type { Screen } from "./screen";
import { hasStarters } from "./text/versions";
import { exerciseTicks } from "./ticks";
import type { Words } from "./words";

export interface Lesson {
  app: JupyterFrontEnd;
  panel: NotebookPanel;
  folder: Folder;
  screen: Screen;
  language: Language;
  words: Words;
  /** What is shipped for its path. A renamed copy, which may be a hand-in, gets no update. */
  latest: INotebookContent | null;
}

/** What other plugins add to the bar. */
export const barExtras: ((lesson: Lesson) => HTMLElement[])[] = [];

export function addLessonBar(lesson: Lesson): void {
  const { panel, words } = lesson;
  const isWorksheet = WORKSHEET in panel.context.model.metadata;
  const run = () => execute(lesson, "notebook:run-cell-and-select-next");
  const row = element(
    "div",
    { className: "lifelab-lesson-row" },
    element("div", { className: "lifelab-lesson-place" }, ...navigation(lesson)),
    button(words.run, run, "lifelab-main lifelab-run"),
    button(words.stop, () => execute(lesson, "notebook:interrupt-kernel"), "lifelab-stop"),
    exerciseTicks(panel, words),
    ...(isWorksheet ? [button(words.download, () => downloadOne(lesson))] : []),
    ...barExtras.flatMap((extra) => extra(lesson)),
    menuButton(words.more, () => moreActions(lesson)),
  );
  addHeader(
    panel,
    element("div", { className: "lifelab-lesson-bar" }, row, ...updateOffer(lesson)),
  );
}

/** Lumino gives a header only its minimum height, which changes as the bar wraps. */
function addHeader(panel: NotebookPanel, content: HTMLElement): void {
  const header = new Widget({ node: element("div", {}, content) });
  const heights = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (!content.offsetHeight) return; // its tab is in the background
      header.node.style.minHeight = `${content.offsetHeight}px`;
      panel.contentHeader.fit();
    }),
  );
  heights.observe(content);
  header.disposed.connect(() => heights.disconnect());
  panel.contentHeader.addWidget(header);
}

function moreActions(lesson: Lesson): Action[][] {
  const { panel, screen, words, latest } = lesson;
  const here: Action[] = [
    [words.newCell, () => execute(lesson, "notebook:insert-cell-below")],
    [words.restart, () => execute(lesson, "notebook:restart-kernel")],
  ];
  if (latest ?? hasStarters(contentOf(panel)))
    here.push([words.startAgain, () => startAgain(lesson)]);
  if (isOutdated(lesson) && !(WORKSHEET in panel.context.model.metadata)) {
    here.push([words.takeNew, () => takeNewVersion(lesson)]);
  }
  const files: Action[] = [
    [words.download, () => downloadOne(lesson)],
    [words.saveWork, () => saveWork(lesson)],
    [words.loadWork, () => chooseAndLoad(lesson, words.loadWork)],
  ];
  const view: Action[] = [
    [isLocked(panel) ? words.unlock : words.lock, () => toggleLocks(panel)],
    [screen.isFull ? words.calmView : words.fullView, () => screen.toggle()],
  ];
  return [files, here, view];
}

/** JupyterLab's commands act on the notebook that had the focus last, which may be another. */
function execute({ app, panel }: Lesson, command: string): Promise<unknown> {
  if (app.shell.currentWidget !== panel) panel.content.node.focus();
  return app.commands.execute(command);
}
