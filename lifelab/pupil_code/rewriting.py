"""Gives a pupil's functions other code for a while, and keeps such a run from leaving a mark."""

import ast
import builtins
import inspect
import os
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from copy import deepcopy
from functools import cache
from typing import Any

from lifelab.pupil_code.program import Piece, Program, codes_in

REPORTER = "<reporter>"  # a name that no pupil can write

# The audit events that change nothing outside Python. A sealed run may raise no other.
_HARMLESS = (
    *("array.", "builtins.id", "code.", "compile", "exec", "function.", "import", "marshal."),
    *("object.", "os.listdir", "os.scandir", "sys._getframe", "sys.settrace", "time.sleep"),
)
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

_is_sealed = ContextVar("is_sealed", default=False)


@contextmanager
def rewritten(
    program: Program, trees: Mapping[Piece, ast.Module], reporter: object = None
) -> Iterator[None]:
    """The functions run the code of these trees, which may use the name `REPORTER`."""
    with ExitStack() as undo:
        undo.callback(setattr, builtins, REPORTER, getattr(builtins, REPORTER, None))
        setattr(builtins, REPORTER, reporter)
        undo.enter_context(warnings.catch_warnings(action="ignore"))
        for piece, tree in trees.items():
            tree = ast.fix_missing_locations(tree) if reporter is not None else tree
            module = compile(tree, piece.file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            codes = {(piece.file, c.co_qualname, c.co_firstlineno): c for c in codes_in(module)}
            for function in program.functions:
                old = function.__code__
                new = codes.get((old.co_filename, old.co_qualname, old.co_firstlineno))
                if new and new.co_freevars == old.co_freevars:
                    undo.callback(setattr, function, "__code__", old)
                    function.__code__ = new
            if _is_sealed.get() and piece in program.constants:
                exec(module, program.functions[0].__globals__)
        yield


@contextmanager
def sealed(program: Program) -> Iterator[None]:
    """The program works on copies of its data, and reaches no file, process or network."""
    _listen()
    with ExitStack() as undo:
        undo.callback(_is_sealed.reset, _is_sealed.set(True))
        for names in {id(f.__globals__): f.__globals__ for f in program.functions}.values():
            undo.callback(_restore, names, dict(names))
            _copy_data(names, program)
        for function in program.functions:
            undo.callback(setattr, function, "__defaults__", function.__defaults__)
            function.__defaults__ = tuple(map(_copy, function.__defaults__ or ()))
        yield


def _copy_data(names: dict[str, Any], program: Program) -> None:
    for name in program.names.keys() & names.keys():
        names[name] = _copy(names[name])


def _copy(value: Any) -> Any:
    """None for what cannot be copied, such as an open file."""
    owner = getattr(value, "__self__", None) if inspect.isbuiltin(value) else None
    try:
        if owner is not None and not inspect.ismodule(owner):
            return getattr(deepcopy(owner), value.__name__)
        return value if inspect.ismodule(value) else deepcopy(value)
    except Exception:
        return None


def _restore(names: dict[str, Any], before: dict[str, Any]) -> None:
    for name in names.keys() - before.keys():
        del names[name]
    names.update(before)


@cache
def _listen() -> None:
    """Once, since an audit hook cannot be taken away again."""
    sys.addaudithook(_refuse_effects)


def _refuse_effects(event: str, arguments: tuple[Any, ...]) -> None:
    if _is_sealed.get() and not event.startswith(_HARMLESS):
        is_reading = event == "open" and not arguments[2] & _WRITING
        if not is_reading:
            raise PermissionError(event)
