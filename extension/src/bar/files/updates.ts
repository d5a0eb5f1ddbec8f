/** Bringing a lesson or a worksheet up to date, and starting it again. The old copy is kept. */

import { Dialog, Notification, showDialog } from "@jupyterlab/apputils";
import { PathExt } from "@jupyterlab/coreutils";
import type { INotebookContent as Notebook } from "@jupyterlab/nbformat";

import { element } from "../../dom";
import { save } from "../../saving";
import { button } from "../controls";
import type { Lesson } from "../lesson_bar";
import {
  aboutOf,
  contentOf,
  dataKey,
  KEPT,
  listOf,
  type NotebookData,
  WORKSHEET,
} from "../metadata";
import {
  blank,
  isSame,
  isUntouched,
  nameIn,
  versionOf,
  withName,
  withTexts,
  withWork,
} from "../text/versions";
import { fill, type Words } from "../words";
import { type Folder, signedLike } from "./folder";

const TOLD_MS = 20_000;

/** Before anything runs. Only a lesson that the pupil has worked on waits for `updateOffer`. */
export async function updateOnOpening(lesson: Lesson): Promise<void> {
  const { panel, folder, words, latest } = lesson;
  const [copy, { path }] = [contentOf(panel), panel.context];
  if (!latest || !panel.context.contentsModel?.writable) return;
  if (isSame(blank(copy), blank(latest))) return note(lesson, { version: versionOf(latest) });
  if (!isOutdated(lesson) || isDeclined(copy, latest)) return;
  if (!(WORKSHEET in copy.metadata) && !isUntouched(copy, null)) return;
  await keepUnlessUntouched(path, copy, folder, words);
  await folder.writeNotebook(path, signedLike(copy, path, withWork(latest, copy)));
  await panel.context.revert();
}

export function isOutdated({ panel, latest }: Lesson): boolean {
  return latest !== null && versionOf(latest) !== aboutOf(contentOf(panel)).version;
}

function isDeclined(copy: Notebook, fresh: Notebook): boolean {
  return listOf(aboutOf(copy).declined).includes(versionOf(fresh));
}

export function updateOffer(lesson: Lesson): HTMLElement[] {
  const { panel, words, latest } = lesson;
  if (!latest || !isOutdated(lesson) || isDeclined(contentOf(panel), latest)) return [];
  const decline = () => {
    note(lesson, { declined: [versionOf(latest)] });
    offer.remove();
    return save(panel);
  };
  const take = button(words.takeNew, () => takeNewVersion(lesson), "lifelab-main");
  const offer = element(
    "div",
    { className: "lifelab-notice" },
    element("span", {}, words.newVersion),
  );
  offer.append(take, button(words.keepOld, decline));
  return [offer];
}

export async function takeNewVersion({ panel, folder, words, latest }: Lesson): Promise<void> {
  await save(panel);
  const [copy, { path }] = [contentOf(panel), panel.context];
  await keepUnlessUntouched(path, copy, folder, words);
  await folder.replace(path, signedLike(copy, path, withWork(latest ?? copy, copy)));
}

async function keepUnlessUntouched(path: string, copy: Notebook, folder: Folder, words: Words) {
  if (isUntouched(copy, null)) return;
  const old = PathExt.basename(await folder.keep(path, copy, words), ".ipynb");
  Notification.info(fill(words.updated, old), { autoClose: TOLD_MS });
}

/** Where the pupil has this worksheet already, or else a free path like the wanted one. */
export async function placeFor(wanted: string, sheet: Notebook, folder: Folder): Promise<string> {
  const { assignment } = aboutOf(sheet);
  const files = await folder.list(PathExt.dirname(wanted));
  const others = assignment ? files.filter(({ type }) => type === "notebook") : [];
  for (const path of [wanted, ...others.map((file) => file.path)]) {
    const copy = await folder.notebook(path);
    const isWorksheet = copy && WORKSHEET in copy.metadata && !(KEPT in copy.metadata);
    if (isWorksheet && aboutOf(copy).assignment === assignment) return path;
  }
  return folder.freeName((n) => (n > 1 ? wanted.replace(/(\.\w*)?$/, `-${n}$&`) : wanted));
}

/** A worksheet from a link or a file is stored, or updates the pupil's copy. It runs after a click. */
export async function receive(wanted: string, sheet: Notebook, folder: Folder, words: Words) {
  const path = await placeFor(wanted, sheet, folder);
  const copy = await folder.notebook(path);
  if (!copy) await folder.writeNotebook(path, withWork(sheet, sheet));
  else if (!isSame(blank(copy), blank(sheet)) && !isDeclined(copy, sheet)) {
    const updated = withWork(sheet, copy);
    // Last week's link must not undo the correction.
    const { version = versionOf(blank(copy)), declined } = aboutOf(copy);
    aboutOf(updated).declined = [...listOf(declined), version];
    await keepUnlessUntouched(path, copy, folder, words);
    await folder.replace(path, updated);
  }
  await folder.open(path);
}

export async function startAgain({ panel, folder, words, latest }: Lesson): Promise<void> {
  const { path } = panel.context;
  const { button: chosen } = await showDialog({
    title: words.startAgain,
    body: fill(words.staysAs, PathExt.basename(await folder.nameForOld(path, words))),
    buttons: [Dialog.cancelButton(), Dialog.okButton({ label: words.startAgain })],
  });
  if (!chosen.accept) return;
  await save(panel);
  const copy = contentOf(panel);
  // A worksheet that came by a link may be newer than the shipped one.
  const fresh = latest && !(WORKSHEET in copy.metadata) ? latest : blank(copy);
  const named = withTexts(fresh, (source) => withName(source, nameIn(copy) ?? ""));
  await folder.keep(path, copy, words);
  await folder.replace(path, signedLike(copy, path, named));
}

function note({ panel }: Lesson, data: NotebookData): void {
  const copy = contentOf(panel);
  panel.context.model.setMetadata(dataKey(copy), { ...aboutOf(copy), ...data });
}
