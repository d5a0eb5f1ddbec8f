"""A notebook's code as top-level statements, with the names that each sets and needs.

Nothing here runs the code. A syntax error spoils only the statement that it is in.
"""

import ast
import copy
import re
import symtable
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from IPython.core.inputtransformer2 import TransformerManager

from lifelab.pupil_code import Failure

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
PLAIN_BINDINGS = (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom)
PARSER_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)
STAR = "*"  # what `from module import *` sets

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
    node: ast.stmt | None = None
    error: Failure | None = None  # a syntax error, in place of the node
    sets: frozenset[str] = frozenset()
    changes: frozenset[str] = (
        frozenset()
    )  # table[1] = ..., table.append(...); by a function: when called
    needs: frozenset[str] = frozenset()  # also inside the functions that it defines

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, DEFINITIONS)

    @property
    def replaces(self) -> bool:
        """Whether what the names were before no longer matters, unless it needs them itself."""
        return isinstance(self.node, PLAIN_BINDINGS) and STAR not in self.sets


def statements_of(cells: Sequence[str]) -> list[Statement]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python's remarks on the pupil's style
        return [each for index, cell in enumerate(cells) for each in _of_cell(index, cell)]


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
    return [Statement(cell, line, pieces[0].rstrip(), error=failure, sets=names)], 1


def _parsed(cell: int, line: int, source: str) -> list[Statement]:
    lines = [text.encode() for text in source.split("\n")]  # ast counts columns in bytes
    found = []
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            at = line + node.lineno - 1
            found += [_statement(cell, at, ast.unparse(one), one) for one in _single_imports(node)]
            continue
        decorators = getattr(node, "decorator_list", [])
        first = min(part.lineno for part in (node, *decorators))
        own = lines[first - 1 : node.end_lineno]
        own[-1] = own[-1][: node.end_col_offset]
        own[0] = own[0][node.col_offset :]
        found.append(_statement(cell, line + first - 1, b"\n".join(own).decode(), node))
    return found


def _single_imports(node: ast.Import | ast.ImportFrom) -> Iterator[ast.stmt]:
    """An answer that needs `show` should not have to load `Board`."""
    for alias in node.names:
        single = copy.copy(node)
        single.names = [alias]
        yield single


def _statement(cell: int, line: int, source: str, node: ast.stmt) -> Statement:
    outer = list(_outside_functions(node))
    sets = frozenset(name for part in outer for name in _set_by(part))
    try:
        compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        needs = frozenset(_global_names(source, outer))
    except PARSER_ERRORS as error:  # such as a `return` outside any function
        return Statement(cell, line, source, error=_failure(error, line, source), sets=sets)
    parts = ast.walk(node) if isinstance(node, DEFINITIONS) else outer
    changes = frozenset(name for part in parts for name in _changed_by(part))
    changes &= needs
    return Statement(cell, line, source, node, None, sets, changes, needs)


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
        case ast.Name(name, ast.Store()):
            return [name]
        case ast.alias(name, asname):
            return [asname or name.split(".")[0]]
    return []


def _changed_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Global(names):
            return names
        case ast.Subscript(value, _, ast.Store() | ast.Del()) | ast.Attribute(
            value, _, ast.Store()
        ):
            pass
        case ast.Expr(ast.Call(ast.Attribute(value))):
            pass
        case _:
            return []
    while isinstance(value, ast.Subscript | ast.Attribute):
        value = value.value
    return [value.id] if isinstance(value, ast.Name) else []


def _global_names(source: str, outer: list[ast.AST]) -> Iterator[str]:
    for node in outer:
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            yield node.target.id
    try:
        tables = [symtable.symtable(source, "<cell>", "exec")]
    except SyntaxError:  # a top-level await, which never is part of an answer
        return
    while tables:
        table = tables.pop()
        tables += table.get_children()
        for symbol in table.get_symbols():
            if symbol.is_declared_global() or (symbol.is_global() and symbol.is_referenced()):
                yield symbol.get_name()
