"""The code that a pupil's function may run, found without running it."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType

from lifelab.pupil_code.failure import is_pupils


def used_code(function: object) -> tuple[set[CodeType], set[str]]:
    """The code of a function and of the pupil's helpers, and the packages that they refer to."""
    codes: set[CodeType] = set()
    packages: set[str] = set()
    waiting = [function]
    while waiting:
        value = waiting.pop()
        if isinstance(value, partial):
            waiting += [value.func, *value.args, *value.keywords.values()]
        elif isinstance(value, MethodType):
            waiting.append(value.__func__)
        elif callable(value) and isinstance(type(value).__call__, FunctionType):
            waiting.append(type(value).__call__)
        elif not (isinstance(value, FunctionType) and is_pupils(value.__code__.co_filename)):
            home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
            packages.add(str(home).partition(".")[0])
        elif value.__code__ not in codes:
            parts = list(_with_inner(value.__code__))
            codes.update(parts)
            names = {name for part in parts for name in part.co_names}
            packages |= names - value.__globals__.keys()  # an import inside the function
            waiting += [value.__globals__.get(name) for name in names]
            for cell in value.__closure__ or ():
                with suppress(ValueError):  # a variable that has no value yet
                    waiting.append(cell.cell_contents)
    return codes, packages


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)
