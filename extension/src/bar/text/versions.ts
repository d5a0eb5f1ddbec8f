/** What a notebook was given as, what a pupil made of it, and taking that into a new version. */

import type { ICell, INotebookContent as Notebook } from "@jupyterlab/nbformat";
import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

import { aboutOf, BUILT_ID, dataKey, EDITED, listOf, sourceOf, storedDataOf } from "../metadata";

const NAME_LINE = /^my_name *=(.*)$/m;
const NO_WORK = { replaced: undefined, before: undefined, solved: undefined };

/** Of the cells' text alone, since opening a lesson runs and saves it. Stored work carries it. */
export function versionOf({ cells }: Notebook): string {
  const sources = cells.map(sourceOf).filter((source) => source.trim());
  return bytesToHex(sha256(sources.join("\0"))).slice(0, 16);
}

/** Whether two notebooks have the same text and code. */
export function isSame(one: Notebook, other: Notebook): boolean {
  return versionOf(one) === versionOf(other);
}

/** Whether a copy holds no work, not even some that could be taken back. */
export function isUntouched(copy: Notebook, original: Notebook | null): boolean {
  if (copy.cells.some((cell) => storedDataOf(cell).replaced)) return false;
  return versionOf(copy) === aboutOf(copy).version || (original !== null && isSame(copy, original));
}

/** Whether a worksheet is as the teacher gave it. */
export function isBlankSheet(sheet: Notebook): boolean {
  return hasStarters(sheet) && isSame(sheet, blank(sheet));
}

/** A worksheet of format 1 does not tell what its answer cells began with. */
export function hasStarters(sheet: Notebook): boolean {
  const data = blank(sheet).cells.map(storedDataOf);
  return data.every(({ role, starter }) => role !== "answer" || starter !== undefined);
}

/** The notebook as it was given, as far as its own cells tell. */
export function blank(copy: Notebook): Notebook {
  const cells = copy.cells
    .filter((cell) => !isAdded(cell))
    .map((cell): ICell => {
      const lifelab = { ...storedDataOf(cell), ...NO_WORK };
      const unrun = cell.cell_type === "code" ? { outputs: [], execution_count: null } : {};
      const source = givenText(cell) ?? sourceOf(cell);
      return {
        ...cell,
        ...unrun,
        source,
        metadata: { ...cell.metadata, lifelab_run: undefined, lifelab },
      };
    });
  const { kernelspec, [dataKey(copy)]: about } = copy.metadata;
  return { ...copy, cells, metadata: { kernelspec, [dataKey(copy)]: about } };
}

/** The new version, with the name, the answers, the changed code and the added cells of a copy. */
export function withWork(fresh: Notebook, copy: Notebook): Notebook {
  const twins = twinsOf(fresh.cells, copy.cells);
  const groups = fresh.cells.map((cell) => [cell]);
  let place = 0;
  for (const own of copy.cells) {
    const twin = twins.get(own);
    if (twin) {
      place = fresh.cells.indexOf(twin);
      groups[place]?.splice(0, 1, joined(twin, own));
    } else if (isAdded(own) && sourceOf(own).trim()) groups[place]?.push(own);
  }
  const about = { ...aboutOf(fresh), version: versionOf(fresh) };
  const metadata = { ...fresh.metadata, [dataKey(fresh)]: about, [EDITED]: copy.metadata[EDITED] };
  return { ...fresh, cells: groups.flat(), metadata };
}

/** The name in a worksheet, with or without its quotes; null if there is no field for one. */
export function nameIn({ cells }: Notebook): string | null {
  const field = NAME_LINE.exec(cells.map(sourceOf).join("\n"))?.[1];
  return field?.replace(/#.*|["']/g, "").trim() ?? null;
}

export function withName(source: string, name: string): string {
  return source.replace(NAME_LINE, () => `my_name = ${JSON.stringify(name)}`);
}

export function withTexts(notebook: Notebook, change: (source: string) => string): Notebook {
  const cells = notebook.cells.map((cell) => ({ ...cell, source: change(sourceOf(cell)) }));
  return { ...notebook, cells };
}

/** Another editor may have given all cells new ids, so what is locked or unchanged is none. */
function isAdded(cell: ICell): boolean {
  const isBuilt = typeof cell.id === "string" && BUILT_ID.test(cell.id);
  const isOurs = cell.metadata.deletable === false && givenText(cell) === sourceOf(cell);
  return !isBuilt && !isOurs;
}

/** Undefined for a code cell that was built without its starter. */
function givenText(cell: ICell): string | undefined {
  const [source, { starter, exercise }] = [sourceOf(cell), storedDataOf(cell)];
  if (starter !== undefined) return starter;
  if (exercise && source.startsWith("puzzle(")) return `puzzle("${exercise}")`;
  if (cell.metadata.editable === false || source.startsWith("check(")) return source;
  return NAME_LINE.test(source) ? withName(source, "") : undefined;
}

/** Each cell of a copy with the new cell for the same purpose, or else with the same id. */
function twinsOf(fresh: ICell[], copy: ICell[]): Map<ICell, ICell> {
  const twins = new Map<ICell, ICell>();
  const single = new Set(fresh);
  const builtFirst = copy.toSorted((a, b) => Number(isAdded(a)) - Number(isAdded(b)));
  for (const keyOf of [purposeOf, (cell: ICell) => (storedDataOf(cell).exercise ? NaN : cell.id)]) {
    for (const own of builtFirst.filter((cell) => !twins.has(cell))) {
      const twin = [...single].find(
        (c) => c.cell_type === own.cell_type && keyOf(c) === keyOf(own),
      );
      if (twin && single.delete(twin)) twins.set(own, twin);
    }
  }
  return twins;
}

function purposeOf(cell: ICell): string {
  const { exercise, role, name, starter } = storedDataOf(cell);
  if (exercise) return `${exercise} ${role}`;
  return NAME_LINE.test(sourceOf(cell)) ? "my_name" : (name ?? starter ?? sourceOf(cell));
}

/** A pupil's text stays in its cell. If the code that it changed is new, it can be taken back. */
function joined(fresh: ICell, own: ICell): ICell {
  if (fresh.cell_type === "markdown") return fresh;
  const [text, given, data] = [sourceOf(own), givenText(own), storedDataOf(own)];
  const isWork = text !== sourceOf(fresh) && text !== given;
  const fits = given === sourceOf(fresh) || Boolean(data.exercise) || NAME_LINE.test(text);
  const stays = text === sourceOf(fresh) || (isWork && fits);
  const earlier = [...listOf(data.replaced), ...(isWork && !fits ? [text] : [])];
  const { solved, before } = data;
  const replaced = earlier.length ? earlier : undefined;
  const lifelab = { ...storedDataOf(fresh), solved, before, replaced };
  const base = stays ? own : fresh;
  return { ...base, id: fresh.id, metadata: { ...base.metadata, ...fresh.metadata, lifelab } };
}
