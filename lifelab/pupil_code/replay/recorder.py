"""The steps of one call: each is a line that ran, what it touched, and the values after it."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, NamedTuple

from lifelab.language import _
from lifelab.pupil_code.noting import Target, update
from lifelab.pupil_code.rewriting import REPORTER
from lifelab.text import shown

MAX_STEPS = 5000
MAX_SIDE = 16  # of a grid that is drawn
READING_ALL = {"all", "any", "count", "enumerate", "max", "min", "sum", "zip"}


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
    """The reporter for `noting_trees`. Each method hands back the value that it is given."""

    update, turn = staticmethod(update), staticmethod(nullcontext)

    def __init__(self, nodes: list[Any]) -> None:
        self.steps: list[Step] = []
        self._nodes = nodes
        self._parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._values: dict[ast.AST, Any] = {}  # the latest of each expression
        self._frames: list[FrameType] = []  # of the open step, innermost first
        self._elements: list[Step] = []  # where those of unfinished comprehensions were made
        self._returned: dict[str, Any] = {}  # by the open step
        self._from_the_end: object = None  # the latest row that a negative index gave

    def line(self, _number: int) -> None:
        self._begin(sys._getframe(1), anew=True)

    def start(self, number: int) -> Any:
        if isinstance(self._parent[self._nodes[number]], ast.While):
            self._begin(sys._getframe(1))  # back from the body of the loop
        return self._nodes[number]

    def note(self, node: Any, value: Any) -> Any:
        self._values[node], holder = value, self._parent[node]
        if isinstance(node, ast.Call | ast.Subscript) or isinstance(holder, ast.Return):
            self._begin(sys._getframe(1))  # perhaps back from a helper
        match node:
            case ast.Subscript(items, index):
                self.touch(self._values[items], self._values[index])
            case ast.Call(ast.Attribute(items, "append")) if type(self._values[items]) is list:
                self.touch(self._values[items], len(self._values[items]) - 1, writes=True)
            case ast.Call(ast.Attribute(items, name)) | ast.Call(ast.Name(name), [items, *_]):
                if name in READING_ALL:
                    self.touch(self._values.get(items), slice(None))
            case ast.ListComp():
                for col in reversed(range(len(value))):
                    touches = self._elements.pop().touches
                    touches += [] if isinstance(value[col], list) else [Touch(value, col, True)]
        if isinstance(holder, ast.ListComp):
            self._elements.append(self.steps[-1])
        elif isinstance(holder, ast.Return):
            self._returned = {"return": value}
        return value

    def each(self, _number: int, items: Iterable[Any]) -> Iterator[Any]:
        for index, item in enumerate(items):
            self._begin(sys._getframe(1), anew=index > 0)
            self.touch(items, index)
            yield item

    def target(self, _node: Any, items: Any) -> Target:
        def store(index: Any, value: Any) -> None:
            items[index] = value
            self.touch(items, index, writes=True)

        return Target(store)

    def plain(self, value: Any) -> Any:
        return value

    def touch(self, row: Any, index: Any, *, writes: bool = False) -> None:
        if type(row) is not list:
            return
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
            message = _("The replay ends here: it holds {limit} steps at most.")
            raise Enough(message.format(limit=MAX_STEPS))
        self.steps.append(Step(frames[0].f_code.co_filename, line))
        self._frames, self._from_the_end = frames, None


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
