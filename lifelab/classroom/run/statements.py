"""A notebook's code as top-level statements, with the names that each sets and needs.

Nothing here runs the code. A syntax error spoils only the statement that it is in.
"""

import ast
import copy
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

from IPython.core.inputtransformer2 import TransformerManager

from lifelab.pupil_code import Failure

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PARSER_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)

PYTHON_CELL_MAGIC = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")
STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
NAMES_ITSELF = re.compile(r"^(?:(?:async +)?def|class) +(\w+)|^(\w+) *=(?!=)", re.MULTILINE)
MOST_PIECES = 30  # of a statement whose strings or brackets reach the left margin
LONGEST_MAGIC_CELL = 20_000  # IPython's translation of magics takes quadratic time


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    line: int
    source: str
    text: str  # the same, with the comments around it
    node: ast.stmt | None = None
    error: Failure | None = None  # a syntax error, in place of the node
    sets: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()  # also inside the functions that it defines

    @property
    def place(self) -> tuple[int, int]:
        return self.cell, self.line

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def shape(self) -> str:
        """A definition without its layout and comments."""
        with suppress(RecursionError):
            if self.node and self.is_definition:
                return ast.dump(self.node)
        return ""


def program_of(statement: Statement, bound: Mapping[str, Statement]) -> tuple[Statement, ...]:
    """The statement and those that gave the names in it their values, as far as its text tells."""
    found, seen = [statement], set(statement.sets)
    for each in found:
        for name in sorted(each.needs & bound.keys() - seen):
            seen.add(name)
            found.append(bound[name])
    return tuple(dict.fromkeys(found))


def statements_of(cells: Sequence[str]) -> list[Statement]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python's remarks on the pupil's style
        found = [each for index, cell in enumerate(cells) for each in _of_cell(index, cell)]
    for n, (above, statement) in enumerate(pairwise(found), start=1):
        is_stray = statement.error and not statement.sets  # such as an unindented `return`
        if is_stray and above.is_definition and above.cell == statement.cell:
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
    names = frozenset("".join(groups) for groups in NAMES_ITSELF.findall(pieces[0])[:1])
    failure = _failure(errors[0], line, pieces[0])
    text = pieces[0].rstrip()
    return [Statement(cell, line, text, text, error=failure, sets=names)], 1


def _parsed(cell: int, line: int, source: str) -> list[Statement]:
    lines = source.split("\n")
    found = []
    for node in ast.parse(source).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", []))) - 1
        end = node.end_lineno or len(lines)
        text = _with_comments(lines, first, end)
        if isinstance(node, ast.Import | ast.ImportFrom):
            parts = [(ast.unparse(one), one) for one in _single_imports(node)]
        else:
            own = [each.encode() for each in lines[first:end]]  # ast counts columns in bytes
            own[-1] = own[-1][: node.end_col_offset]
            own[0] = own[0][node.col_offset :]
            parts = [(b"\n".join(own).decode(), node)]
        found += [_statement(cell, line + first, code, text, part) for code, part in parts]
    return found


def _with_comments(lines: list[str], first: int, end: int) -> str:
    while first and lines[first - 1].startswith("#"):
        first -= 1
    while end < len(lines) and re.match(r"\s+#", lines[end]):
        end += 1
    return "\n".join(lines[first:end])


def _single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    """One misspelt name does not cost the others on its line."""
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _statement(cell: int, line: int, source: str, text: str, node: ast.stmt) -> Statement:
    sets = frozenset(name for part in _outside_functions(node) for name in _set_by(part))
    try:
        compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except PARSER_ERRORS as error:  # such as a `return` outside any function
        return Statement(cell, line, source, text, None, _failure(error, line, source), sets)
    parts = list(ast.walk(node))
    needs = {part.id for part in parts if isinstance(part, ast.Name)}
    needs -= {name for part in parts for name in _set_by(part)}
    return Statement(cell, line, source, text, node, None, sets, frozenset(needs))


def _failure(error: Exception, first_line: int, source: str) -> Failure:
    if not isinstance(error, SyntaxError):
        return Failure("SyntaxError", type(error).__name__, first_line)
    lines = source.split("\n")
    index = min(max(error.lineno or 1, 1), len(lines)) - 1
    detail = re.sub(r" \(detected at line \d+\)| on line \d+", "", error.msg)
    return Failure(type(error).__name__, detail, first_line + index, lines[index].strip()[:200])


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, ast.comprehension):
            waiting += [node.iter, *node.ifs]
        elif not isinstance(node, (*DEFINITIONS, ast.Lambda)):
            waiting += ast.iter_child_nodes(node)


def _set_by(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return [name]
        case ast.alias(name, asname):
            return [asname or name.split(".")[0]]
    return []
