"""The source of a pupil's function and of the helpers that it uses."""

import ast
import inspect
import linecache
import textwrap
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType

from lifelab.pupil_code.failure import is_pupils

MAX_SOURCE = 10_000  # characters; a longer answer is diagnosed by its behaviour alone

Functions = Sequence[ast.FunctionDef]


@dataclass(frozen=True)
class Definition:
    name: str
    line: int  # of `def`, in its cell
    text: str


def definitions(function: object) -> tuple[Definition, ...]:
    """The function first, then its helpers. Nothing for a lambda or a closure."""
    if not isinstance(function, FunctionType) or not (own := _definition(function)):
        return ()
    found, waiting = {own.name: own}, [function.__code__]
    for code in waiting:
        for name in _names(code):
            helper = function.__globals__.get(name)
            if name in found or not isinstance(helper, FunctionType) or helper.__name__ != name:
                continue
            if definition := _definition(helper):
                found[name] = definition
                waiting.append(helper.__code__)
    is_short = sum(len(each.text) for each in found.values()) <= MAX_SOURCE
    return tuple(found.values()) if is_short else ()


def parsed(source: Sequence[Definition]) -> Functions:
    """A tree for each definition, with the line numbers of its cell; none if one is unreadable."""
    functions = []
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for each in source:
            tree = ast.parse(each.text[:MAX_SOURCE])
            match ast.increment_lineno(tree, each.line - 1).body:
                case [ast.FunctionDef(name=each.name) as function]:
                    functions.append(function)
    return functions if len(functions) == len(source) else []


def line_of(source: Sequence[Definition], name: str, line: int) -> str:
    """The text of a line in the definition of `name`."""
    definition = next(each for each in source if each.name == name)
    return definition.text.split("\n")[line - definition.line].strip()


def _definition(function: FunctionType) -> Definition | None:
    code = function.__code__
    if code.co_freevars or not code.co_name.isidentifier() or not is_pupils(code.co_filename):
        return None
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    try:
        text = textwrap.dedent("".join(inspect.getblock(lines)))
    except (tokenize.TokenError, SyntaxError):
        return None
    return Definition(code.co_name, code.co_firstlineno, text) if text else None


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
