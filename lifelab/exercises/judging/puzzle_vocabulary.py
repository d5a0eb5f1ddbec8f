"""What the rules of a draw exercise, and the proof of a predict exercise, can ask about a grid."""

from typing import Any

import numpy as np

from lifelab.engine import picture, step
from lifelab.exercises.model import Grid, Puzzle

MAX_PERIOD = 60


def population(grid: Grid) -> int:
    return int(np.sum(grid))


def shape(grid: Grid) -> Grid:
    """The grid, cropped to its live cells."""
    rows, cols = np.array(grid).nonzero()
    if not rows.size:
        return []
    return np.array(grid)[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1].tolist()


def vocabulary(puzzle: Puzzle) -> dict[str, Any]:
    """The names that a puzzle's tests see."""

    def after(grid: Grid, generations: int = 1) -> Grid:
        return step(grid, edges=puzzle.edges or "dead", generations=generations).tolist()

    def period(grid: Grid) -> int:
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
