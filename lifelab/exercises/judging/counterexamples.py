"""Pick the clearest case that an answer gets wrong, and put it into words."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from lifelab.engine import Cell, Edges, fate_in_words
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.literals import as_table, displayed, encode, plain, same
from lifelab.exercises.model import Case, CodeExercise, Rows
from lifelab.exercises.result import Counterexample
from lifelab.language import _, ngettext
from lifelab.text import shown


def size(case: Case) -> tuple[int, ...]:
    """Orders cases from small to large. A whole 3×3 neighbourhood reads better than a sliver."""
    area = weight = slivers = 0
    for value in plain(encode(case)):
        if table := as_table(value):
            area += max(9, len(table) * len(table[0]))
            weight += int(np.count_nonzero(table))
            slivers += min(len(table), len(table[0])) < 3
        elif isinstance(value, list | set | dict | str):
            area += len(value)
    return area, slivers, weight


def counterexample(
    exercise: CodeExercise, case: Case, trial: Trial, expected: Trial
) -> Counterexample:
    arguments = dict(zip(exercise.parameters, displayed(encode(case)), strict=False))
    if not trial.failure and same(trial.result, expected.result):  # only a side effect is wrong
        after = trial.changed_input if isinstance(trial.changed_input, list) else []
        pairs = zip(arguments.items(), displayed(after), strict=False)
        changed = {name: new for (name, old), new in pairs if new != old}
        return Counterexample(arguments, None, None, False, False, changed)
    right = displayed(expected.value)
    cell = _telling_cell(arguments, trial, expected) if exercise.edges else None
    grid = first_grid(arguments)
    return Counterexample(
        arguments,
        trial.result if as_table(right) else displayed(trial.value),
        right,
        has_result=not trial.failure,
        has_expected=not exercise.accept,
        printed=trial.printed,
        cell=cell,
        neighbours=live_neighbours(grid, cell, exercise.edges) if grid and cell else (),
    )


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


def describe(example: Counterexample, function: str) -> str:
    """The counterexample in plain words, to stand beside its pictures or alone."""
    values = [name if as_table(v) else short(v) for name, v in example.arguments.items()]
    call = f"{function}({', '.join(values)})"
    if not example.has_result:
        sentences = [_("It happens in the call {call}.").format(call=call)]
    elif not example.has_expected:
        sentences = [_("The result of {call} does not fit the task.").format(call=call)]
    elif differing := differing_cells(example.result, example.expected):
        text = ngettext(
            "In the result of {call}, {count} cell is wrong.",
            "In the result of {call}, {count} cells are wrong.",
            len(differing),
        )
        sentences = [text.format(call=call, count=len(differing))]
    else:
        text = _("{call} gives {result}, but should give {expected}.")
        shapes_differ = as_table(example.result) and as_table(example.expected)
        result, expected = map(
            _in_words if shapes_differ else short, (example.result, example.expected)
        )
        sentences = [text.format(call=call, result=result, expected=expected)]
    grid = first_grid(example.arguments)
    if grid and example.cell:
        sentences.append(count_in_words(example.cell, example.neighbours))
        if _is_life_step(grid, example):
            row, col = example.cell
            sentences.append(fate_in_words(bool(grid[row][col]), len(example.neighbours)))
    return " ".join(sentences)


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
    table = as_table(value)
    if table is None or np.size(table) <= 6:
        return short(value)
    return _("a {rows} × {cols} grid").format(rows=len(table), cols=len(table[0]))


def _is_life_step(grid: Rows, example: Counterexample) -> bool:
    """Whether Life's rule explains the expected cell; an exercise may ask for something else."""
    expected = as_table(example.expected)
    if not example.cell or not expected or np.shape(expected) != np.shape(grid):
        return False
    row, col = example.cell
    count = len(example.neighbours)
    lives = count == 3 or (count == 2 and bool(grid[row][col]))
    return not np.any(np.array(expected) > 1) and expected[row][col] == lives


def _telling_cell(arguments: Mapping[str, Any], trial: Trial, expected: Trial) -> Cell | None:
    """The cell that was asked about, or else the wrong cell nearest to the middle."""
    grid = first_grid(arguments)
    if grid is None or trial.failure:
        return None
    if isinstance(arguments.get("row"), int) and isinstance(arguments.get("col"), int):
        cells = [(arguments["row"], arguments["col"])]
    else:
        cells = differing_cells(trial.result, expected.result)
    rows, cols = len(grid), len(grid[0])
    return min(
        ((row, col) for row, col in cells if 0 <= row < rows and 0 <= col < cols),
        key=lambda cell: abs(cell[0] - (rows - 1) / 2) + abs(cell[1] - (cols - 1) / 2),
        default=None,
    )
