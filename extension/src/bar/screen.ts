/** The calm screen, on which a lesson has only its bar, and the way to the full JupyterLab. */

import type { ILabShell, JupyterFrontEnd } from "@jupyterlab/application";
import { NotebookPanel } from "@jupyterlab/notebook";
import type { ISettingRegistry } from "@jupyterlab/settingregistry";

import { languageOf } from "../notebook";

const SHELL = "@jupyterlab/application-extension:shell";
/** JupyterLab's settings, with their values for the full view. `lab_settings.py` has the calm ones. */
const FULL = [
  [SHELL, "startMode", "multiple"],
  [SHELL, "dockPanelPadding", true],
  ["@jupyterlab/statusbar-extension:plugin", "visible", true],
] as const;
const CALM = "lifelab-calm"; // `screen.css` hides what no setting hides
const REOPENING_MS = 1500;

export class Screen {
  constructor(
    app: JupyterFrontEnd,
    private readonly shell: ILabShell,
    private readonly settings: ISettingRegistry,
  ) {
    const follow = () => void this.follow();
    shell.currentChanged.connect(follow);
    shell.modeChanged.connect(follow);
    void app.restored.then(follow);
  }

  get isFull(): boolean {
    return this.shell.mode === "multiple-document";
  }

  /** Choose the other view, for this and all later visits. */
  async toggle(): Promise<void> {
    const toFull = !this.isFull;
    for (const [plugin, key, value] of FULL) {
      const settings = await this.settings.load(plugin);
      await (toFull ? settings.set(key, value) : settings.remove(key));
    }
    this.shell.mode = toFull ? "multiple-document" : "single-document";
  }

  /** Only what has a bar is shown calmly. Anything else needs the menus and the file list. */
  private async follow(): Promise<void> {
    const front = this.shell.currentWidget;
    if (front instanceof NotebookPanel) await front.context.ready;
    // A launcher shows for a moment while a lesson is opened anew.
    else if (!front || front.id.startsWith("launcher-")) {
      await new Promise((resolve) => setTimeout(resolve, REOPENING_MS));
    }
    if (front !== this.shell.currentWidget) return;
    const hasBar = front instanceof NotebookPanel && languageOf(front.context.model) !== null;
    this.show(hasBar && !this.isFull);
  }

  private show(isCalm: boolean): void {
    const { shell } = this;
    const wasCalm = shell.hasClass(CALM);
    shell.toggleClass(CALM, isCalm);
    for (const side of ["left", "right"] as const) {
      if (shell.isSideTabBarVisible(side) === isCalm) shell.toggleSideTabBarVisibility(side);
    }
    if (isCalm) {
      shell.collapseLeft();
      shell.collapseRight();
    } else if (wasCalm) shell.expandLeft();
    shell.fit();
    shell.currentWidget?.fit();
  }
}
