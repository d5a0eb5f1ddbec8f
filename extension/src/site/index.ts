/** The app's part of the site: the pupil's name in the bar, and a worksheet that has arrived. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";

import { button, reporting } from "../bar/controls";
import { barExtras } from "../bar/lesson_bar";
import { ON_SITE } from "../notebook";
import { pause } from "../running/python";
import { save } from "../saving";
import { handOn, type Pupil } from "./pupils";
import { takeWorksheet } from "./worksheet";

const HAND_ON = { de: "Gerät weitergeben", ru: "Передать устройство" };
const RECEIVE = "lifelab:receive-worksheet";
const PATIENCE_SECONDS = 3; // a notebook that cannot be read never gets ready

export const site: JupyterFrontEndPlugin<void> = {
  id: "lifelab:site",
  description: "Shows who is working, and opens a worksheet from a link or a file.",
  autoStart: true,
  requires: [INotebookTracker, ILabShell],
  activate(app, tracker: INotebookTracker, shell: ILabShell) {
    if (!ON_SITE) return;
    const pupil = window.lifelabPupil;
    if (pupil) barExtras.push(() => [pupilButton(pupil, tracker)]);
    // JupyterLite takes the notebook out of the address, and a reload would lose it.
    const keepInAddress = () => {
      const address = new URL(location.href);
      if (shell.currentPath) address.searchParams.set("path", shell.currentPath);
      history.replaceState(history.state, "", address);
    };
    shell.currentPathChanged.connect(keepInAddress);

    void Promise.all([pupil, app.restored]).then(async ([working]) => {
      PageConfig.setOption("lifelabPupil", working?.name ?? "");
      const sheet = pupil && takeWorksheet();
      if (sheet) await reporting(sheet.path, () => app.commands.execute(RECEIVE, sheet));
      // While the question was open, the notebook could not take the focus.
      const panel = tracker.currentWidget;
      if (panel && !shell.currentWidget) shell.activateById(panel.id);
      await Promise.race([panel?.context.ready, pause(PATIENCE_SECONDS)]);
      keepInAddress();
      document.getElementById("lifelab-loading")?.remove();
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
