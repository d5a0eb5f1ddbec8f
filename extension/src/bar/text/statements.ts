/** A cell's top-level Python statements, with the names that each defines and needs. */

import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";

export interface Statement {
  text: string;
  from: number;
  to: number;
  isImport: boolean;
  defines: string[];
  /** Each place in `text` that names something of the notebook rather than a local variable. */
  globals: { name: string; at: number }[];
}

const DEFINITIONS = ["FunctionDefinition", "ClassDefinition"];
const CLOSING_COMMENTS = /^([ \t]*#.*)?(\n[ \t]+#.*)*/; // the parser leaves them out
const GROUPS = ["TupleExpression", "ParenthesizedExpression", "ArrayExpression"];

/** An import of several names counts as one statement for each. */
export function statementsOf(source: string): Statement[] {
  return children(parser.parse(source).topNode)
    .filter((node) => node.name !== "Comment")
    .flatMap((node): Statement[] => {
      const code = source.slice(node.from, node.to).trimEnd();
      const text = code + (CLOSING_COMMENTS.exec(source.slice(node.from + code.length))?.[0] ?? "");
      const place = { from: node.from, to: node.from + text.length };
      if (node.name === "ImportStatement") {
        return singleImports(text).map((one) => ({
          ...place,
          ...one,
          isImport: true,
          globals: [],
        }));
      }
      return [{ ...place, text, isImport: false, ...namesIn(node, source) }];
    });
}

/** A statement's text with other names for some of the notebook's. */
export function renamed({ text, globals }: Statement, names: Map<string, string>): string {
  return globals.reduceRight(
    (result, { name, at }) =>
      result.slice(0, at) + (names.get(name) ?? name) + result.slice(at + name.length),
    text,
  );
}

function singleImports(text: string): { text: string; defines: string[] }[] {
  const [, start = "", list = ""] = /^(.*?\bimport)\b(.*)$/s.exec(text) ?? [];
  const items = list.replace(/#.*|[()\\]/g, "").split(",");
  return items
    .map((item) => item.trim())
    .filter(Boolean)
    .map((item) => ({
      text: `${start} ${item}`,
      defines: [item.split(/\s+as\s+/)[1] ?? item.replace(/\..*/, "")],
    }));
}

/** A function's nested scopes count as one, which is close enough for a pupil's code. */
function namesIn(statement: SyntaxNode, source: string): Pick<Statement, "defines" | "globals"> {
  const nameOf = (node: SyntaxNode) => source.slice(node.from, node.to);
  const variables = descendants(statement).filter(isVariable);
  const bound = variables.filter(isBound);
  const defines = bound.filter((node) => isDefinedBy(statement, node)).map(nameOf);
  const declared = variables.filter((node) => node.parent?.name === "ScopeStatement").map(nameOf);
  const locals = bound.map(nameOf).filter((name) => ![...defines, ...declared].includes(name));
  const globals = variables
    .map((node) => ({ name: nameOf(node), at: node.from - statement.from }))
    .filter(({ name }) => !locals.includes(name));
  return { defines, globals };
}

/** The `seed` of `f(seed=1)` is none. */
function isVariable(node: SyntaxNode): boolean {
  const isKeyword = node.parent?.name === "ArgList" && node.nextSibling?.name === "AssignOp";
  return node.name === "VariableName" && !isKeyword;
}

function isBound(variable: SyntaxNode): boolean {
  const node = wholeTarget(variable);
  const parent = node.parent?.name ?? "";
  if (DEFINITIONS.includes(parent)) return true;
  if (parent === "ParamList") return node.prevSibling?.name !== "AssignOp";
  if (parent === "AssignStatement" || parent === "NamedExpression") {
    return node.parent?.getChildren("AssignOp").some((sign) => sign.from > node.from) ?? false;
  }
  let earlier = node.prevSibling;
  while (earlier && ["VariableName", ",", ...GROUPS].includes(earlier.name)) {
    earlier = earlier.prevSibling;
  }
  return earlier?.name === "for" || node.prevSibling?.name === "as";
}

function isDefinedBy(statement: SyntaxNode, variable: SyntaxNode): boolean {
  const { parent } = wholeTarget(variable);
  const binds = [...DEFINITIONS, "AssignStatement"].includes(parent?.name ?? "");
  return binds && parent?.from === (statement.getChild("FunctionDefinition") ?? statement).from;
}

/** The tuple or list that a name is unpacked from, or else the name. */
function wholeTarget(node: SyntaxNode): SyntaxNode {
  return node.parent && GROUPS.includes(node.parent.name) ? wholeTarget(node.parent) : node;
}

function children(node: SyntaxNode): SyntaxNode[] {
  const found = [];
  for (let child = node.firstChild; child; child = child.nextSibling) found.push(child);
  return found;
}

function descendants(node: SyntaxNode): SyntaxNode[] {
  return children(node).flatMap((child) => [child, ...descendants(child)]);
}
