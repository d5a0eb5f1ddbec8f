"""Tells untouched starter code and empty bodies from attempts, without needing the source."""

import dis
import hashlib
from collections.abc import Iterator
from types import CodeType

from lifelab.pupil_code import program_of
from lifelab.pupil_code.program import codes_in

EMPTY = "empty"

# These vary with layout, comments and what else stands in the cell.
_FILLERS = {"NOP", "RESUME", "PUSH_NULL", "EXTENDED_ARG", "NOT_TAKEN"}
_SYNONYMS = {"LOAD_METHOD": "LOAD_ATTR"}
_NOTHING = {"LOAD_CONST None", "RETURN_VALUE None", "RETURN_CONST None", "LOAD_CONST Ellipsis"}


def fingerprint(function: object) -> str:
    """A digest of a function's code and of the helpers that it calls, or EMPTY."""
    codes = (code for each in program_of(function).functions for code in codes_in(each.__code__))
    steps = [step for code in codes for step in _steps(code)]
    if steps and set(steps) <= _NOTHING:
        return EMPTY
    return hashlib.sha256("\n".join(steps).encode("utf-8", "replace")).hexdigest()


def _steps(code: CodeType) -> Iterator[str]:
    for step in dis.get_instructions(code):
        if step.opname not in _FILLERS and not isinstance(step.argval, CodeType):
            argument = "" if step.opcode in dis.hasjrel else step.argval
            yield f"{_SYNONYMS.get(step.opname, step.opname)} {argument}"
