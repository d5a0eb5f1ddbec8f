"""What is known about one example that an answer gets wrong, and the form of a finding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.source import Line, Source
from lifelab.exercises.diagnosis.trace import Trace
from lifelab.exercises.judging.counterexamples import differing_cells, first_grid
from lifelab.exercises.judging.judge import Ask, Tried
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.literals import same
from lifelab.exercises.model import Rows

MAX_EVENTS, ENDLESS_EVENTS = 60_000, 3_000
MAX_CELLS, MAX_FULL_CELLS = 300, 40  # of an example that is traced, and traced once more


@dataclass(frozen=True)
class Finding:
    mistake: str | None = None  # what the answer does
    lines: Sequence[Line] = ()  # where that was seen, the most telling first
    seen: Sequence[str] = ()  # sentences about the example, likewise
    stage: Sequence[Line] = ()  # all the lines that had a part in it
    cause: str | None = None  # what in the lines makes it do so; only where that is proven
    remarks: Mapping[Line, str] = field(default_factory=dict)  # one is said, of a quoted line
    neighbours: Sequence[Cell] | None = None  # the live ones of the cell
    counted: Rows | None = None  # how often the answer counts each place for the cell
    is_all: bool = True  # false if more is known to be wrong
    has_example: bool = True


class Evidence:
    def __init__(self, tried: Tried, source: Source) -> None:
        self.tried, self.source = tried, source
        self.exercise, self.trial = tried.test.exercise, tried.trial
        self.right = tried.test.expected.result
        self.grid = first_grid(tried.test.arguments) or []
        self.trace = self.on_full_board = Trace(source)  # the second where neighbours are counted
        self.again: Sequence[Trial] = ()  # the same call, made twice more

    async def observe(self, ask: Ask) -> "Evidence":
        """Has the example traced. A trace that ends otherwise than the plain call is dropped."""
        test, was_stopped = self.tried.test, self.trial.was_stopped
        if self.source.pieces and test.size[0] <= MAX_CELLS:
            most = ENDLESS_EVENTS if was_stopped else MAX_EVENTS
            reply = await ask({"trace": test.sent, "events": most})
            if was_stopped or alike(Trial.from_json(reply["trial"]), self.trial):
                self.trace = Trace(self.source, reply)
        if self.is_about_neighbours and test.size[0] <= MAX_FULL_CELLS:
            reply = await ask({"trace": self.all_alive, "events": MAX_EVENTS})
            self.on_full_board = Trace(self.source, reply)
        return self

    @property
    def is_about_neighbours(self) -> bool:
        has_lists = isinstance(self.tried.test.case[0], list) and not self.trial.failure
        return bool(self.exercise.probe and self.cell and has_lists and self.trace.events)

    @cached_property
    def wrong_cell(self) -> Cell | None:
        """The first one of the result."""
        cells = [] if self.exercise.accept else differing_cells(self.trial.result, self.right)
        return next(iter(cells), None)

    @cached_property
    def cell(self) -> Cell | None:
        """The one of the given grid that text, picture and replay speak of."""
        arguments = self.tried.test.arguments
        row, col = self.wrong_cell or (arguments.get("row", -1), arguments.get("col", -1))
        is_inside = row in range(len(self.grid)) and col in range(len(self.grid[0]))
        return (row, col) if is_inside else None

    @property
    def all_alive(self) -> Any:
        """The encoded case with a full board. Of health, 1000 is alive."""
        grid, *others = self.tried.test.sent["tuple"]
        alive = 1000 if max(map(max, grid)) > 1 else 1
        return {"tuple": [[[alive] * len(row) for row in grid], *others]}


def alike(one: Trial, other: Trial) -> bool:
    """The same result, or the same kind of error."""
    if one.failure or other.failure:
        return bool(one.failure and other.failure and one.failure.kind == other.failure.kind)
    is_no_data = "{'other':" in repr(one.value)  # its text may hold an address
    return same(one.result, other.result) or is_no_data
