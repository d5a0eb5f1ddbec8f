"""Record a call, and turn its steps into the plain data that the player shows."""

import copy
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from lifelab.language import _
from lifelab.pupil_code import Outcome, explain, guarded, program_of
from lifelab.pupil_code.noting import nodes_of, noting_trees
from lifelab.pupil_code.program import Piece
from lifelab.pupil_code.replay.recorder import Enough, GridView, Recorder, Step, Touch, is_grid
from lifelab.pupil_code.rewriting import rewritten
from lifelab.text import shown

MAX_SECONDS = 10.0
UNWRITTEN = object()


@dataclass(frozen=True)
class Recording:
    steps: list[Step]
    arguments: list[Any]  # as the call left them
    outcome: Outcome
    pieces: list[Piece]

    @property
    def ending(self) -> str:
        failure = self.outcome.failure
        if failure and failure.kind == Enough.__name__:
            return failure.detail
        if failure:
            return explain(failure)
        if self.outcome.value is None:
            return _("The function has ended, and returns nothing (None).")
        return _("The function has ended.")

    def writes_old_grid(self, touch: Touch) -> bool:
        grids = filter(is_grid, self.arguments)
        return touch.writes and any(touch.row is row for grid in grids for row in grid)

    def step_of_result(self, row: int, col: int) -> int:
        """The step that gave this cell of the result its value, or the last if none did."""
        value = self.outcome.value
        line = value[row] if is_grid(value) else None
        found = self.steps_with(lambda t: t.writes and t.row is line and t.col == col)
        return max(found, default=len(self.steps) - 1)

    def steps_with(self, wanted: Callable[[Touch], bool]) -> list[int]:
        return [n for n, step in enumerate(self.steps) if any(map(wanted, step.touches))]

    def cell_steps(self) -> list[int]:
        """Where "next cell" stops: at each write into a grid or, if there is none, at each read."""
        rows = {id(row) for step in self.steps for view in step.grids.values() for row in view.rows}
        writes = self.steps_with(lambda touch: touch.writes and id(touch.row) in rows)
        return writes or self.steps_with(lambda touch: id(touch.row) in rows)


def record(function: Callable[..., Any], arguments: Sequence[Any]) -> Recording:
    """Call the function on copies of the arguments."""
    program = program_of(function)
    recorder = Recorder(nodes_of(piece.tree() for piece in program.pieces))
    copies = copy.deepcopy(list(arguments))
    with rewritten(program, noting_trees(program), recorder):
        outcome = guarded(function, *copies, seconds=MAX_SECONDS)
    recorder.finish()
    if is_grid(outcome.value):
        _show_growing(outcome.value, recorder.steps)
    return Recording(recorder.steps, copies, outcome, program.pieces)


def _show_growing(result: list[list[Any]], steps: list[Step]) -> None:
    """Add the result so far to the steps, if its rows are filled before they join any grid."""
    places = {id(row): number for number, row in enumerate(result)}
    writes = [[t for t in step.touches if t.writes and id(t.row) in places] for step in steps]
    if all(_places_of(t, step) for step, own in zip(steps, writes, strict=True) for t in own):
        return
    cells: list[list[Any]] = [[UNWRITTEN] * len(row) for row in result]
    for step, own in zip(steps, writes, strict=True):
        for touch in (touch for touch in own if touch.col < len(touch.row)):
            cells[places[id(touch.row)]][touch.col] = touch.row[touch.col]
        step.grids.pop("return", None)
        step.grids[_("result")] = GridView(id(result), tuple(result), tuple(map(tuple, cells)))


def player_data(recording: Recording) -> dict[str, Any]:
    """A step names its listing and its grids by number, since most steps change neither."""
    listings: dict[Piece, int] = {}
    grids: dict[str, int] = {}
    steps = []
    for step in recording.steps:
        above = (p for p in recording.pieces if p.file == step.file and p.line <= step.line)
        piece = max(above, key=lambda each: each.line)
        views = {name: _grid_text(view.cells) for name, view in step.grids.items()}
        steps.append(
            {
                "listing": listings.setdefault(piece, len(listings)),
                "line": step.line,
                "variables": list(step.variables.items()),
                "grids": [
                    [name, grids.setdefault(text, len(grids))] for name, text in views.items()
                ],
                "marks": list(_marks(recording, step)),
            }
        )
    return {
        "steps": steps,
        "grids": [json.loads(text) for text in grids],
        "listings": [{"first": each.line, "lines": each.text.splitlines()} for each in listings],
        "cellSteps": recording.cell_steps(),
        "ending": recording.ending,
    }


def _grid_text(cells: tuple[tuple[Any, ...], ...]) -> str:
    def text(cell: Any) -> str:
        if cell is UNWRITTEN:
            return ""
        return f"{cell:.0f}" if isinstance(cell, float) else shown(cell)[:6]

    return json.dumps([[text(cell) for cell in row] for row in cells])


def _marks(recording: Recording, step: Step) -> Iterator[list[Any]]:
    """Grid, row, column and what is done there."""
    for touch in step.touches:
        kind = "overwrite" if recording.writes_old_grid(touch) else "write"
        kind = kind if touch.writes else "wrap" if touch.wrapped else "read"
        yield from ([name, row, touch.col, kind] for name, row in _places_of(touch, step))


def _places_of(touch: Touch, step: Step) -> list[tuple[str, int]]:
    """The grids and row numbers in which the touched row stands. Aliased rows stand in several."""
    return [
        (name, number)
        for name, view in step.grids.items()
        for number, row in enumerate(view.rows)
        if row is touch.row
    ]
