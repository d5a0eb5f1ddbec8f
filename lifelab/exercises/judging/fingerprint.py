"""Tells untouched starter code and empty bodies from attempts, without needing the source."""

import dis
import hashlib
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from lifelab.pupil_code.failure import is_pupils

EMPTY = "empty"

# These vary with layout, comments and what else stands in the cell.
_FILLERS = {"NOP", "RESUME", "PUSH_NULL", "EXTENDED_ARG", "NOT_TAKEN"}
_SYNONYMS = {"LOAD_METHOD": "LOAD_ATTR"}
_NOTHING = {"LOAD_CONST None", "RETURN_VALUE None", "RETURN_CONST None", "LOAD_CONST Ellipsis"}


def fingerprint(function: Any) -> str:
    """A digest of a function's code and of the helpers that it calls, or EMPTY."""
    if not isinstance(function, FunctionType):
        return ""
    steps = list(_steps(function.__code__, function.__globals__, {function.__code__}))
    if set(steps) <= _NOTHING:
        return EMPTY
    return hashlib.sha256("\n".join(steps).encode("utf-8", "replace")).hexdigest()


def _steps(code: CodeType, names: dict[str, Any], seen: set[CodeType]) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname in _FILLERS:
            continue
        if isinstance(step.argval, CodeType):
            yield from _steps(step.argval, names, seen)
            continue
        argument = "" if step.opcode in dis.hasjrel else step.argval
        yield f"{_SYNONYMS.get(step.opname, step.opname)} {argument}"
        helper = names.get(step.argval) if step.opname == "LOAD_GLOBAL" else None
        if isinstance(helper, FunctionType) and helper.__code__ not in seen:
            seen.add(helper.__code__)
            if is_pupils(helper.__code__.co_filename):
                yield from _steps(helper.__code__, helper.__globals__, seen)
