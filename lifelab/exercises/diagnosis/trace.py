"""What one call did, and the ways to follow a value back through it."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lifelab.exercises.diagnosis.source import Line, Source
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.judging.tracing import GIVEN, Noted


@dataclass(eq=False)
class Event(Noted):
    """With nodes and events in place of their numbers. An argument has no node."""

    number: int = 0
    turns: tuple["Event", ...] = ()  # those that it happened in, from the outside in

    @property
    def is_true(self) -> bool:
        if self.size is not None:
            return self.size > 0
        return bool(self.value) or self.kind == "function"

    def history(self) -> list["Event"]:
        """The events that handed this value on, back to the one that made it."""
        events = [self]
        while events[-1].source and events[-1].source.node:
            events.append(events[-1].source)
        return events

    @property
    def origin(self) -> "Event":
        return self.history()[-1]


class Trace:
    """Without a reply it is empty: then nothing was seen."""

    def __init__(self, source: Source, reply: dict[str, Any] | None = None) -> None:
        reply = reply or {"events": [], "trial": Trial().to_json(), "made": None, "changed": None}
        self.source, self.trial = source, Trial.from_json(reply["trial"])
        self.events: list[Event] = []
        turns: tuple[Event, ...] = ()
        for number, fields in enumerate(reply["events"]):
            event = Event(*fields)
            event.number, event.place = number, event.place and tuple(event.place)
            event.node = None if event.node == GIVEN else source.nodes[event.node]
            event.source, event.first = self._at(event.source), min(event.first, number)
            event.items = [self.events[item] for item in event.items]
            self.events.append(event)
            while turns and number >= (turns[-1].end or 0):
                turns = turns[:-1]
            event.turns, turns = turns, (turns if event.end is None else (*turns, event))
        self.steps = [event for event in self.events if event.node]  # without the arguments
        self.turns = [event for event in self.steps if event.end is not None]
        self.changing = self._at(reply["changed"])  # the statement that changed an argument
        self.terms: dict[Event, list[Any]] = {}  # see `cells.terms`
        self._made = reply["made"]

    def result(self, *path: int) -> Event | None:
        """The last event of the result, or of the part that these indices lead to."""
        made = self._made
        for index in path:
            made = made[1][index] if made and index < len(made[1]) else None
        return self._at(made[0]) if made else None

    def within(self, event: Event) -> Sequence[Event]:
        """All that happened in a turn, or to work out an expression."""
        return self.events[event.first : event.end or event.number + 1]

    def operands(self, event: Event) -> list[Event]:
        """The events of an expression's own parts, in their order."""
        found, at = [], event.number - 1
        while at >= event.first:
            found.append(self.events[at])
            at = found[-1].first - 1
        parent = self.source.parent
        return [each for each in found[::-1] if parent.get(each.node) is event.node]

    def tests(self, events: Iterable[Event]) -> list[Event]:
        return [event for event in events if event.node in self.source.tests]

    def deciding(self, test: Event) -> Event:
        """The comparison that settled a condition, in a helper if it stands there."""
        made = test.origin
        if isinstance(made.node, ast.UnaryOp) and (operands := self.operands(made)):
            return self.deciding(operands[0])
        if test.place or not isinstance(made.node, ast.Constant):
            return test if test.place else made
        asked = self.tests(self.events[test.first : made.number])
        return self.deciding(asked[-1]) if asked else test

    def assignment(self, name: str, before: Event) -> Event | None:
        """The last statement that gave this name a value."""
        for event in reversed(self.events[: before.number]):
            if isinstance(event.node, ast.Assign) and name in map(ast.unparse, event.node.targets):
                return event
        return None

    def lines(self, events: Iterable[Event | None]) -> list[Line]:
        nodes = dict.fromkeys(event.node for event in events if event and event.node)
        return list(dict.fromkeys(map(self.source.line, nodes)))

    def feeding(self, events: Iterable[Event]) -> Iterator[Event]:
        """These events, and the earlier ones that their values were worked out from."""
        waiting = list(events)
        seen = set(waiting)
        for event in waiting:
            yield event
            earlier = {event.source, *(self.within(event) if event.end is None else ())}
            if event.end is not None:  # a turn takes its value from the loop's head
                earlier.add(self._head(event))
            waiting += [each for each in earlier - seen if each]
            seen.update(each for each in earlier if each)

    def _head(self, turn: Event) -> Event | None:
        items = getattr(turn.node, "iter", None)
        before = (self.events[n] for n in range(turn.number, -1, -1))
        return next((event for event in before if event.node is items), None) if items else None

    def _at(self, number: int | None) -> Event | None:
        return None if number is None else self.events[number]
