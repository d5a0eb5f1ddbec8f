"""What is known about one example that an answer gets wrong, and the form of a finding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.source import Line, Source
from lifelab.exercises.diagnosis.trace import Trace
from lifelab.exercises.judging.counterexamples import differing_cells
from lifelab.exercises.judging.judge import Ask, Tried
from lifelab.exercises.judging.references import defined
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.judging.tracing import trace_call
from lifelab.exercises.literals import as_table, same
from lifelab.exercises.model import CodeExercise, Rows
from lifelab.pupil_code import program_of

MAX_EVENTS, ENDLESS_EVENTS = 60_000, 3_000
MAX_CELLS = 300  # of an example that is traced


@dataclass(frozen=True)
class Finding:
    mistake: str | None = None  # what the answer does
    cause: str | None = None  # what makes it do so, in the first of the lines; only where proven
    lines: Sequence[Line] = ()  # where it was seen, the most telling first
    seen: Sequence[str] = ()  # sentences about the example, likewise
    remarks: Mapping[Line, str] = field(default_factory=dict)  # one is said, of a quoted line
    stage: Sequence[Line] = ()  # all the lines that had a part in it
    neighbours: Sequence[Cell] | None = None  # the live ones of the cell
    counted: Rows | None = None  # how often the answer counts each place for the cell
    is_all: bool = True  # false if more is known to be wrong
    has_example: bool = True


@dataclass(frozen=True)
class Evidence:
    tried: Tried
    source: Source
    trace: Trace
    on_full_board: Trace  # the same call with every cell alive, where neighbours are counted
    again: Sequence[Trial] = ()  # the same call, made twice more

    @property
    def exercise(self) -> CodeExercise:
        return self.tried.test.exercise

    @property
    def trial(self) -> Trial:
        return self.tried.trial

    @property
    def right(self) -> Any:
        return self.tried.test.expected.result

    @cached_property
    def grid(self) -> list[list[float]] | None:
        return as_table(next(iter(self.tried.test.arguments.values()), None))

    @cached_property
    def wrong_cell(self) -> Cell | None:
        """The first one of the result."""
        cells = [] if self.exercise.accept else differing_cells(self.trial.result, self.right)
        return next(iter(cells), None)

    @cached_property
    def cell(self) -> Cell | None:
        """The one of the given grid that text, picture and replay speak of."""
        grid, arguments = self.grid, self.tried.test.arguments
        if not grid or self.exercise.probe not in ("counts", "step") and not self.exercise.edges:
            return None
        row, col = self.wrong_cell or (arguments.get("row"), arguments.get("col"))
        return (row, col) if row in range(len(grid)) and col in range(len(grid[0])) else None

    def solutions_trace(self, case: Any) -> Trace:
        solution = defined(self.exercise.solution, self.exercise.function).value
        if solution is None:
            return Trace(self.source)
        program = program_of(solution)
        return Trace(Source(program.pieces), trace_call(solution, program, case, MAX_EVENTS))


async def observe(tried: Tried, source: Source, ask: Ask) -> Evidence:
    """Has the example traced. A trace that ends otherwise than the plain call is dropped."""
    test, nothing = tried.test, Trace(source)
    evidence = Evidence(tried, source, nothing, nothing)
    if not source.pieces or test.size[0] > MAX_CELLS:
        return evidence
    most = ENDLESS_EVENTS if tried.trial.was_stopped else MAX_EVENTS
    trace = Trace(source, await ask({"trace": test.sent, "events": most}))
    if not tried.trial.was_stopped and not alike(trace.trial, tried.trial):
        trace = nothing
    if not (evidence.cell and trace.events and isinstance(test.case[0], list)):
        return Evidence(tried, source, trace, nothing)
    full = await ask({"trace": all_alive(test.sent), "events": most})
    return Evidence(tried, source, trace, Trace(source, full))


def all_alive(case: Any) -> Any:
    """An encoded case with a full board. Of health, 1000 is alive."""
    grid, *others = case["tuple"]
    alive = 1000 if max(map(max, grid)) > 1 else 1
    return {"tuple": [[[alive] * len(row) for row in grid], *others]}


def alike(one: Trial, other: Trial) -> bool:
    """The same result, or the same kind of error."""
    if one.failure or other.failure:
        return bool(one.failure and other.failure and one.failure.kind == other.failure.kind)
    is_no_data = '"other"' in f"{one.value}{other.value}".replace("'", '"')
    return same(one.result, other.result) or (is_no_data and type(one.result) is type(other.result))
