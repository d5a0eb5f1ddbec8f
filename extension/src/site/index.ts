/** The app's part of the site: the pupil's name in the bar, and a worksheet that has arrived. */

import type { JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";

import { button, reporting } from "../bar/controls";
import { barExtras } from "../bar/lesson_bar";
import { save } from "../saving";
import { handOn, type Pupil } from "./pupils";
import { takeWorksheet } from "./worksheet";

const HAND_ON = { de: "Gerät weitergeben", ru: "Передать устройство" };
const PATIENCE_MS = 3000; // a notebook that cannot be read never gets ready

export const site: JupyterFrontEndPlugin<void> = {
  id: "lifelab:site",
  description: "Shows who is working, and opens a worksheet from a link or a file.",
  autoStart: true,
  requires: [INotebookTracker],
  activate(app, tracker: INotebookTracker) {
    const pupil = window.lifelabPupil;
    const uncover = async () => {
      await Promise.all([pupil, app.restored]);
      const panel = tracker.currentWidget;
      // While the question was open, the notebook could not take the focus.
      if (panel && !app.shell.currentWidget) app.shell.activateById(panel.id);
      await Promise.race([
        panel?.context.ready,
        new Promise((done) => setTimeout(done, PATIENCE_MS)),
      ]);
      document.getElementById("lifelab-loading")?.remove();
    };
    const uncovered = uncover();
    if (!pupil) return;
    void pupil.then(({ name }) => PageConfig.setOption("lifelabPupil", name));
    barExtras.push(() => [pupilButton(pupil, tracker)]);
    void uncovered.then(() => {
      const sheet = takeWorksheet();
      if (!sheet) return;
      const args = { path: `${sheet.language}/${sheet.name}`, notebook: sheet.notebook };
      return reporting(sheet.name, () => app.commands.execute("lifelab:receive-worksheet", args));
    });
  },
};

function pupilButton(pupil: Promise<Pupil>, tracker: INotebookTracker): HTMLElement {
  const label = HAND_ON[document.documentElement.lang.startsWith("ru") ? "ru" : "de"];
  const leave = async () => {
    const changed = tracker.filter(({ context }) => context.model.dirty);
    if ((await Promise.all(changed.map(save))).every(Boolean)) handOn();
  };
  const made = button("", leave, "lifelab-pupil");
  void pupil.then(({ name }) => {
    made.textContent = `⇄ ${name}`;
    made.title = made.ariaLabel = `${name}: ${label}`;
  });
  return made;
}
