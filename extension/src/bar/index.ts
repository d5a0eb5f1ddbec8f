/** The lesson bar, and the buttons that edit cells. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { type Cell, CodeCell, MarkdownCell } from "@jupyterlab/cells";
import type { INotebookContent } from "@jupyterlab/nbformat";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { ISettingRegistry } from "@jupyterlab/settingregistry";

import { beforeOpening, languageOf, ON_SITE } from "../notebook";
import { addBelow, eachCell } from "./cells/editing";
import { ignoreSlips, lockOnOpening } from "./cells/locks";
import { ownCodeButtons, rememberSolved } from "./cells/own_code";
import { offerSkeletons } from "./cells/skeletons";
import { downloadButtons, resetButtons } from "./cells/starters";
import { triedLines, variantButtons } from "./cells/variants";
import { reporting } from "./controls";
import { Folder, shipped } from "./files/folder";
import { noteEdits } from "./files/save_work";
import { guardStorage } from "./files/storage";
import { receive, updateOnOpening } from "./files/updates";
import { addLessonBar, type Lesson } from "./lesson_bar";
import { aboutOf, contentOf } from "./metadata";
import { Screen } from "./screen";
import { translations } from "./translations";
import { WORDS } from "./words";

const bar: JupyterFrontEndPlugin<void> = {
  id: "lifelab:bar",
  description: "Adds the lesson bar, the locks, and the buttons that edit cells.",
  autoStart: true,
  requires: [INotebookTracker, ILabShell, ISettingRegistry],
  activate(app, tracker: INotebookTracker, shell: ILabShell, settings: ISettingRegistry) {
    const folder = new Folder(app, tracker);
    const screen = new Screen(app, shell, settings);
    void app.restored.then(() =>
      tracker.widgetAdded.connect((_, panel) => screen.isFull || closeOtherLessons(panel, folder)),
    );
    ignoreSlips(app.commands);
    app.commands.addCommand("lifelab:receive-worksheet", {
      execute: (args) => {
        const { path, notebook } = args as { path: string; notebook: INotebookContent };
        return receive(path, notebook, folder, path.startsWith("ru/") ? WORDS.ru : WORDS.de);
      },
    });
    beforeOpening.push(async (panel) => {
      const language = languageOf(panel.context.model) ?? "de";
      const words = WORDS[language];
      const latest = await shipped(panel.context.path);
      if (panel.isDisposed) return;
      const lesson = { app, panel, folder, screen, language, words, latest };
      await reporting(words.takeNew, () => updateOnOpening(lesson));
      setUp(lesson);
    });
  },
};

function setUp(lesson: Lesson): void {
  const { panel, words } = lesson;
  panel.addClass("lifelab-has-bar");
  lockOnOpening(panel);
  noteEdits(panel);
  offerSkeletons(panel);
  eachCell(panel, (cell) => {
    if (cell instanceof CodeCell) rememberSolved(cell);
    addBelow(cell, buttonsFor(cell, lesson));
  });
  addLessonBar(lesson);
  if (ON_SITE) guardStorage(panel, words);
}

/** Without tabs nobody would close them, and each keeps a Python running. */
function closeOtherLessons(panel: NotebookPanel, folder: Folder): void {
  folder.tracker.forEach((other) => {
    if (other !== panel && aboutOf(contentOf(other)).file) void folder.close(other);
  });
}

function buttonsFor(cell: Cell, { panel, folder, words }: Lesson): HTMLElement[] {
  if (cell instanceof MarkdownCell) return variantButtons(panel, cell, words);
  if (!(cell instanceof CodeCell)) return resetButtons(panel, cell, words);
  return [
    ...ownCodeButtons(panel, cell, folder, words),
    ...downloadButtons(cell, words),
    ...resetButtons(panel, cell, words),
    ...triedLines(panel, cell, words),
  ];
}

export const plugins: JupyterFrontEndPlugin<unknown>[] = [bar, translations];
