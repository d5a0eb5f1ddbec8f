"""Calling a pupil's step function with what it was written for: lists, an array or a set."""

import dis
from collections.abc import Callable
from typing import Any

import numpy as np

from lifelab.game.state.worlds import Plane, World
from lifelab.pupil_code import Outcome, guarded, program_of

StepFunction = Callable[[Any], object]

_LIST_ERRORS = ("TypeError", "AttributeError", "ValueError")  # cells[1:, :], cells.shape, ...


class _ComparedWithNumber(BaseException):
    """Ends a call that has to be made with an array."""


class _WatchedRows(list[Any]):
    """Rows that notice `cells == 1`, the one array operation that lists get wrong silently."""

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | float | np.generic):
            raise _ComparedWithNumber
        return super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def copy(self) -> "_WatchedRows":
        return _WatchedRows(self)


class StepCaller:
    """A function gets lists, until it shows that it is written for arrays."""

    def __init__(self, function: StepFunction) -> None:
        self.printed = ""  # by the last call
        self._function = function
        self._watches = _may_compare_arrays(function)
        self._takes_arrays = self._took_lists = False

    def __call__(self, world: World) -> Outcome:
        if isinstance(world, Plane):
            outcome = guarded(self._function, world.grid())
        elif self._takes_arrays:
            outcome = self._with_array(world.values)
        else:
            outcome = self._with_lists(world.values)
        self.printed = outcome.printed
        return outcome

    def _with_array(self, values: np.ndarray) -> Outcome:
        kind = float if values.dtype.kind == "f" else int  # bytes would overflow in `cells * 1000`
        return guarded(self._function, values.astype(kind))

    def _with_lists(self, values: np.ndarray) -> Outcome:
        rows = values.tolist()
        outcome = guarded(self._function, _WatchedRows(rows) if self._watches else rows)
        failure = outcome.failure
        if failure and failure.kind == _ComparedWithNumber.__name__:
            self._takes_arrays = True
            return self._with_array(values)
        refused_lists = failure.kind in _LIST_ERRORS if failure else isinstance(outcome.value, bool)
        if refused_lists and not self._took_lists:
            second = self._with_array(values)
            self._takes_arrays = not second.failure and np.iterable(second.value)
            got_further = second.failure and failure and second.failure.line != failure.line
            return second if self._takes_arrays or got_further else outcome
        self._took_lists |= not failure
        return outcome


def _may_compare_arrays(function: StepFunction) -> bool:
    """Whether it uses both == and a source of arrays. All others get plain lists."""
    program = program_of(function)
    steps = (step for code in program.codes for step in dis.get_instructions(code))
    signs = " ".join(step.argrepr for step in steps if step.opname == "COMPARE_OP")
    compares = "==" in signs or "!=" in signs
    return compares and not program.packages.isdisjoint({"numpy", "scipy", "lifelab"})
