"""A case that an answer gets wrong, as pictures and in words."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from lifelab.engine import Cell, Edges
from lifelab.exercises.judging.judge import WRONG, Tried
from lifelab.exercises.literals import as_table, displayed, same
from lifelab.exercises.model import Rows
from lifelab.exercises.result import Counterexample
from lifelab.language import _, ngettext
from lifelab.text import shown

LONG = 30  # characters of a value


def counterexample(
    tried: Tried, cell: Cell | None = None, neighbours: Sequence[Cell] | None = None
) -> Counterexample:
    test, trial = tried.test, tried.trial
    exercise = test.exercise
    arguments = dict(zip(exercise.parameters, displayed(test.sent), strict=False))
    if tried.flaw != WRONG:
        pairs = zip(arguments.items(), displayed(trial.changed_input) or (), strict=False)
        changed = {name: new for (name, old), new in pairs if new != old}
        return Counterexample(arguments, None, None, False, False, changed)
    right, grid = displayed(test.expected.value), first_grid(arguments)
    if neighbours is None and grid and cell and exercise.edges:
        neighbours = live_neighbours(grid, cell, exercise.edges)
    return Counterexample(
        arguments,
        trial.result if as_table(right) else displayed(trial.value),
        right,
        has_result=not trial.failure,
        has_expected=not exercise.accept,
        printed=trial.printed,
        cell=None if neighbours is None else cell,
        neighbours=tuple(neighbours or ()),
    )


def describe(tried: Tried) -> str:
    """The example in one sentence. Of a grid, it names the first wrong cell."""
    example = counterexample(tried)
    given = example.arguments.items()  # the long ones go by their names: the pictures show them
    values = [name if as_table(v) or len(short(v)) > LONG else short(v) for name, v in given]
    call = f"{tried.test.exercise.function}({', '.join(values)})"
    result, right = example.result, example.expected
    if not example.has_result:
        return _("It happens in the call {call}.").format(call=call)
    if not example.has_expected:
        return _("The result of {call} does not fit the task.").format(call=call)
    if differing := differing_cells(result, right):
        return cell_in_words(differing[0], result, right)
    text = _("{call} gives {result}, but should give {expected}.")
    return text.format(call=call, result=_in_words(result), expected=_in_words(right))


def cell_in_words(cell: Cell, result: Any, right: Any) -> str:
    row, col = cell
    text = _("Row {row}, column {col} ends up as {result}, but should be {expected}.")
    ours, theirs = short(result[row][col]), short(right[row][col])
    return text.format(row=row, col=col, result=ours, expected=theirs)


def first_grid(arguments: Mapping[str, Any]) -> Rows | None:
    """The first argument as live and dead cells, if it is a grid. Of health, 1000 is alive."""
    table = as_table(next(iter(arguments.values()), None))
    if table is None:
        return None
    alive = 1000 if np.max(table) > 1 else 1
    return [[int(value == alive) for value in row] for row in table]


def differing_cells(one: Any, other: Any) -> list[Cell]:
    """Where two grids of one shape differ."""
    if not as_table(one) or not as_table(other) or np.shape(one) != np.shape(other):
        return []
    places = product(range(len(one)), range(len(one[0])))
    return [(row, col) for row, col in places if not same(one[row][col], other[row][col])]


def live_neighbours(grid: Rows, cell: Cell, edges: Edges | None) -> tuple[Cell, ...]:
    rows, cols = len(grid), len(grid[0])
    around = [(cell[0] + dr, cell[1] + dc) for dr, dc in product((-1, 0, 1), repeat=2) if dr or dc]
    if edges == "torus":
        around = [(row % rows, col % cols) for row, col in around]
    return tuple((r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols and grid[r][c])


def count_in_words(cell: Cell, neighbours: Sequence[Cell]) -> str:
    text = ngettext(
        "The cell in row {row}, column {col} has {count} live neighbour.",
        "The cell in row {row}, column {col} has {count} live neighbours.",
        len(neighbours),
    )
    return text.format(row=cell[0], col=cell[1], count=len(neighbours))


def short(value: Any) -> str:
    return shown(round(value, 4) if isinstance(value, float) else value)


def _in_words(value: Any) -> str:
    if (table := as_table(value)) and np.size(table) > 6:
        return _("a {rows} × {cols} grid").format(rows=len(table), cols=len(table[0]))
    return short(value) if len(short(value)) <= 2 * LONG else f"{short(value)[:LONG]} …"
