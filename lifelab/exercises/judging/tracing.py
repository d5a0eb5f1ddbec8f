"""Notes each value that a call works out, and from which earlier one it was taken.

A value is followed by its identity, so every number and text is put into a box of its own. That
way a cell is still known after it was copied, framed, flattened or stored in an object.
"""

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from lifelab.exercises.judging.running import CASE_SECONDS, Trial, run_cases
from lifelab.exercises.literals import decode, encode
from lifelab.pupil_code import Program, guarded
from lifelab.pupil_code.noting import Target, nodes_of, noting_trees, report, update
from lifelab.pupil_code.rewriting import rewritten, sealed

GIVEN = -1  # in place of a node, for an argument
MAX_ITEMS = 30


@dataclass(eq=False)
class Noted:
    """A statement that began, an expression that got its value, or a turn of a loop."""

    node: Any
    first: int  # the events from this one on were needed to work it out
    kind: str = ""  # the value's type
    value: Any = None  # if it is a single one, or a short tuple
    size: int | None = None
    source: Any = None  # the event that had this very value before
    place: Any = None  # the cell of the given grid that the value is, or has replaced
    items: Any = ()  # the events of a short list's items
    end: int | None = None  # of a turn
    replaces: bool = False  # whether a cell's old value is lost here


class _Enough(BaseException):
    """Ends a call that has too many events."""


_BOXES: dict[type, type] = {kind: type(kind.__name__, (kind,), {}) for kind in (int, float, str)}
_BOXES[bool] = type("bool", (int,), {"__repr__": lambda box: repr(bool(box))})
_PLAIN = {box: kind for kind, box in _BOXES.items()}


def trace_call(
    function: Callable[..., Any], program: Program, case: Any, most: int
) -> dict[str, Any]:
    """The events of a call, its trial, and the events that made the result and its parts."""
    tracer, trees = Tracer(decode(case), most), noting_trees(program)

    def call() -> Any:
        with sealed(program), rewritten(program, trees, tracer):
            return function(*tracer.arguments)

    outcome = guarded(call, seconds=CASE_SECONDS)  # the number of events is the real limit
    tracer.finish(has_failed=outcome.failure is not None)
    return {
        "events": [list(vars(event).values()) for event in tracer.events],
        "trial": Trial(encode(outcome.value), failure=outcome.failure).to_json(),
        "made": tracer.origins(outcome.value),
        "changed": tracer.changed_at,
    }


def reached(function: Callable[..., Any], program: Program, cases: Any, steps: int) -> list[int]:
    """The `if` statements whose first branch is taken in one of these cases."""
    trees = {piece: piece.tree() for piece in program.pieces}
    for number, node in enumerate(nodes_of(trees.values())):
        if isinstance(node, ast.If):
            node.body.insert(0, ast.Expr(report("add", node, number)))
    taken: set[int] = set()
    with sealed(program), rewritten(program, trees, taken):
        run_cases(function, cases, steps)
    return sorted(taken)


class Tracer:
    """Instrumented code calls the methods from `line` on."""

    update = staticmethod(update)

    def __init__(self, arguments: tuple[Any, ...], most: int) -> None:
        self.events: list[Noted] = []
        self.changed_at: int | None = None  # the statement that first changed an argument
        self._most, self._statement = most, 0
        self._open: list[tuple[int, int]] = []  # the expressions under way, with their `first`
        self._made: dict[int, tuple[int, object]] = {}  # for values that have no box
        self.arguments = [self._given(each, (n,)) for n, each in enumerate(arguments)]
        self._before = repr(self.arguments)

    def finish(self, has_failed: bool) -> None:
        self._look_for_change()
        if has_failed and self._open:
            self.events.append(Noted(*self._open[-1], kind="failure"))

    def origins(self, value: Any, depth: int = 2) -> list[Any]:
        """The event of a value, and likewise for each of its items."""
        items = value if depth and isinstance(value, list | tuple) else ()
        return [self._origin(value), [self.origins(item, depth - 1) for item in items]]

    def line(self, node: int) -> None:
        self._look_for_change()
        self._statement = len(self.events)
        self._add(Noted(node, self._statement))

    def start(self, node: int) -> int:
        self._open.append((node, len(self.events)))
        return len(self._open) - 1

    def note(self, depth: int, value: Any) -> Any:
        node, first = self._open[depth] if depth < len(self._open) else (GIVEN, len(self.events))
        del self._open[depth:]
        return self._noted(Noted(node, first), value)

    def each(self, node: int, items: Iterable[Any]) -> Iterator[Any]:
        for item in items:
            with self.turn(node, item) as boxed:
                yield boxed

    @contextmanager
    def turn(self, node: int, item: Any = None) -> Iterator[Any]:
        event = Noted(node, len(self.events), end=self._most)
        try:
            yield self._noted(event, item)
        finally:
            event.end = len(self.events)

    def target(self, depth: int, container: Any) -> Target:
        return Target(partial(self._store, depth, container))

    def _store(self, depth: int, container: Any, index: Any, value: Any) -> None:
        old: Any = container[index] if type(container) is list and isinstance(index, int) else None
        place = self.events[old.event].place if hasattr(old, "event") else None
        event = Noted(*self._open[depth])
        container[index] = self._noted(event, value)
        del self._open[depth:]
        if place and not event.place:
            event.place, event.replaces = place, bool(old != value)

    def plain(self, value: Any) -> Any:
        return _PLAIN[type(value)](value) if type(value) in _PLAIN else value

    def _given(self, value: Any, path: tuple[int, ...]) -> Any:
        """The cells of the first argument get their places."""
        if isinstance(value, list):
            value = [self._given(item, (*path, n)) for n, item in enumerate(value)]
        place = path[1:] if len(path) == 3 and path[0] == 0 else None
        return self._noted(Noted(GIVEN, len(self.events), place=place), value)

    def _noted(self, event: Noted, value: Any) -> Any:
        event.source, number = self._origin(value), len(self.events)
        value = self.plain(value)
        event.kind = "function" if callable(value) else type(value).__name__
        if event.source is not None:
            event.place = self.events[event.source].place
        self._add(event)
        if type(value) in _BOXES:
            event.value = value[:MAX_ITEMS] if isinstance(value, str) else encode(value)
            box = _BOXES[type(value)](value)
            box.event = number
            return box
        if isinstance(value, list | tuple | set | dict | range):
            event.size = len(value)
            items = list(value) if event.size <= MAX_ITEMS else []
            event.items = [n for n in map(self._origin, items) if n is not None]
            if isinstance(value, tuple) and all(isinstance(item, int) for item in items):
                event.value = [encode(item) for item in items]
        elif getattr(value, "ndim", None) == 0:
            event.value = encode(value)
        if value is not None:
            self._made.setdefault(id(value), (number, value))
        return value

    def _origin(self, value: Any) -> int | None:
        if type(value) in _PLAIN:
            return getattr(value, "event", None)
        return self._made.get(id(value), (None,))[0]

    def _add(self, event: Noted) -> None:
        if len(self.events) >= self._most:
            raise _Enough
        self.events.append(event)

    def _look_for_change(self) -> None:
        if self.changed_at is None and repr(self.arguments) != self._before:
            self.changed_at = self._statement
