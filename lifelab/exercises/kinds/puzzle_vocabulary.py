"""What the rules of a draw exercise, and the proof of a predict exercise, can ask about a grid."""

from typing import Any

import numpy as np

from lifelab.engine import picture, step
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Rows
from lifelab.patterns.geometry import cropped

MAX_PERIOD = 60


def population(grid: Rows) -> int:
    return int(np.sum(grid))


def shape(grid: Rows) -> Rows:
    """The grid, cropped to its live cells."""
    cells: Rows = cropped(np.array(grid))[0].tolist()
    return cells


def vocabulary(puzzle: Puzzle) -> dict[str, Any]:
    """The names that a puzzle's tests see."""

    def after(grid: Rows, generations: int = 1) -> Rows:
        edges = puzzle.edges or "dead"
        later: Rows = step(grid, rule=puzzle.rule, edges=edges, generations=generations).tolist()
        return later

    def period(grid: Rows) -> int:
        later = grid
        for generation in range(1, MAX_PERIOD + 1):
            later = after(later)
            if later == grid:
                return generation
        return 0

    return {
        "start": puzzle.start,
        "target": puzzle.target,
        "after": after,
        "period": period,
        "added": lambda grid: int(np.sum(np.array(grid) > np.array(puzzle.start))),
        "removed": lambda grid: int(np.sum(np.array(grid) < np.array(puzzle.start))),
        "population": population,
        "shape": shape,
        "picture": picture,
    }
