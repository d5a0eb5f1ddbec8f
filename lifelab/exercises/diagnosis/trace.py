"""What one call did, and the ways to follow a value back through it."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lifelab.exercises.diagnosis.source import Line, Source, holds
from lifelab.exercises.judging.tracing import GIVEN, Noted

LOOK_BACK = 80  # events, for the test that a value depends on


@dataclass(eq=False)
class Event(Noted):
    """With nodes and events in place of their numbers. An argument has no node."""

    number: int = 0
    turns: tuple["Event", ...] = ()  # those that it happened in, from the outside in
    terms: Any = None  # see `cells.terms`

    @property
    def is_true(self) -> bool:
        return bool(self.value if self.size is None else self.size)

    def history(self) -> list["Event"]:
        """The events that handed this value on, back to the one that made it."""
        events = [self]
        while (source := events[-1].source) and source.node:
            events.append(source)
        return events

    @property
    def origin(self) -> "Event":
        return self.history()[-1]


class Trace:
    """Without a reply it is empty: then nothing was seen."""

    def __init__(self, source: Source, reply: dict[str, Any] | None = None) -> None:
        reply = reply or {"events": [], "made": None, "changed": None}
        self.source, self._made = source, reply["made"]
        self.events: list[Event] = []
        turns: tuple[Event, ...] = ()
        assigned: dict[str, Event] = {}
        for number, fields in enumerate(reply["events"]):
            event = Event(*fields)
            event.number, event.place = number, event.place and tuple(event.place)
            event.node = None if event.node == GIVEN else source.nodes[event.node]
            event.source, event.first = self._at(event.source), min(event.first, number)
            event.items = [self.events[item] for item in event.items]
            while turns and number >= (turns[-1].end or 0):
                turns = turns[:-1]
            event.turns, turns = turns, (turns if event.end is None else (*turns, event))
            if given := assigned.get(getattr(event.node, "id", "")):
                is_same = event.kind == given.kind and event.source in (None, given.origin)
                event.source = given if is_same else event.source  # lists and None have no box
            for name in getattr(source.parent.get(event.node), "targets", ()):
                assigned[getattr(name, "id", "?")] = event
            self.events.append(event)
        self.steps = [event for event in self.events if event.node]  # without the arguments
        self.turns = [event for event in self.steps if event.end is not None]
        self.changing = self._at(reply["changed"])  # the statement that changed an argument

    def result(self, *path: int) -> Event | None:
        """The last event of the result, or of the part that these indices lead to."""
        made = self._made
        for index in path:
            made = made[1][index] if made and index < len(made[1]) else None
        found = self._at(made[0]) if made else None
        return self.events[-1] if found and self.events[-1].origin is found.origin else found

    def within(self, event: Event) -> Sequence[Event]:
        """All that happened in a turn, or to work out an expression."""
        return self.events[event.first : event.end or event.number + 1]

    def operands(self, event: Event) -> list[Event]:
        """The events of an expression's own parts, in their order."""
        found, at = [], event.number - 1
        while at >= event.first:
            found.append(self.events[at])
            at = found[-1].first - 1
        return [each for each in found[::-1] if self.source.parent.get(each.node) is event.node]

    def tests(self, events: Iterable[Event]) -> list[Event]:
        """The conditions among these events, the latest first."""
        return [event for event in events if event.node in self.source.tests][::-1]

    def guards(self, event: Event) -> Iterator[Event]:
        """The tests that had to come out as they did for this to happen, the latest first."""
        around, parent = set(self.source.above(event.node)), self.source.parent
        for test in self.tests(self.events[max(event.first - LOOK_BACK, 0) : event.first]):
            branch = parent[test.node]
            skips = isinstance(branch, ast.comprehension) or holds(branch, ast.Continue, ast.Return)
            is_near = branch in around or (skips and parent[branch] in around)
            if is_near and test.turns == event.turns[: len(test.turns)]:
                yield test

    def deciding(self, test: Event) -> Event:
        """The comparison that settled a condition, in a helper if it stands there."""
        made = test.origin
        if isinstance(made.node, ast.UnaryOp) and (operands := self.operands(made)):
            return self.deciding(operands[0])
        if test.place or not isinstance(made.node, ast.Constant):
            return test if test.place else made
        asked = self.tests(self.events[test.first : made.number])
        return self.deciding(asked[0]) if asked else test

    def causes(self, *events: Event) -> Iterator[Event]:
        """What these values were made by, decided by and worked out from, the nearest first."""
        waiting, loops = list(events), []
        for event in waiting:
            history = event.history()
            made = history[-1]
            if made.end:  # a loop's variable is seldom the cause
                loops.append(made)
            elif event.kind != "function" and (made.is_true or made.kind == "bool" or made.turns):
                yield made  # which an empty starting value hardly is
            yield from (e for e in history if isinstance(e.node, ast.Subscript | ast.Call))
            last = [e for e in self.within(made) if isinstance(e.node, ast.stmt) and not made.end]
            guards = [each for test in self.guards(made) for each in (self.deciding(test), test)]
            joined = [e for e in history[:-1] if isinstance(e.node, ast.BoolOp | ast.Subscript)]
            parts = [part for each in (*joined, made) for part in self._leaves(each)]
            is_chosen = made.kind == "bool" or isinstance(made.node, ast.Constant)
            earlier = [*guards, *parts] if is_chosen else [*parts, *guards]
            earlier = [*self._additions(made), *last[-1:], *earlier]
            waiting += [each for each in earlier if each not in waiting][: 60 - len(waiting)]
        yield from loops

    def _leaves(self, event: Event) -> list[Event]:
        """The variables and calls that an expression is worked out from, the last first."""
        parts = self.operands(event)[::-1]
        return [
            leaf for part in parts for leaf in (not part.source and self._leaves(part)) or [part]
        ]

    def lines(self, events: Iterable[Event | None]) -> list[Line]:
        nodes = dict.fromkeys(event.node for event in events if event and event.node)
        lines = dict.fromkeys(map(self.source.line, nodes))
        return [line for line in lines if line.piece in self.source.own]

    def stage(self, events: Sequence[Event]) -> list[Line]:
        """The lines of these events, of their `elif`s, and of the names that they read."""
        names = {event.node.id for event in events if isinstance(event.node, ast.Name)}
        stores = (n for n in self.source.nodes if isinstance(getattr(n, "ctx", 0), ast.Store))
        lines = self.lines([*events, *(event.origin for event in events)])
        giving = [self.source.line(node) for node in stores if getattr(node, "id", "") in names]
        skipped = (n for e in events if isinstance(e.node, ast.If) for n in e.node.orelse[:1])
        giving += [self.source.line(node) for node in skipped if isinstance(node, ast.If)]
        return [*lines, *(line for line in giving if line.piece in self.source.own)]

    def _additions(self, made: Event) -> list[Event]:
        """The last call or `+=` that added to a list or a set."""
        later = self.steps if made.size is not None else ()
        owners = {
            self.source.parent[e.node] for e in later if e.size is not None and e.origin is made
        }
        adding = (e for e in later if isinstance(e.node, ast.Call | ast.AugAssign) and e.kind)
        return [e for e in adding if getattr(e.node, "func", e.node) in owners][-1:]

    def _at(self, number: int | None) -> Event | None:
        return None if number is None else self.events[number]
