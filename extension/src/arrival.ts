/** What is in front when the page has loaded. */

import { ILabShell, type JupyterFrontEndPlugin } from "@jupyterlab/application";
import { INotebookTracker } from "@jupyterlab/notebook";

/** The site's link names a file. JupyterLite takes that out of the address as it starts. */
const linked = new URLSearchParams(location.search).get("path");

export const arrival: JupyterFrontEndPlugin<void> = {
  id: "lifelab:arrival",
  description: "Shows the linked notebook.",
  autoStart: true,
  requires: [INotebookTracker, ILabShell],
  activate(app, tracker: INotebookTracker, shell: ILabShell) {
    void app.restored.then(() => {
      // The last visit's tabs may have been restored over it.
      const panel = tracker.find(({ context }) => context.path === linked);
      if (panel) shell.activateById(panel.id);
    });
  },
};
