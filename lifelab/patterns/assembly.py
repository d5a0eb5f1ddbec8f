"""From the live cells that a reader finds to a grid, measured before it is allocated."""

from array import array
from itertools import chain

import numpy as np

from lifelab.engine import MAX_CELLS, Grid, check_size
from lifelab.patterns.source import Runs, blaming


def assemble(runs: Runs) -> tuple[Grid, int, int]:
    """The box around the live cells, with its top row and left column."""
    first = next(runs, None)
    if first is None:
        return np.zeros((0, 0), np.uint8), 0, 0
    _line, first_row, first_col, _length = first
    top = left = bottom = right = 0  # counted from the first cell, so that four bytes hold each
    kept = array("i")
    first_too_far = 0
    for line, row, col, length in chain([first], runs):
        row, col = row - first_row, col - first_col
        if row < top or row >= bottom or col < left or col + length > right:
            top, bottom = min(top, row), max(bottom, row + 1)
            left, right = min(left, col), max(right, col + length)
            if (bottom - top) * (right - left) > MAX_CELLS:
                first_too_far = first_too_far or line
        if not first_too_far:
            kept.fromlist([row, col, length])
    rows, cols = bottom - top, right - left
    with blaming(first_too_far):
        check_size(rows, cols)

    cells, numbers = bytearray(rows * cols), iter(kept)
    for row, col, length in zip(numbers, numbers, numbers, strict=True):
        start = (row - top) * cols + col - left
        cells[start : start + length] = b"\1" * length
    return np.frombuffer(cells, np.uint8).reshape(rows, cols), first_row + top, first_col + left
