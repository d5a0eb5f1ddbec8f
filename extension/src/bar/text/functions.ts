/** Taking a function with its helpers out of one notebook, and putting it into a cell. */

import { asComment } from "./attempts";
import { renamed, type Statement, statementsOf } from "./statements";

const GAP = "\n\n\n";

/** The last definition of `name` in these cells, after the helpers and imports that it needs. */
export function withHelpers(cells: string[], name: string): string | null {
  const needed = neededFor(cells.flatMap(statementsOf), name);
  return needed.length ? needed.map(({ text }) => text).join(GAP) : null;
}

export interface Swap {
  /** What `withHelpers` gave for the pupil's `function`, which the cell calls `name`. */
  code: string;
  function: string;
  name: string;
}

export interface Surroundings {
  /** Of all the notebook's cells. */
  starters: string[];
  otherCells: string[];
  /** The functions that stay in the cell even if nothing calls them. */
  reserved: string[];
  /** Stands above what the pupil had written in the function's place, which becomes a comment. */
  heading: string;
}

/** The source with the pupil's function in place of ours. Helpers that only ours used go too. */
export function withFunction(source: string, swap: Swap, around: Surroundings): string {
  const inCell = statementsOf(source);
  const outside = around.otherCells.flatMap(statementsOf);
  const leaving = usedOnlyBy(swap.name, inCell, outside, around.reserved);
  const staying = inCell.filter((statement) => !leaving.includes(statement));
  const added = fitted(swap, staying, outside, around);

  const known = [...around.starters.flatMap(statementsOf).map(({ text }) => text), ...added];
  const written = leaving.map(({ text }) => text).filter((text) => !known.includes(text));
  if (written.length) added.push(asComment(around.heading, written.join("\n\n")));

  const ours = leaving.findLast(({ defines }) => defines.includes(swap.name));
  if (!ours) return [...added, source].join(GAP).trimEnd();
  return leaving.reduceRight((text, statement) => {
    const [before, after] = [text.slice(0, statement.from), text.slice(statement.to)];
    return before + (statement === ours ? added.join(GAP) + after : after.replace(/^\s+/, ""));
  }, source);
}

function neededFor(all: Statement[], name: string): Statement[] {
  const needed = new Set<Statement>();
  const add = (wanted: string, before: number): void => {
    const start = all.slice(0, before).findLastIndex(({ defines }) => defines.includes(wanted));
    if (start < 0) return;
    all.slice(0, before).forEach((statement, index) => {
      const belongs = index === start || (index > start && fills(statement, wanted));
      if (!belongs || needed.has(statement)) return;
      needed.add(statement);
      // A function looks its names up when it is called, any other statement at once.
      const limit = isFunction(statement) ? all.length : index;
      for (const used of statement.globals) add(used.name, limit);
    });
  };
  add(name, all.length);
  return all.filter((statement) => needed.has(statement));
}

function isFunction({ text }: Statement): boolean {
  return /^(async |def |class |@|\w+ *= *lambda\b)/.test(text);
}

/** Whether a statement adds to a list or a table, as a loop below `OFFSETS = []` does. */
function fills(statement: Statement, name: string): boolean {
  const change = /^\s*(\.(append|extend|insert|remove|add|update)\(|(\[.*\])? *[-+*|]?=(?!=))/;
  return (
    !isFunction(statement) &&
    statement.globals.some(
      (used) => used.name === name && change.test(statement.text.slice(used.at + name.length)),
    )
  );
}

/** The function `name` and the statements of its cell that nothing else needs. */
function usedOnlyBy(name: string, inCell: Statement[], outside: Statement[], reserved: string[]) {
  let leaving = neededFor(inCell, name).filter(({ isImport }) => !isImport);
  for (;;) {
    const others = [...inCell, ...outside].filter((statement) => !leaving.includes(statement));
    const wanted = [...reserved, ...others.flatMap(namesOf)].filter((other) => other !== name);
    const unwanted = leaving.filter((statement) =>
      statement.defines.length
        ? !statement.defines.some((defined) => wanted.includes(defined))
        : !wanted.some((other) => fills(statement, other)),
    );
    if (unwanted.length === leaving.length) return leaving;
    leaving = unwanted;
  }
}

/** The pupil's statements that the cell lacks. A helper whose name is taken gets another. */
function fitted(swap: Swap, staying: Statement[], outside: Statement[], around: Surroundings) {
  const own = statementsOf(swap.code);
  const texts = (all: Statement[], name: string) => neededFor(all, name).map(({ text }) => text);
  const hasSame = (all: Statement[], name: string) =>
    texts(all, name).sort().join() === texts(own, name).sort().join();
  // The cell's version of a lesson's function stands for every other version of it.
  const isOurs = (name: string) =>
    around.reserved.includes(name) &&
    name !== swap.name &&
    [...around.starters.map(statementsOf), outside].some((all) => hasSame(all, name));
  const isPresent = (name: string) =>
    name !== swap.function && (hasSame(staying, name) || isOurs(name));
  const lacking = neededFor(
    own.filter(({ defines }) => !defines.some(isPresent)),
    swap.function,
  );

  const taken = new Set([swap.name, ...[...staying, ...outside].flatMap(namesOf)]);
  const names = new Map([[swap.function, swap.name]]);
  for (const name of lacking.flatMap(({ defines, isImport }) => (isImport ? [] : defines))) {
    if (names.has(name) || hasSame([...outside, ...staying], name)) continue;
    let free = name;
    while (taken.has(free)) free = `my_${free}`;
    names.set(name, free);
  }
  return lacking.map((statement) => renamed(statement, names));
}

function namesOf({ defines, globals }: Statement): string[] {
  return [...defines, ...globals.map(({ name }) => name)];
}
