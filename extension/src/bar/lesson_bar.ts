/** The bar above a lesson or a worksheet. */

import type { JupyterFrontEnd } from "@jupyterlab/application";
import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";
import { MenuSvg } from "@jupyterlab/ui-components";
import { CommandRegistry } from "@lumino/commands";
import { Widget } from "@lumino/widgets";

import { ON_SITE } from "../running/python";
import { save } from "../saving";
import { isLocked, toggleLocks } from "./cells/locks";
import { element } from "../dom";
import { button, download, reporting } from "./controls";
import type { Folder } from "./files/folder";
import { chooseAndLoadWork } from "./files/load_work";
import { saveWork } from "./files/save_work";
import { safariWarning } from "./files/storage";
import { isOutdated, startAgain, takeNewVersion, updateOffer } from "./files/updates";
import { shipped } from "./files/versions";
import { exerciseMarks } from "./marks";
import { contentOf, type LessonLink, lessonOf } from "./metadata";
import type { Words } from "./words";

const SAVED_MS = 2000;

export interface Lesson {
  app: JupyterFrontEnd;
  panel: NotebookPanel;
  folder: Folder;
  words: Words;
  /** The shipped notebook that this is a copy of, if there is one. */
  original: INotebookContent | null;
  /** The same, unless the copy was renamed or moved: old copies and hand-ins get no update. */
  latest: INotebookContent | null;
}

export function addLessonBar(lesson: Lesson): void {
  const { panel, folder, words, original, latest } = lesson;
  const { previous, next } = lessonOf(original ?? contentOf(panel));
  const place = [
    ...link(lesson, previous, "‹", words.previous),
    exerciseMarks(panel, words),
    ...link(lesson, next, "›", words.next),
  ];
  const row = element(
    "div",
    { className: "lifelab-lesson-row" },
    element("div", { className: "lifelab-lesson-place" }, ...place),
    element("div", { className: "lifelab-lesson-touch" }, ...touchButtons(lesson)),
    element(
      "div",
      { className: "lifelab-lesson-files" },
      ...fileButtons(lesson),
      moreButton(lesson),
    ),
  );
  const offer = latest ? updateOffer(panel, latest, folder, words) : [];
  const warning = ON_SITE ? safariWarning(words) : [];
  addHeader(panel, element("div", { className: "lifelab-lesson-bar" }, row, ...offer, ...warning));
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

/** The other lesson takes this one's tab, since each open lesson keeps a Python running. */
function link(
  { panel, folder, words }: Lesson,
  to: LessonLink | undefined,
  sign: string,
  label: string,
) {
  if (!to) return [];
  const go = async () => {
    const path = PathExt.join(PathExt.dirname(panel.context.path), to.file);
    if (!(await folder.has(path))) {
      const fresh = await shipped(path);
      if (!fresh) throw new Error(words.missing(to.file));
      await folder.writeNotebook(path, fresh);
    }
    const isSaved = await save(panel);
    await folder.open(path);
    if (isSaved) await folder.close(panel);
  };
  const made = button(sign, go, "lifelab-step");
  made.title = made.ariaLabel = `${label}: ${to.title}`;
  return [made];
}

function touchButtons(lesson: Lesson): HTMLElement[] {
  const { panel, words } = lesson;
  const saveNow = async () => {
    if (!(await save(panel))) return;
    saving.textContent = words.saved;
    setTimeout(() => (saving.textContent = words.save), SAVED_MS);
  };
  const saving = button(words.save, saveNow);
  const run = () => execute(lesson, "notebook:run-cell-and-select-next");
  const stop = () => execute(lesson, "notebook:interrupt-kernel");
  return [
    button(words.run, run, "lifelab-main lifelab-run"),
    button(words.stop, stop, "lifelab-stop"),
    saving,
  ];
}

function fileButtons({ panel, folder, words }: Lesson): HTMLElement[] {
  const text = () => `${JSON.stringify(contentOf(panel), null, 1)}\n`;
  const one = button(words.download, () => download(PathExt.basename(panel.context.path), text()));
  if (!ON_SITE) return [one];
  const all = button(words.saveWork, () => saveWork(folder, words));
  return [one, all, button(words.loadWork, () => chooseAndLoadWork(folder, words))];
}

function moreButton(lesson: Lesson): HTMLElement {
  const more = button(lesson.words.more, () => {
    const commands = new CommandRegistry();
    const menu = new MenuSvg({ commands });
    menu.addClass("lifelab-menu");
    for (const [label, action] of moreActions(lesson)) {
      commands.addCommand(label, { label, execute: () => reporting(label, action) });
      menu.addItem({ command: label });
    }
    const { left, bottom } = more.getBoundingClientRect();
    menu.open(left, bottom);
  });
  more.ariaHasPopup = "menu";
  return more;
}

function moreActions(lesson: Lesson): Map<string, () => unknown> {
  const { panel, folder, words, original, latest } = lesson;
  const actions = new Map<string, () => unknown>();
  actions.set(words.restart, () => execute(lesson, "notebook:restart-kernel"));
  if (original) actions.set(words.startAgain, () => startAgain(panel, original, folder, words));
  if (latest && isOutdated(contentOf(panel), latest)) {
    actions.set(words.takeNew, () => takeNewVersion(panel, latest, folder, words));
  }
  return actions.set(isLocked(panel) ? words.unlock : words.lock, () => toggleLocks(panel));
}

/** JupyterLab's commands act on the notebook that had the focus last, which may be another. */
function execute({ app, panel }: Lesson, command: string): Promise<unknown> {
  if (app.shell.currentWidget !== panel) panel.content.node.focus();
  return app.commands.execute(command);
}
