"""The steps of one call: each is a line that ran, what it touched, and the values after it."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from lifelab.pupil_code.rewriting import REPORTER
from lifelab.text import shown

MAX_STEPS = 5000
MAX_SIDE = 16  # of a grid that is drawn


class Enough(BaseException):
    """Ends the call after `MAX_STEPS`."""


class Touch(NamedTuple):
    row: list[Any]  # by identity, since it may join a grid only later, or stand in two
    col: int
    writes: bool
    wrapped: bool = False  # whether an index was negative


class GridView(NamedTuple):
    identity: int
    rows: tuple[list[Any], ...]  # the very lists
    cells: tuple[tuple[Any, ...], ...]  # their values at this step


@dataclass
class Step:
    file: str
    line: int
    touches: list[Touch] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    grids: dict[str, GridView] = field(default_factory=dict)


class Recorder:
    """Instrumented code calls the public methods. Each hands back what it is given."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._frames: list[FrameType] = []  # of the open step, innermost first
        self._elements: list[Step] = []  # where those of unfinished comprehensions were made
        self._returned: dict[str, Any] = {}  # by the open step
        self._from_the_end: object = None  # the latest row that a negative index gave

    def line(self) -> None:
        self._begin(sys._getframe(1), anew=True)

    def resume(self, value: Any = None) -> Any:
        """Back in a line, from a helper or from the body of its loop."""
        self._begin(sys._getframe(1))
        return value

    def returned(self, value: Any) -> Any:
        self._begin(sys._getframe(1))
        self._returned = {"return": value}
        return value

    def watched(self, value: Any) -> Any:
        self._begin(sys._getframe(1))
        return _WatchedList(value, self) if type(value) is list else value

    def each(self, items: Iterable[Any]) -> Iterator[Any]:
        for index, item in enumerate(items):
            self._begin(sys._getframe(1), anew=index > 0)
            if type(items) is list:
                self.touch(items, index)
            yield item

    def read_all(self, items: Any) -> Any:
        if type(items) is list:
            self.touch(items, slice(None))
        return items

    def element(self, value: Any) -> Any:
        self._elements.append(self.steps[-1])
        return value

    def built(self, row: list[Any]) -> list[Any]:
        for col in reversed(range(len(row))):
            step = self._elements.pop()
            if not isinstance(row[col], list):
                step.touches.append(Touch(row, col, writes=True))
        return row

    def touch(self, row: list[Any], index: Any, *, writes: bool = False) -> None:
        cols = range(len(row))[index]
        is_negative = isinstance(cols, int) and bool(index < 0)
        for col in [cols] if isinstance(cols, int) else cols[:MAX_SIDE]:
            if isinstance(row[col], list):
                self._from_the_end = row[col] if is_negative else None
            else:
                wrapped = is_negative or row is self._from_the_end
                self.steps[-1].touches.append(Touch(row, col, writes, wrapped))

    def finish(self) -> None:
        """Note the values that the open step leaves behind: its own, and its callers' grids."""
        is_own = True
        for frame in self._frames:
            for name, value in frame.f_locals.items():
                if name.isidentifier():
                    _note(self.steps[-1], name, value, is_own=is_own)
            is_own = is_own and frame.f_code.co_name.startswith("<")  # a comprehension
        for name, value in self._returned.items():
            _note(self.steps[-1], name, value)
        self._frames, self._returned = [], {}

    def _begin(self, frame: FrameType, *, anew: bool = False) -> None:
        frames = list(_pupils_frames(frame))
        if not frames:
            return
        line = frames[0].f_lineno
        if not anew and self._frames[:1] == frames[:1] and self.steps[-1].line == line:
            return
        self.finish()
        if len(self.steps) >= MAX_STEPS:
            raise Enough
        self.steps.append(Step(frames[0].f_code.co_filename, line))
        self._frames, self._from_the_end = frames, None


class _WatchedList:
    """Stands in for a list during one subscript or method call."""

    def __init__(self, items: list[Any], recorder: Recorder) -> None:
        self._items, self._recorder = items, recorder

    def __getitem__(self, index: Any) -> Any:
        value = self._items[index]
        self._recorder.touch(self._items, index)
        return value

    def __setitem__(self, index: Any, value: Any) -> None:
        self._items[index] = value
        self._recorder.touch(self._items, index, writes=True)

    def __delitem__(self, index: Any) -> None:
        del self._items[index]

    def append(self, value: Any) -> None:
        self._items.append(value)
        self._recorder.touch(self._items, len(self._items) - 1, writes=True)

    def count(self, value: Any) -> int:
        self._recorder.touch(self._items, slice(None))
        return self._items.count(value)


def is_grid(value: Any) -> bool:
    """Whether it is a list of lists of single values. It may be ragged while it is being built."""
    return (
        isinstance(value, list)
        and 0 < len(value) <= MAX_SIDE
        and all(isinstance(row, list) and len(row) <= MAX_SIDE for row in value)
        and not any(isinstance(cell, list | dict | set) for row in value for cell in row)
    )


def _note(step: Step, name: str, value: Any, *, is_own: bool = True) -> None:
    """A grid is drawn once, however many names it has. Of a caller, only grids are noted."""
    if not is_grid(value):
        if is_own and not callable(value):
            text = shown(round(value, 2) if type(value) is float else value)
            step.variables.setdefault(name, text)
        return
    drawn_as = [known for known, view in step.grids.items() if view.identity == id(value)]
    if not drawn_as:
        label = f"{name} ↑" if name in step.grids else name  # a caller's of the same name
        step.grids[label] = GridView(id(value), tuple(value), tuple(map(tuple, value)))
    elif is_own and name not in drawn_as:
        step.variables[name] = drawn_as[0]


def _pupils_frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        if REPORTER in frame.f_code.co_names:
            yield frame
        frame = frame.f_back
