/** Prose, tasks and checks cannot be opened or deleted, unless a teacher unlocks them. */

import { type Cell, MarkdownCell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";
import type { CommandRegistry } from "@lumino/commands";

import { BUILT_ID, dataOf } from "../metadata";
import { eachCell } from "./editing";

const UNLOCKED = "lifelab-unlocked";
/** Typed beside a cell rather than in it, these make text of its code, or merge or move it. */
const SLIPS = ["M", "R", "Shift M", "Ctrl Backspace", "Ctrl Shift ArrowUp", "Ctrl Shift ArrowDown"];

export function ignoreSlips(commands: CommandRegistry): void {
  const command = "lifelab:ignore";
  const notebook = ".jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite)";
  const selector = `.lifelab-has-bar:not(.${UNLOCKED}) ${notebook} :focus`;
  commands.addCommand(command, { execute: () => undefined });
  for (const key of SLIPS) commands.addKeyBinding({ command, keys: [key], selector });
}

/** Also locks copies that were built without locks, and those that a teacher has edited. */
export function lockOnOpening(panel: NotebookPanel): void {
  eachCell(panel, (cell) => {
    const { model } = panel.context;
    const wasDirty = model.dirty; // merely looking at a hand-in must not change its file
    setLock(cell, isLocked(panel));
    model.dirty = wasDirty;
  });
}

export function isLocked(panel: NotebookPanel): boolean {
  return !panel.hasClass(UNLOCKED);
}

export function toggleLocks(panel: NotebookPanel): void {
  panel.toggleClass(UNLOCKED);
  for (const cell of panel.content.widgets) setLock(cell, isLocked(panel));
}

function setLock(cell: Cell, locked: boolean): void {
  const { model } = cell;
  if (!BUILT_ID.test(model.id)) return;
  model.setMetadata("deletable", !locked);
  const isOurs = cell instanceof MarkdownCell || dataOf(model).role === "check";
  if (isOurs || model.getMetadata("editable") !== undefined) model.setMetadata("editable", !locked);
  if (cell instanceof MarkdownCell && locked) cell.showEditorForReadOnly = false;
}
