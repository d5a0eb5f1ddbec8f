"""Small changes to one place of an answer. Each comes with the cause that it would prove."""

import ast
import copy
import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from lifelab.exercises.diagnosis.source import LOOPS, Source

Change = tuple[str, str]  # a cause, and the text in place of the node

_SIGNS: Mapping[type, Mapping[type, str]] = {
    ast.Lt: {ast.LtE: "limit-in-or-out", ast.Gt: "wrong-comparison", ast.GtE: "wrong-comparison"},
    ast.Gt: {ast.GtE: "limit-in-or-out", ast.Lt: "wrong-comparison", ast.LtE: "wrong-comparison"},
    ast.LtE: {ast.Lt: "limit-in-or-out", ast.GtE: "wrong-comparison", ast.Eq: "wrong-comparison"},
    ast.GtE: {ast.Gt: "limit-in-or-out", ast.LtE: "wrong-comparison", ast.Eq: "wrong-comparison"},
    ast.Eq: dict.fromkeys((ast.NotEq, ast.GtE, ast.LtE), "wrong-comparison"),
    ast.NotEq: dict.fromkeys((ast.Eq, ast.Lt, ast.Gt), "wrong-comparison"),
    ast.Is: {ast.Eq: "is-for-equals"},
    ast.And: {ast.Or: "and-or"},
    ast.Or: {ast.And: "and-or"},
    ast.BitAnd: {ast.BitOr: "and-or"},
    ast.BitOr: {ast.BitAnd: "and-or"},
    ast.Add: {ast.Sub: "wrong-direction"},
    ast.Sub: {ast.Add: "wrong-direction", ast.Div: "wrong-operator"},
    ast.Mult: dict.fromkeys((ast.Div, ast.Add), "wrong-operator"),
    ast.Div: dict.fromkeys((ast.FloorDiv, ast.Mult), "wrong-operator"),
    ast.FloorDiv: dict.fromkeys((ast.Div, ast.Mod), "wrong-operator"),
    ast.Mod: {ast.FloorDiv: "wrong-operator"},
}
_FUNCTIONS = {"min": "max", "max": "min", "round": "int", "any": "all", "all": "any", "len": "sum"}
_LATIN = str.maketrans("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX")

# A pattern for the text of an expression or a simple statement, its replacement, and the cause.
_SPELLINGS = (
    (r"(.+ ==) (.+) or ([^=<> ]+)", r"\1 \2 or \1 \3", "half-comparison"),
    (r"(.+ ==) \((.+) or (.+)\)", r"\1 \2 or \1 \3", "half-comparison"),
    (r"(.+ !=) \((.+) (?:or|and) (.+)\)", r"\1 \2 and \1 \3", "half-comparison"),
    (r"(.+ !=) (.+) (?:or|and) ([^=<> ]+)", r"\1 \2 and \1 \3", "half-comparison"),
    (r"(\w+) (and|or) (\w+)( [<>=!]+ .+)", r"\1\4 \2 \3\4", "half-comparison"),
    (r"'([0-9]|True|False)'", r"\1", "number-in-quotes"),
    (r"\[(\[.*)\] \* (.+)", r"[\1 for _ in range(\2)]", "aliased-rows"),
    (
        r"(\w+ = )(?:list\(|copy\.copy\()?(\w+)(?:\)|\.copy\(\)|\[:\])?",
        r"\1[_[:] for _ in \2]",
        "copy-shares-rows",
    ),
    (r"(.+?) = \+(.+)", r"\1 += \2", "plus-after-equals"),
    (r"([\w\[\]]+) = (.+)", r"\1 += \2", "replaces-for-adds"),
    (r"(.+?) \+= (.+)", r"\1 = \2", "adds-for-replaces"),
    (r"break|pass", "continue", "break-for-continue"),
    (r"len\((\w+)\)", r"len(\1[0])", "rows-cols-swapped"),
    (r"len\((\w+)\[\w+\]\)", r"len(\1)", "rows-cols-swapped"),
    (r"(\w+)\[([^][]+)\]\[([^][]+)\]", r"\1[\3][\2]", "rows-cols-swapped"),
    (r"not (.+)", r"\1", "condition-reversed"),
    (r"-(.+)", r"\1", "wrong-direction"),
    (r"([^()]+ [-+] [^()]+) ([%*/]+ [^()]+)", r"(\1) \2", "missing-brackets"),
    (r"([^()]+) and ([^()]+) or (.+)", r"\1 and (\2 or \3)", "missing-brackets"),
    (r"([^()]+) or \(?([^()]+) and ([^()]+)\)?", r"(\1 or \2) and \3", "missing-brackets"),
)


