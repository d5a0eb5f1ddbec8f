"""Stepping with a byte a cell, and six calls of numpy a generation that allocate nothing."""

from functools import lru_cache

import numpy as np

from lifelab.engine.grids import Grid
from lifelab.engine.rules import LIFE, Rule

_THREE = np.array(3, np.uint8)  # numpy would convert a plain 3 on every call


def advance(grid: Grid, rule: Rule, torus: bool, generations: int) -> Grid:
    framed = np.zeros((len(grid) + 2, len(grid[0]) + 2), np.uint8)
    framed[1:-1, 1:-1] = grid
    _run(framed, rule, torus, generations)
    return framed[1:-1, 1:-1].copy()


def _run(framed: Grid, rule: Rule, torus: bool, generations: int) -> None:
    """The board lies flat inside a frame one cell wide, so each neighbour is a shifted view."""
    width = len(framed[0])
    size = framed.size - 2 * width
    flat = framed.reshape(-1)
    above, cells, below = flat[:size], flat[width:-width], flat[2 * width :]
    next_cells = cells.view(np.bool_)
    frame = _frame(framed, torus)

    counts, sums = np.empty(size, np.uint8), np.zeros(size + 2, np.uint8)
    left, triples, right = sums[:-2], sums[1:-1], sums[2:]
    table = None if rule == LIFE else _table(rule)
    add, either, equal = np.add, np.bitwise_or, np.equal  # each writes to its third argument

    for _generation in range(generations):
        for side, source in frame:
            side[...] = source
        add(above, below, counts)
        add(counts, cells, triples)
        add(counts, left, counts)
        add(counts, right, counts)
        if table is None:  # 3 | 0, 3 | 1 and 2 | 1 are the only ways to get 3
            either(counts, cells, counts)
            equal(counts, _THREE, next_cells)
        else:
            add(counts, counts, counts)
            add(counts, cells, counts)
            cells.data[:] = counts.tobytes().translate(table)


def _frame(framed: Grid, torus: bool) -> list[tuple[Grid, Grid]]:
    """The sides of the frame to refill before each generation, and from where."""
    left, right, top, bottom = framed[:, 0], framed[:, -1], framed[0], framed[-1]
    if torus:
        return [
            (left, framed[:, -2]),
            (right, framed[:, 1]),
            (top, framed[-2]),
            (bottom, framed[1]),
        ]
    nothing = np.zeros(len(framed), np.uint8)
    return [(left, nothing), (right, nothing)]


@lru_cache(maxsize=64)
def _table(rule: Rule) -> bytes:
    """A cell's next state at the index 2 × neighbours + alive."""
    return bytes(rule.lives(index % 2, index // 2) for index in range(256))
