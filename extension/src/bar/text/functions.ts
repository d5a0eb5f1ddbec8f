/** Putting a function with its helpers, as the kernel gave them, into a cell. */

import { parser } from "@lezer/python";

const GAP = "\n\n\n";
const DEFINED = /^(?:@.*\n)*(?:async +)?(?:def|class) +(\w+)|^(\w+) *=/;
const CLOSING_COMMENTS = /^([ \t]*#.*)?(\n[ \t]+#.*)*/; // the parser leaves them out

/** The code of the pupil's `function`, which the cell calls `name`. */
export interface Swap {
  code: string;
  function: string;
  name: string;
}

/**
 * The source with the pupil's function in place of ours. A helper whose name means something else
 * in the `notebook` gets another. The cell's version of a `reserved` function stands for all others.
 */
export function withFunction(source: string, swap: Swap, notebook: string[], reserved: string[]) {
  const inCell = statementsOf(source);
  const known = new Set(notebook.flatMap(statementsOf).map(({ text }) => text));
  const taken = new Set([source, ...notebook].flatMap(variablesIn).map(({ name }) => name));
  const own = statementsOf(swap.code).filter(
    ({ name, text }) => name === swap.function || !(reserved.includes(name) && known.has(text)),
  );

  const names = new Map([[swap.function, swap.name]]);
  const clashes = (helper: Statement) => {
    const [name, text] = [names.get(helper.name) ?? helper.name, renamed(helper.text, names)];
    const namesakes = inCell.filter((statement) => statement.name === name);
    if (namesakes.length) return !namesakes.some((statement) => statement.text === text);
    return taken.has(name) && !known.has(text);
  };
  const helpers = own.filter(({ name }) => name && name !== swap.function);
  for (let helper; (helper = helpers.find(clashes));) {
    names.set(helper.name, `my_${names.get(helper.name) ?? helper.name}`);
  }

  const ours = inCell.findLast(({ name }) => name === swap.name);
  const added = own
    .map(({ text }) => renamed(text, names))
    .filter((text) => !inCell.some((statement) => statement !== ours && statement.text === text))
    .join(GAP);
  if (!ours) return `${added}${GAP}${source}`.trimEnd();
  return source.slice(0, ours.from) + added + source.slice(ours.from + ours.text.length);
}

type Statement = ReturnType<typeof statementsOf>[number];

/** Those at the top level, each with the name that it defines, or "". */
function statementsOf(source: string) {
  const found = [];
  for (let node = parser.parse(source).topNode.firstChild; node; node = node.nextSibling) {
    const code = source.slice(node.from, node.to).trimEnd();
    const text = code + (CLOSING_COMMENTS.exec(source.slice(node.from + code.length))?.[0] ?? "");
    const name = DEFINED.exec(text)?.slice(1).join("") ?? "";
    if (node.name !== "Comment") found.push({ from: node.from, text, name });
  }
  return found;
}

function variablesIn(source: string): { name: string; at: number }[] {
  const found = [];
  for (const cursor = parser.parse(source).cursor(); cursor.next();) {
    const { name, from, to } = cursor;
    if (name === "VariableName") found.push({ name: source.slice(from, to), at: from });
  }
  return found;
}

function renamed(source: string, names: Map<string, string>): string {
  return variablesIn(source).reduceRight(
    (text, { name, at }) =>
      text.slice(0, at) + (names.get(name) ?? name) + text.slice(at + name.length),
    source,
  );
}