def respellings(source: Source, node: Any) -> Iterator[Change]:
    """One sign, number or word is another."""
    if isinstance(node, ast.stmt) and hasattr(node, "body"):
        return
    text, holder = ast.unparse(node), source.parent[node]
    for pattern, replacement, cause in _SPELLINGS:
        if match := re.fullmatch(pattern, text):
            yield cause, match.expand(replacement)
    for place, sign in enumerate(getattr(node, "ops", [getattr(node, "op", None)])):
        for other, cause in _SIGNS.get(type(sign), {}).items():
            twin = copy.copy(node)
            twin.op, twin.ops = other(), list(getattr(node, "ops", [None]))
            twin.ops[place] = other()
            yield cause, ast.unparse(twin)
    match node:
        case ast.Constant(bool(value)):
            yield "wrong-value", str(not value)
        case ast.Constant(int(value)):
            yield from (("off-by-one", str(value + step)) for step in (1, -1))
        case ast.Constant(str()) | ast.Name() if text.translate(_LATIN) != text:
            yield "cyrillic-letter", text.translate(_LATIN)
        case ast.Name(name) if name in _FUNCTIONS:
            yield "wrong-function", _FUNCTIONS[name]
        case ast.Name() | ast.Attribute() if isinstance(holder, ast.Compare | ast.If):
            yield from [("function-not-called", f"{text}()")] * isinstance(node, ast.Attribute)
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield "compares-for-assigns", f"{ast.unparse(left)} = {ast.unparse(right)}"
        case ast.Expr(
            ast.BinOp(ast.Name() | ast.Subscript() as to) | ast.Call(args=[ast.Name() as to, *_])
        ):
            yield "result-not-stored", f"{ast.unparse(to)} = {text}"


def removals(source: Source, node: Any) -> Iterator[Change]:
    """One part is too much, or two have changed places, or a limit lacks its 1."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant(1)):
            yield "off-by-one", ast.unparse(left)
        case ast.Call(ast.Name("int" | "round" | "abs"), [inner, *_]):
            yield "needless-part", ast.unparse(inner)
        case ast.BoolOp(sign, values):
            for value in values:
                others = [each for each in values if each is not value]
                yield "needless-part", ast.unparse(ast.BoolOp(sign, others))
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.FloorDiv() | ast.Add() as sign, right):
            yield "order-swapped", ast.unparse(ast.BinOp(right, sign, left))
    for field in (
        {"args", "elts"} & set(node._fields) if isinstance(node, ast.Call | ast.Tuple) else ()
    ):
        for one, other in combinations(range(len(getattr(node, field)[:4])), 2):
            twin, parts = copy.copy(node), list(getattr(node, field))
            parts[one], parts[other] = parts[other], parts[one]
            setattr(twin, field, parts)
            yield "order-swapped", ast.unparse(twin)
    holder = source.parent[node]
    is_limit = isinstance(holder, ast.Call) and ast.unparse(holder.func) == "range"
    if (is_limit and node in holder.args) or isinstance(holder, ast.Slice):
        yield from (("off-by-one", f"({ast.unparse(node)}) {step}") for step in ("+ 1", "- 1"))
    if node in source.tests:
        yield "condition-reversed", f"not ({ast.unparse(node)})"


def rearrangements(source: Source, node: Any) -> Iterator[tuple[str, list[str]]]:
    """A statement stands in another block. Gives all the lines of its piece."""
    piece, holder = source.piece_of[node], source.parent[node]
    lines = piece.text.split("\n")
    start, end = node.lineno - piece.line, node.end_lineno - piece.line + 1
    head, own, tail = lines[:start], lines[start:end], lines[end:]

    def at(column: int) -> list[str]:
        return [" " * column + line[node.col_offset :] for line in own]

    for old, new, cause in (
        ("if", "elif", "if-for-elif"),
        ("elif", "if", "elif-for-if"),
        ("if", "while", "if-or-while"),
    ):
        if own[0].lstrip().startswith(f"{old} "):
            yield cause, [*head, own[0].replace(old, new, 1), *own[1:], *tail]
    blocks = [each for each in source.above(node) if isinstance(each, (*LOOPS, ast.If))]
    for block in (each for each in blocks if each.end_lineno == node.end_lineno):
        is_early = isinstance(node, ast.Return) and isinstance(block, LOOPS)
        yield (
            "early-return" if is_early else "wrong-indentation",
            [*head, *at(block.col_offset), *tail],
        )
    siblings = getattr(holder, "body", [])
    place = siblings.index(node) if node in siblings else 0
    if place and isinstance(before := siblings[place - 1], (*LOOPS, ast.If)):
        yield "wrong-indentation", [*head, *at(before.body[0].col_offset), *tail]
    if isinstance(node, ast.Assign) and node in siblings:
        if isinstance(holder, LOOPS):
            above = holder.lineno - piece.line
            yield "reset-in-loop", [*head[:above], *at(holder.col_offset), *head[above:], *tail]
        for loop in (
            n for each in siblings[place:] for n in ast.walk(each) if isinstance(n, LOOPS)
        ):
            first = loop.body[0]
            inside = first.lineno - piece.line - end
            yield "not-reset", [*head, *tail[:inside], *at(first.col_offset), *tail[inside:]]
