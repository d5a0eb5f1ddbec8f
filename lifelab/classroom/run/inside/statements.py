"""A notebook's code as top-level statements. A syntax error spoils only the one that it is in."""

import ast
import copy
import dis
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from IPython.core.inputtransformer2 import TransformerManager

from lifelab.pupil_code import Failure

PARSER_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
NAMES_ITSELF = re.compile(r"^(?:(?:async +)?def|class) +(\w+)|^(\w+) *=(?!=)", re.MULTILINE)
MOST_PIECES = 30  # of a statement whose strings or brackets reach the left margin
LONGEST_MAGIC_CELL = 20_000  # IPython's translation of magics takes quadratic time


@dataclass(frozen=True)
class Statement:
    cell: int
    line: int
    source: str
    text: str  # the same, with the comments around it
    sets: Sequence[str] = ()  # names
    error: Failure | None = None  # of syntax

    @property
    def shape(self) -> str:
        """A definition without its layout and comments."""
        is_definition = not self.error and self.source.startswith(("def ", "class "))
        with suppress(RecursionError):
            return ast.unparse(ast.parse(self.source)) if is_definition else ""
        return ""


def statements_of(cells: Sequence[str]) -> list[Statement]:
    found = [each for index, cell in enumerate(cells) for each in _of_cell(index, cell)]
    for n, (above, statement) in enumerate(pairwise(found), start=1):
        is_stray = statement.error and not statement.sets  # such as an unindented `return`
        if is_stray and above.shape and above.cell == statement.cell:
            found[n] = replace(statement, sets=above.sets)
    return found


def _of_cell(cell: int, source: str) -> Iterator[Statement]:
    source = PYTHON_CELL_MAGIC.sub(r"\1", source)
    with suppress(*PARSER_ERRORS):
        yield from _parsed(cell, 1, source)
        return
    lines = _without_magics(source).split("\n")
    starts = [n for n, line in enumerate(lines) if n == 0 or _starts_statement(lines, n)]
    pieces = ["\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    at = 0
    while at < len(pieces):
        found, taken = _first_statements(cell, starts[at] + 1, pieces[at : at + MOST_PIECES])
        yield from found
        at += taken


def _without_magics(source: str) -> str:
    if len(source) <= LONGEST_MAGIC_CELL:
        with suppress(Exception):  # IPython's tokenizer gives up on some broken cells
            blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
            return "\n" * blank_lines + TransformerManager().transform_cell(source)
    return source


def _starts_statement(lines: list[str], n: int) -> bool:
    return bool(STARTS_STATEMENT.match(lines[n])) and not lines[n - 1].startswith("@")


def _first_statements(cell: int, line: int, pieces: list[str]) -> tuple[list[Statement], int]:
    """The fewest pieces that parse together, or else the first piece as a broken statement."""
    errors = []
    for taken in range(1, len(pieces) + 1):
        try:
            return _parsed(cell, line, "\n".join(pieces[:taken])), taken
        except PARSER_ERRORS as error:
            errors.append(error)
            if not re.search("never closed|unterminated triple|EOF", str(error)):
                break
    return [_broken(cell, line, pieces[0].rstrip(), errors[0])], 1


def _parsed(cell: int, line: int, source: str) -> list[Statement]:
    lines = source.split("\n")
    found = []
    for node in ast.parse(source).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", []))) - 1
        end = node.end_lineno or len(lines)
        if isinstance(node, ast.Import | ast.ImportFrom):
            parts = list(_single_imports(node))
        else:
            own = [each.encode() for each in lines[first:end]]  # ast counts columns in bytes
            own[-1] = own[-1][: node.end_col_offset]
            own[0] = own[0][node.col_offset :]
            parts = [b"\n".join(own).decode()]
        text = _with_comments(lines, first, end)
        found += [_statement(cell, line + first, part, text) for part in parts]
    return found


def _with_comments(lines: list[str], first: int, end: int) -> str:
    while first and lines[first - 1].startswith("#"):
        first -= 1
    while end < len(lines) and re.match(r"\s+#", lines[end]):
        end += 1
    return "\n".join(lines[first:end])


def _single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[str]:
    """One misspelt name does not cost the others on its line."""
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield ast.unparse(single)


def _statement(cell: int, line: int, source: str, text: str) -> Statement:
    try:
        code = compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except PARSER_ERRORS as error:  # such as a `return` outside any function
        return _broken(cell, line, source, error)
    sets = [step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"]
    return Statement(cell, line, source, text, sets)


def _broken(cell: int, line: int, source: str, error: Exception) -> Statement:
    failure = Failure("SyntaxError", type(error).__name__, line)
    if isinstance(error, SyntaxError):
        lines = source.split("\n")
        index = min(max(error.lineno or 1, 1), len(lines)) - 1
        detail = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
        failure = Failure(type(error).__name__, detail, line + index, lines[index].strip()[:200])
    sets = ["".join(groups) for groups in NAMES_ITSELF.findall(source)[:1]]
    return Statement(cell, line, source, source, sets, failure)
