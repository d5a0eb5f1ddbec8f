"""Cutting live cells out of a grid, and putting them on a board."""

import numpy as np

from lifelab.engine import Grid
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.patterns.rule_header import Bounds


def cropped(grid: Grid) -> tuple[Grid, int, int]:
    """A view of the smallest box around the live cells, with its top row and left column."""
    rows, cols = grid.max(axis=1, initial=0), grid.max(axis=0, initial=0)
    if not rows.any():
        return grid[:0, :0], 0, 0
    top, bottom = int(rows.argmax()), len(rows) - int(rows[::-1].argmax())
    left, right = int(cols.argmax()), len(cols) - int(cols[::-1].argmax())
    return grid[top:bottom, left:right], top, left


def placed(cells: Grid, bounds: Bounds, corner: tuple[int, int] | None = None) -> Grid:
    """A whole board with `cells` at `corner`, or in the middle if they do not fit there."""
    rows, cols = cells.shape
    if rows > bounds.rows or cols > bounds.cols:
        message = _("The pattern ({rows} rows × {cols} columns) does not fit its board {bounds}.")
        raise LifeError(message.format(rows=rows, cols=cols, bounds=bounds))
    top, left = corner or (-1, -1)
    if not (0 <= top <= bounds.rows - rows and 0 <= left <= bounds.cols - cols):
        top, left = bounds.rows // 2 - rows // 2, bounds.cols // 2 - cols // 2
    board = np.zeros((bounds.rows, bounds.cols), np.uint8)
    board[top : top + rows, left : left + cols] = cells
    return board
