/** Changing single lines of a starter in code that a pupil may have edited. */

import { diffArrays } from "diff";

/** A line of the starter without indentation and comment, and what a variant puts there. */
export type Change = [old: string, variant: string];

const LINE = /^(\s*)((?:"[^"]*"|'[^']*'|[^#])*?)(\s*(?:#.*)?)$/;

export interface Line {
  change: Change;
  index: number;
  /** What stands there now, without indentation and comment. */
  code: string;
}

/** The line of the source for each change. Null if one is gone. */
export function findLines(source: string, starter: string, changes: Change[]): Line[] | null {
  const lines = source.split("\n");
  const found = changes.flatMap((change) => {
    const index = findLine(lines, starter.split("\n"), change);
    return index === undefined ? [] : [{ change, index, code: code(lines[index]) }];
  });
  return found.length === changes.length ? found : null;
}

/** The source with other code in these lines, which keep their indentation and comment. */
export function withLines(source: string, found: Line[], codeFor: (change: Change) => string) {
  const lines = source.split("\n");
  for (const { change, index } of found) {
    const [indent, , comment] = parts(lines[index]);
    lines[index] = indent + codeFor(change) + comment;
  }
  return lines.join("\n");
}

/** Where the starter's line stands now. Only a diff tells it from an equal line elsewhere. */
function findLine(lines: string[], starter: string[], change: Change): number | undefined {
  const codes = lines.map(code);
  const wanted = starter.map(code).indexOf(change[0]);
  const edited: number[] = [];
  let inItsPlace: number[] = [];
  let [before, now, justRemoved] = [0, 0, false];
  for (const { added, removed, count } of diffArrays(starter.map(code), codes)) {
    if (added) {
      const indices = Array.from({ length: count }, (_, offset) => now + offset);
      edited.push(...indices);
      if (justRemoved) inItsPlace = indices;
    }
    const holdsIt: boolean = !added && before <= wanted && wanted < before + count;
    if (holdsIt && !removed) return now + wanted - before;
    justRemoved = holdsIt;
    if (!added) before += count;
    if (!removed) now += count;
  }
  const isEither = (index: number) => change.includes(code(lines[index]));
  const startsAlike = (index: number) => change.map(head).includes(head(code(lines[index])));
  const elsewhere = edited.filter(startsAlike);
  return (
    inItsPlace.find(isEither) ??
    inItsPlace.find(startsAlike) ??
    edited.find(isEither) ??
    (elsewhere.length === 1 ? elsewhere[0] : undefined)
  );
}

function parts(line = ""): string[] {
  return LINE.exec(line)?.slice(1) ?? [];
}

function code(line?: string): string {
  return parts(line)[1] ?? "";
}

/** The name that a line assigns to or calls, or its keyword. */
function head(text: string): string {
  return /^[\w.]*/.exec(text)?.[0] ?? "";
}
