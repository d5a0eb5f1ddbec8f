"""Small changes to the lines of an answer. Each comes with the cause that it would prove."""

import ast
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from lifelab.exercises.diagnosis.evidence import Evidence
from lifelab.exercises.diagnosis.source import LOOPS, Line

OPERAND = r"(?:\b\w[\w.]*(?:\([^()]*\)|\[[^][]*\])*)"

Rule = tuple[str, str, str]  # a cause, a regular expression, and its replacement


class Edit(NamedTuple):
    cause: str
    lines: Sequence[Line]  # of one piece
    text: str  # in place of that piece's


def sorts_of_edits(evidence: Evidence, lines: Sequence[Line]) -> Iterator[list[Edit]]:
    """The edits of these lines, the likelier sorts first."""
    code = "\n".join(line.text for line in lines)
    numbers = {int(digits) for digits in re.findall(r"(?<![\w.])\d+(?![\w.])", code)}
    steps = [("off-by-one", _word(n), str(n + step)) for n in sorted(numbers) for step in (1, -1)]
    yield list(_replacing(lines, [*_rules("first"), *steps]))
    yield [*_moving(evidence, lines), *_replacing(lines, _rules("second"))]
    yield list(_replacing(lines, _other_values(evidence)))


@cache
def _rules(sort: str) -> list[Rule]:
    table = tomllib.loads(Path(__file__).with_name("edits.toml").read_text(encoding="utf-8"))
    return [
        (cause, pattern.replace("<x>", OPERAND), replacement)
        for cause, rows in table[sort].items()
        for pattern, *replacements in rows
        for replacement in replacements
    ]


def _other_values(evidence: Evidence) -> Iterator[Rule]:
    """Another variable that held the same type, or a constant of the task for a constant."""
    steps = evidence.trace.steps
    kinds = {
        e.node.id: e.kind.replace("ndarray", "list") for e in steps if isinstance(e.node, ast.Name)
    }
    unread = [node.arg for node in evidence.source.nodes if isinstance(node, ast.arg)]
    for old, kind in kinds.items():
        for new in dict.fromkeys([*kinds, *unread]) if kind != "function" else ():
            if new != old and kinds.get(new, kind) == kind:
                yield "wrong-variable", _word(old), new
    for node in ast.walk(ast.parse(evidence.exercise.solution)):
        if (
            isinstance(node, ast.Constant)
            and len(text := repr(node.value)) > 1
            and "\\" not in text
        ):
            yield "wrong-value", r"""\b\d[\d.]*|"[^"]*"|'[^']*'""", text


def _word(value: object) -> str:
    return rf"(?<![\w.]){value}(?![\w.])"


def _replacing(lines: Sequence[Line], rules: Iterable[Rule]) -> Iterator[Edit]:
    """Each match alone, and in pairs, since rows and columns often share a mistake."""
    for cause, pattern, new in dict.fromkeys(rules):
        found = [(line, match) for line in lines for match in re.finditer(pattern, line.whole)]
        found = [(line, match) for line, match in found if not line.text.startswith("def ")]
        pairs = combinations(found, 2) if len(found) <= 3 else [found]
        for group in (*([each] for each in found), *pairs):
            piece = group[0][0].piece
            if all(line.piece == piece for line, _match in group):
                texts = piece.text.split("\n")
                for line, match in reversed(group):
                    text, (start, end) = texts[line.number - piece.line], match.span()
                    texts[line.number - piece.line] = text[:start] + match.expand(new) + text[end:]
                yield Edit(cause, [line for line, _match in group], "\n".join(texts))


def _moving(evidence: Evidence, lines: Sequence[Line]) -> Iterator[Edit]:
    source = evidence.source
    for node in (each for each in source.nodes if isinstance(each, ast.stmt)):
        line = source.line(node)
        for cause, before, column in _other_places(node, source.parent) if line in lines else ():
            texts, first = line.piece.text.split("\n"), line.piece.line
            start, end = node.lineno - first, (node.end_lineno or 0) - first + 1
            moved = [" " * column + text[node.col_offset :] for text in texts[start:end]]
            del texts[start:end]
            at = before - first - (end - start if before > node.lineno else 0)
            yield Edit(cause, [line], "\n".join([*texts[:at], *moved, *texts[at:]]))


def _other_places(node: Any, parent: dict[Any, Any]) -> Iterator[tuple[str, int, int]]:
    """For a statement: a cause, the line before which it would stand, and its column."""
    holder = block = parent[node]
    while isinstance(block, (*LOOPS, ast.If)) and block.end_lineno == node.end_lineno:
        is_early = isinstance(node, ast.Return) and isinstance(block, LOOPS)
        yield "early-return" if is_early else "wrong-indentation", node.lineno, block.col_offset
        block = parent[block]
    if isinstance(node, ast.Assign) and isinstance(holder, LOOPS):
        yield "reset-in-loop", holder.lineno, holder.col_offset
    for other in getattr(holder, "body", ()):
        if isinstance(other, (*LOOPS, ast.If)) and 0 < node.lineno - other.end_lineno < 3:
            yield "wrong-indentation", node.lineno, other.body[0].col_offset
        for loop in ast.walk(other) if isinstance(node, ast.Assign) else ():
            if isinstance(loop, LOOPS) and loop.lineno > node.lineno:
                yield "not-reset", loop.body[0].lineno, loop.body[0].col_offset
