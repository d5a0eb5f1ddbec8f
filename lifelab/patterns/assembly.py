"""From the live cells that a reader finds to a grid, measured before it is allocated."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.engine import MAX_CELLS, Grid, check_size
from lifelab.patterns.source import Numbers, blaming


class LiveRuns(NamedTuple):
    """One or more stretches of live cells: where each starts, its length, its place in the text."""

    rows: Numbers
    cols: Numbers
    lengths: Numbers
    places: NDArray[np.intp]


def assemble(read: Callable[[], Iterator[LiveRuns]]) -> tuple[Grid, int, int]:
    """The live cells' box, its top row and left column. One reading measures, the next draws."""
    top, left, rows, cols = _measure(read())
    cells = np.zeros(rows * cols, np.uint8)
    for runs in read():
        starts = (runs.rows - top) * cols + (runs.cols - left)
        cells[starts] = 1
        longer = runs.lengths > 1
        for start, length in zip(starts[longer], runs.lengths[longer], strict=True):
            cells[start : start + length] = 1
    return cells.reshape(rows, cols), top, left


def _measure(found: Iterator[LiveRuns]) -> tuple[int, int, int, int]:
    """Top, left, rows and columns of the box; a fault at the run that takes it over the limit."""
    top = left = 2**62
    bottom = right = -(2**62)
    culprits = []
    for runs in found:
        # The sides of the box as it is after each run.
        tops = np.minimum.accumulate(np.minimum(runs.rows, top))
        lefts = np.minimum.accumulate(np.minimum(runs.cols, left))
        bottoms = np.maximum.accumulate(np.maximum(runs.rows + 1, bottom))
        rights = np.maximum.accumulate(np.maximum(runs.cols + runs.lengths, right))
        top, left, bottom, right = (int(side[-1]) for side in (tops, lefts, bottoms, rights))
        if (bottom - top) * (right - left) > MAX_CELLS:
            areas = (bottoms - tops).astype(float) * (rights - lefts)
            culprits.append(int(runs.places[(areas > MAX_CELLS).argmax()]))
    if top > bottom:  # no live cell
        return 0, 0, 0, 0
    with blaming(min(culprits, default=0)):
        check_size(bottom - top, right - left)
    return top, left, bottom - top, right - left
