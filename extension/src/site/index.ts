/** The app's part of the site: opening what the visitor came for, and the pupil's name in the bar. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig, PathExt } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";
import { ILatexTypesetter } from "@jupyterlab/rendermime";

import { button, reporting } from "../bar/controls";
import { barExtras } from "../bar/lesson_bar";
import { ON_SITE } from "../notebook";
import { pause } from "../running/python";
import { save } from "../saving";
import { show } from "./problems";
import { handOn, type Pupil } from "./pupils";
import { takeWorksheet } from "./worksheet";

const HAND_ON = { de: "Gerät weitergeben", ru: "Передать устройство" };
const RECEIVE = "lifelab:receive-worksheet";
const PATIENCE_SECONDS = 3; // a notebook that cannot be read never gets ready

export const site: JupyterFrontEndPlugin<void> = {
  id: "lifelab:site",
  description: "Opens what the visitor came for, and shows who is working.",
  autoStart: true,
  requires: [INotebookTracker, ILabShell],
  optional: [ILatexTypesetter],
  activate(app, tracker: INotebookTracker, shell: ILabShell, math: ILatexTypesetter | null) {
    if (!ON_SITE) return;
    const pupil = window.lifelabPupil;
    if (pupil) barExtras.push(() => [pupilButton(pupil, tracker)]);
    if (math) loadOnlyForFormulas(math);
    const address = new URL(location.href);
    const path = address.searchParams.get("path");
    const open = () =>
      path && app.commands.execute("docmanager:open", { path }).catch(() => show("missing"));

    void Promise.all([pupil, app.started.then(open), app.restored]).then(async ([working]) => {
      PageConfig.setOption("lifelabPupil", working?.name ?? "");
      shell.currentPathChanged.connect((_, { newValue }) => {
        address.searchParams.set("path", newValue); // for a reload
        if (newValue) history.replaceState(null, "", address);
      });
      const sheet = pupil && takeWorksheet();
      if (sheet) await reporting(sheet.path, () => app.commands.execute(RECEIVE, sheet));
      else await open(); // once more, since it could not take the focus while the question was open
      await Promise.race([tracker.currentWidget?.context.ready, pause(PATIENCE_SECONDS)]);
      document.getElementById("lifelab-loading")?.remove();
      const folder = { path: PathExt.dirname(shell.currentPath ?? ""), dontShowBrowser: true };
      await app.commands.execute("filebrowser:go-to-path", folder);
    });
  },
};

/** MathJax would delay the first board, and no lesson needs it. */
function loadOnlyForFormulas(math: ILatexTypesetter): void {
  const typeset = math.typeset.bind(math);
  math.typeset = (node) => void (/\$|\\[([]|\\begin/.test(node.textContent) && typeset(node));
}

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
