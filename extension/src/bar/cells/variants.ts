/** "Probier mal": the two buttons below a variant's diff. */

import type { Cell } from "@jupyterlab/cells";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { codeCells } from "../../notebook";
import { element } from "../../dom";
import { button } from "../controls";
import { dataOf } from "../metadata";
import { withLines } from "../text/variant_lines";
import type { Words } from "../words";
import { edit, runAndShow } from "./editing";

export function variantButtons(panel: NotebookPanel, card: Cell, words: Words): HTMLElement[] {
  const { cell: name, changes } = dataOf(card.model);
  if (!name || !changes) return [];
  const target = () => codeCells(panel).find((cell) => dataOf(cell.model).name === name);
  const source = () => target()?.model.sharedModel.getSource() ?? "";
  const changed = (side: "variant" | "old") => {
    const cell = target();
    return cell ? withLines(source(), dataOf(cell.model).starter ?? "", changes, side) : null;
  };
  const note = element("span", { className: "lifelab-button-note", role: "status" });
  const apply = async (side: "variant" | "old") => {
    const [cell, text] = [target(), changed(side)];
    note.textContent = text === null ? words.lineIsGone : "";
    if (!cell || text === null) return;
    edit(panel, cell, text);
    await runAndShow(panel, cell);
  };
  const tryIt = button(words.tryVariant, () => apply("variant"), "lifelab-main");
  const showState = () => (tryIt.ariaPressed = String(changed("variant") === source()));
  showState();
  target()?.model.sharedModel.changed.connect((_, change) => {
    if (change.sourceChange) showState();
  }, card);
  return [tryIt, button(words.undoVariant, () => apply("old")), note];
}
