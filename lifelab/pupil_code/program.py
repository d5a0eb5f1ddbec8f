"""A pupil's function with all of the pupil's own that it uses, found without running it."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from lifelab.pupil_code.failure import is_pupils


class Piece(NamedTuple):
    """A statement at the top level of a cell: a function, a class or a constant."""

    file: str
    line: int
    text: str
    name: str

    def tree(self) -> ast.Module:
        """With the line numbers of its cell."""
        return ast.parse("\n" * (self.line - 1) + self.text)


@dataclass
class Program:
    functions: list[FunctionType] = field(default_factory=list)  # the answer first
    names: dict[str, Any] = field(default_factory=dict)  # the global ones that they use
    packages: set[str] = field(default_factory=set)

    @property
    def codes(self) -> set[CodeType]:
        return {code for function in self.functions for code in codes_in(function.__code__)}

    @cached_property
    def pieces(self) -> list[Piece]:
        """The source of the functions, the answer's first, and of the constants beside them."""
        found = [
            piece
            for code in (function.__code__ for function in self.functions)
            for piece, node in self.statements
            if piece.file == code.co_filename
            and piece.line <= code.co_firstlineno <= (node.end_lineno or 0)
        ]
        return list(dict.fromkeys([*found, *self.constants]))

    @cached_property
    def constants(self) -> list[Piece]:
        return [piece for piece, node in self.statements if self._is_constant(piece.name, node)]

    @cached_property
    def statements(self) -> list[tuple[Piece, ast.stmt]]:
        """All that stands in the functions' cells."""
        files = dict.fromkeys(function.__code__.co_filename for function in self.functions)
        return [pair for file in files for pair in _statements_in(file)]

    @property
    def source(self) -> str:
        """Code that runs by itself, with the answer last, or "" if its text is not known."""
        known = {name: value for f in self.functions for name, value in f.__globals__.items()}
        nodes = (node for piece in self.pieces for node in ast.walk(piece.tree()))
        used = {node.id for node in nodes if isinstance(node, ast.Name)}  # decorators too
        used -= {name for code in self.codes for name in code.co_varnames + code.co_cellvars}
        needed = (used | self.names.keys()) & known.keys() - {each.name for each in self.pieces}
        given = [_binding(name, known[name]) for name in sorted(needed)]
        parts = ["\n".join(filter(None, given)), *(piece.text for piece in self.pieces[::-1])]
        return "\n\n\n".join(part.rstrip() for part in parts if part) if self.pieces else ""

    def _is_constant(self, name: str, node: ast.stmt) -> bool:
        with suppress(ValueError, TypeError, KeyError):
            if isinstance(node, ast.Assign):
                return bool(ast.literal_eval(node.value) == self.names[name])
        return False


def program_of(function: object) -> Program:
    """Follows global names, closures, partial functions and classes."""
    program, waiting = Program(), [function]
    seen: dict[int, object] = {}
    for value in waiting:
        if id(value) in seen:
            continue
        seen[id(value)] = value
        if isinstance(value, FunctionType) and is_pupils(value.__code__.co_filename):
            names = [name for code in codes_in(value.__code__) for name in code.co_names]
            known = {name: value.__globals__[name] for name in names if name in value.__globals__}
            program.functions.append(value)
            program.names |= known
            program.packages |= set(names) - known.keys()  # an import inside the function
            waiting += [*known.values(), *_enclosed(value)]
        else:
            home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
            program.packages.add(str(home).partition(".")[0])
            waiting += _parts(value)
    return program


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of the functions and comprehensions in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _statements_in(file: str) -> Iterator[tuple[Piece, ast.stmt]]:
    """Those at the top level of a cell, if Python still has its text."""
    lines = linecache.getlines(file)
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.parse("".join(lines)).body:
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            target = node.targets[0] if isinstance(node, ast.Assign) else node
            name = getattr(target, "name", None) or getattr(target, "id", "")
            yield Piece(file, first, "".join(lines[first - 1 : node.end_lineno]), name), node


def _binding(name: str, value: Any) -> str:
    """A line that gives a name its value, or "" if there is no plain one."""
    home, own = getattr(value, "__module__", None) or "", getattr(value, "__name__", "")
    alias = "" if own == name else f" as {name}"
    if inspect.ismodule(value):
        return f"import {own}{alias}"
    if isinstance(value, FunctionType) and is_pupils(value.__code__.co_filename):
        return f"{name} = lambda *args: {own}(*args)" if alias else ""  # it is defined below
    for module in (home.partition(".")[0], home):
        if callable(value) and getattr(sys.modules.get(module), own, None) is value:
            return f"from {module} import {own}{alias}"
    with suppress(ValueError, SyntaxError, TypeError):
        return f"{name} = {ast.literal_eval(repr(value))!r}"
    return ""


def _enclosed(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a variable that has no value yet
            yield cell.cell_contents


def _parts(value: object) -> list[object]:
    """What may run when a value that is no plain function is used."""
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if isinstance(value, MethodType | staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget, value.fset]
    if isinstance(value, type):
        members = vars(value).values()
        kinds = (FunctionType, staticmethod, classmethod, property)
        return [*(each for each in members if isinstance(each, kinds)), *value.__bases__]
    return [inspect.getattr_static(value, "__wrapped__", None), type(value)]
