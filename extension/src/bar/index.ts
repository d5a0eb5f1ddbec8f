/** The lesson bar, and the buttons that edit cells. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { type Cell, CodeCell } from "@jupyterlab/cells";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { ISettingRegistry } from "@jupyterlab/settingregistry";

import { beforeOpening, languageOf } from "../notebook";
import { ON_SITE } from "../notebook";
import { addBelow, eachCell } from "./cells/editing";
import { ignoreSlips, lockOnOpening } from "./cells/locks";
import { ownCodeButtons, rememberSolved } from "./cells/own_code";
import { offerSkeletons } from "./cells/skeletons";
import { downloadButtons, resetButtons } from "./cells/starters";
import { variantButtons } from "./cells/variants";
import { reporting } from "./controls";
import { Folder } from "./files/folder";
import { noteEdits } from "./files/save_work";
import { askForLastingStorage } from "./files/storage";
import { addStarters, updateUntouched } from "./files/updates";
import { originOf, shipped } from "./files/versions";
import { addLessonBar, type Lesson } from "./lesson_bar";
import { contentOf, lessonOf } from "./metadata";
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
    if (ON_SITE) askForLastingStorage();
    beforeOpening.push(async (panel) => {
      const language = languageOf(panel.context.model) ?? "de";
      const words = WORDS[language];
      const origin = originOf(contentOf(panel));
      const latest = await shipped(panel.context.path);
      const original = latest ?? (origin ? await shipped(origin) : null);
      if (panel.isDisposed) return;
      if (latest) await reporting(words.takeNew, () => updateUntouched(panel, latest, folder));
      setUp({ app, panel, folder, screen, language, words, original, latest });
    });
  },
};

function setUp(lesson: Lesson): void {
  const { panel, words, original } = lesson;
  panel.addClass("lifelab-has-bar");
  if (original) addStarters(panel, original);
  lockOnOpening(panel);
  noteEdits(panel);
  offerSkeletons(panel, words);
  eachCell(panel, (cell) => {
    if (cell instanceof CodeCell) rememberSolved(panel, cell);
    addBelow(cell, buttonsFor(cell, lesson));
  });
  addLessonBar(lesson);
}

/** Without tabs nobody would close them, and each keeps a Python running. */
function closeOtherLessons(panel: NotebookPanel, folder: Folder): void {
  for (const other of folder.openPanels()) {
    const isLesson = other.context.isReady && lessonOf(contentOf(other)).file;
    if (other !== panel && isLesson) void folder.leave(other);
  }
}

function buttonsFor(cell: Cell, { panel, folder, words }: Lesson): HTMLElement[] {
  if (!(cell instanceof CodeCell)) return variantButtons(panel, cell, words);
  return [
    ...ownCodeButtons(panel, cell, folder, words),
    ...downloadButtons(cell, words),
    ...resetButtons(panel, cell, words),
  ];
}

export const plugins: JupyterFrontEndPlugin<unknown>[] = [bar, translations];
