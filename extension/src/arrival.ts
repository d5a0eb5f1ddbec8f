/** What is in front when the page has loaded. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { INotebookTracker } from "@jupyterlab/notebook";

const TABLET = "(max-width: 1200px) and (pointer: coarse)";
const SHOW_FILE = "docmanager:show-in-file-browser";
/** The site's link names a file. JupyterLite takes that out of the address as it starts. */
const linked = new URLSearchParams(location.search).get("path");

export const arrival: JupyterFrontEndPlugin<void> = {
  id: "lifelab:arrival",
  description: "Shows the linked notebook, and on a tablet gives it the whole width.",
  autoStart: true,
  requires: [INotebookTracker, ILabShell],
  activate(app, tracker: INotebookTracker, shell: ILabShell) {
    const makeRoom = () => {
      if (matchMedia(TABLET).matches) shell.collapseLeft();
    };
    void app.restored.then(() => {
      makeRoom();
      // The last visit's tabs may have been restored over it.
      const panel = tracker.find(({ context }) => context.path === linked);
      if (panel) shell.activateById(panel.id);
    });
    if (!linked) return;
    // JupyterLite opens the file list once more, to show the linked file in it.
    app.commands.commandExecuted.connect(function once(commands, { id, result }) {
      if (id !== SHOW_FILE) return;
      commands.commandExecuted.disconnect(once);
      void result.finally(makeRoom);
    });
  },
};
