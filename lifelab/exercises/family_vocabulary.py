"""What a family's `parameters` can call."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from lifelab.engine import Cell, Edges, count_neighbours, fade_step, picture, step, to_text
from lifelab.pupil_code import guarded


class Unfit(Exception):
    """These parameters are to be drawn again."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


def scattered(rng: Random, rows: int, cols: int, population: int) -> NDArray[np.int_]:
    cells = [1] * population + [0] * (rows * cols - population)
    rng.shuffle(cells)
    return np.reshape(cells, (rows, cols))


def fates(grid: NDArray[np.int_], edges: Edges) -> tuple[int, ...]:
    """How many cells are born, survive, are lonely and are overcrowded."""
    counts = count_neighbours(grid, edges=edges)
    dead, live = counts[grid == 0], counts[grid == 1]
    return tuple(int(c.sum()) for c in (dead == 3, (live == 2) | (live == 3), live < 2, live > 3))


def rows(grid: NDArray[np.int_], lettered: Sequence[Cell] = ()) -> str:
    """The grid as a picture. A letter is a capital where its cell lives."""
    signs = [list(line) for line in to_text(grid).split()]
    for letter, (row, col) in zip("abcd", lettered, strict=False):
        signs[row][col] = letter.upper() if grid[row, col] else letter
    return "\n".join(map("".join, signs))


_FUNCTIONS = (require, scattered, fates, rows, guarded, count_neighbours, fade_step, picture, step)
VOCABULARY = {"np": np} | {function.__name__: function for function in _FUNCTIONS}
