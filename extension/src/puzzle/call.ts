/** The `puzzle(...)` call in a cell's source, which holds the answer. */

import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";

export type Grid = number[][];
export type Answer = Grid | number | null;

export interface Call {
  /** Where its arguments stand, with their brackets. */
  from: number;
  to: number;
  /** Undefined if only Python can tell. */
  answer?: Answer;
}

export function findCall(source: string, exercise: string): Call | null {
  const text = (node: SyntaxNode) => source.slice(node.from, node.to);
  const cursor = parser.parse(source).cursor();
  do {
    const { node } = cursor;
    if (node.name !== "ArgList" || !node.prevSibling || node.lastChild?.name !== ")") continue;
    const isPuzzle = /(^|\.)puzzle$/.test(text(node.prevSibling));
    if (isPuzzle && node.getChildren("String").some((id) => text(id).slice(1, -1) === exercise)) {
      return { from: node.from, to: node.to, answer: answerIn(text(node)) };
    }
  } while (cursor.next());
  return null;
}

/** As `puzzle_call` writes them in Python. */
export function argumentsFor(exercise: string, answer: Answer): string {
  if (answer === null) return `("${exercise}")`;
  if (typeof answer === "number") return `("${exercise}", ${answer})`;
  const rows = answer.map((row) => row.map((cell) => (cell ? "#" : ".")).join(""));
  return `("${exercise}", "${rows.join(" ")}")`;
}

function answerIn(written: string): Answer | undefined {
  const found = /^\("[^"]*"(?:, (?:(-?\d{1,15})|"([.# ]+)"))?\)$/.exec(written);
  if (!found) return undefined;
  const [, number, rows] = found;
  if (rows) return rows.split(" ").map((row) => [...row].map((cell) => Number(cell === "#")));
  return number ? Number(number) : null;
}
