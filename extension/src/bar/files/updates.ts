/** Bringing a copy of a lesson up to date, and starting it again. No work is overwritten. */

import { Dialog, showDialog } from "@jupyterlab/apputils";
import { PathExt } from "@jupyterlab/coreutils";
import { type INotebookContent, isCode } from "@jupyterlab/nbformat";
import type { NotebookPanel } from "@jupyterlab/notebook";

import { isOwn, SIGNATURE, signatureOf } from "../../trust";
import { save } from "../../saving";
import { element } from "../../dom";
import { button } from "../controls";
import { addData, contentOf, dataOf, EDITED, lessonOf, sourceOf, storedDataOf } from "../metadata";
import { isBlank } from "../text/attempts";
import type { Words } from "../words";
import type { Folder } from "./folder";
import { isUntouched } from "./versions";

export function isOutdated(copy: INotebookContent, original: INotebookContent): boolean {
  const { version } = lessonOf(original);
  return "lifelab" in copy.metadata && version !== undefined && version !== lessonOf(copy).version;
}

export async function updateUntouched(
  panel: NotebookPanel,
  original: INotebookContent,
  folder: Folder,
): Promise<void> {
  const copy = contentOf(panel);
  if (!isOutdated(copy, original) || !isUntouched(copy)) return;
  if (!panel.context.contentsModel?.writable) return;
  await folder.writeNotebook(panel.context.path, original);
  await panel.context.revert();
}

/** Answer cells that were built without their starter get the shipped one. */
export function addStarters(panel: NotebookPanel, original: INotebookContent): void {
  const { model } = panel.context;
  const wasDirty = model.dirty;
  for (const cell of model.cells) {
    const { exercise, role, starter } = dataOf(cell);
    if (role !== "answer" || starter !== undefined) continue;
    const twin = exerciseCell(original, exercise, role);
    if (twin) addData(cell, { starter: sourceOf(twin) });
  }
  model.dirty = wasDirty;
}

/** The line that offers the new version of a changed copy, unless the pupil has declined it. */
export function updateOffer(
  panel: NotebookPanel,
  original: INotebookContent,
  folder: Folder,
  words: Words,
): HTMLElement[] {
  const copy = contentOf(panel);
  const declined = lessonOf(original).version;
  if (!isOutdated(copy, original) || lessonOf(copy).declined === declined) return [];
  const decline = () => {
    panel.context.model.setMetadata("lifelab", { ...lessonOf(contentOf(panel)), declined });
    offer.remove();
    return save(panel);
  };
  const take = () => takeNewVersion(panel, original, folder, words);
  const buttons = [button(words.takeNew, take, "lifelab-main"), button(words.keepOld, decline)];
  const offer = element(
    "div",
    { className: "lifelab-notice" },
    element("span", {}, words.newVersion),
    ...buttons,
  );
  return [offer];
}

export async function takeNewVersion(
  panel: NotebookPanel,
  original: INotebookContent,
  folder: Folder,
  words: Words,
): Promise<void> {
  const { path } = panel.context;
  await save(panel);
  const copy = contentOf(panel);
  const merged = withAnswers(original, copy);
  const stored = await folder.contents.get(path, { content: true });
  if (isOwn(path, stored.content as INotebookContent)) {
    merged.metadata[SIGNATURE] = signatureOf(path, merged);
  }
  await folder.keep(path, copy, words);
  await folder.replace(path, merged);
}

export async function startAgain(
  panel: NotebookPanel,
  original: INotebookContent,
  folder: Folder,
  words: Words,
): Promise<void> {
  const { path } = panel.context;
  const { button: chosen } = await showDialog({
    title: words.startAgain,
    body: words.staysAs(PathExt.basename(await folder.nameForOld(path, words))),
    buttons: [Dialog.cancelButton(), Dialog.okButton({ label: words.startAgain })],
  });
  if (!chosen.accept) return;
  await folder.keep(path, contentOf(panel), words);
  await folder.replace(path, original);
}

/** The new version, with the answers and checks of the exercises that the pupil has worked on. */
function withAnswers(original: INotebookContent, copy: INotebookContent): INotebookContent {
  const isAnswered = (exercise?: string) => {
    const role = exerciseCell(original, exercise, "answer") ? "answer" : "check";
    const [own, fresh] = [copy, original].map((one) => exerciseCell(one, exercise, role));
    if (!own || !fresh) return false;
    return !isBlank(sourceOf(own), storedDataOf(own).starter ?? sourceOf(fresh));
  };
  const cells = original.cells.map((cell) => {
    const data = storedDataOf(cell);
    const own =
      isCode(cell) && isAnswered(data.exercise) && exerciseCell(copy, data.exercise, data.role);
    if (!own) return cell;
    const lifelab = { ...storedDataOf(own), ...data };
    return {
      ...own,
      id: cell.id,
      metadata: { ...own.metadata, ...cell.metadata, lifelab },
    };
  });
  const metadata = { ...original.metadata, [EDITED]: copy.metadata[EDITED] };
  return { ...original, cells, metadata };
}

function exerciseCell({ cells }: INotebookContent, exercise?: string, role?: string) {
  return cells.find((cell) => {
    const data = storedDataOf(cell);
    return exercise !== undefined && data.exercise === exercise && data.role === role;
  });
}
