/** Lines that a pupil puts in order, and the text of the cell that they make. */

/** What the kernel makes of an exercise, in `exercises/shuffle.py`. */
export interface Shuffle {
  before: string;
  lines: string[];
  after: string;
}

export interface Line {
  code: string;
  depth: number;
}

const INDENT = "    ";
const MAX_DEPTH = 6;

export function firstLines({ lines }: Shuffle): Line[] {
  return lines.map((code) => ({ code, depth: 1 }));
}

export function textOf({ before, after }: Shuffle, lines: Line[]): string {
  const body = lines.map(({ code, depth }) => INDENT.repeat(depth) + code);
  return [before, ...body, after].join("\n").trimEnd();
}

/** The pupil's order so far, if the text holds exactly these lines. */
export function linesIn(text: string, shuffle: Shuffle): Line[] | null {
  const start = shuffle.before.split("\n").length;
  const lines = text
    .split("\n")
    .slice(start, start + shuffle.lines.length)
    .map((line) => ({ code: line.trim(), depth: Math.max(line.search(/\S/), 0) / INDENT.length }));
  const isComplete =
    String(lines.map(({ code }) => code).sort()) === String(shuffle.lines.toSorted());
  const isRegular = lines.every(({ depth }) => Number.isInteger(depth));
  return isComplete && isRegular && textOf(shuffle, lines) === text.trimEnd() ? lines : null;
}

/** With one line at another place and depth, as far as there is room. Also says where it is. */
export function moved(lines: Line[], from: number, to: number, deeper: number): [Line[], number] {
  const line = lines[from];
  if (!line) return [lines, from];
  const place = Math.min(Math.max(to, 0), lines.length - 1);
  const depth = Math.min(Math.max(line.depth + deeper, 1), MAX_DEPTH);
  return [lines.toSpliced(from, 1).toSpliced(place, 0, { ...line, depth }), place];
}
