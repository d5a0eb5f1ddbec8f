/** Buttons, and handing a file to the user. */

import { showErrorMessage } from "@jupyterlab/apputils";

import { element } from "../dom";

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
    await showErrorMessage(title, error instanceof Error ? error.message : String(error));
  }
}

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
