/** Buttons, menus, and handing a file to the user. */

import { showErrorMessage } from "@jupyterlab/apputils";
import { MenuSvg } from "@jupyterlab/ui-components";
import { CommandRegistry } from "@lumino/commands";

import { element } from "../dom";
import { reasonOf } from "../words";

export type Action = [label: string, action: () => unknown];

/** A button that takes a double click as one, and leaves the focus in the notebook. */
export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  const made = element("button", { className: `lifelab-action ${className}` }, label);
  made.onmousedown = (event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  // JupyterLab would take Enter for "edit this cell".
  made.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      made.click();
    }
  };
  made.onclick = () => {
    ignoreSecondClick();
    void reporting(made.title || label, action);
  };
  return made;
}

/** A button that opens a menu, with a line between its groups of entries. */
export function menuButton(
  label: string,
  groups: () => Action[][] | Promise<Action[][]>,
  className = "",
): HTMLButtonElement {
  const open = async () => {
    const commands = new CommandRegistry();
    const menu = new MenuSvg({ commands });
    menu.addClass("lifelab-menu");
    for (const group of await groups()) {
      for (const [label, action] of group) {
        const command = String(menu.items.length);
        commands.addCommand(command, { label, execute: () => reporting(label, action) });
        menu.addItem({ command });
      }
      menu.addItem({ type: "separator" });
    }
    const { left, bottom } = made.getBoundingClientRect();
    menu.open(left, bottom);
  };
  const made = button(label, open, className);
  made.ariaHasPopup = "menu";
  return made;
}

/** The page may scroll after a first click, so the second of a double click could hit anything. */
export function ignoreSecondClick(): void {
  const ended = new AbortController();
  const options = { capture: true, signal: ended.signal };
  const ignore = (event: MouseEvent) => {
    if (event.detail < 2) return ended.abort(); // a new click has begun
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click", "dblclick"] as const) {
    window.addEventListener(type, ignore, options);
  }
}

/** Show a failure in a dialog: a pupil never sees the browser's console. */
export async function reporting(title: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    await showErrorMessage(title, reasonOf(error));
  }
}

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
