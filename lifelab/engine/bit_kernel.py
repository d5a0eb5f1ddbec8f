"""Stepping large boards, where the time goes into moving memory: a bit a cell, tile by tile.

A change travels one cell a generation. So a tile that is cut out with a margin of n cells can run
n generations alone, in the processor's cache, before the errors at its border reach the tile.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from lifelab.engine.circuit import generation_circuit
from lifelab.engine.grids import Grid
from lifelab.engine.rules import Rule

TILE_CELLS = 1024 * 1024
TILE_WIDTH = 1024
MAX_MARGIN = 32

Box = tuple[slice, slice]

_BITS = np.array([[1], [2], [4], [8], [16], [32], [64], [128]], np.uint8)


def advance(grid: Grid, rule: Rule, torus: bool, generations: int) -> Grid:
    """The board after at least one generation."""
    longest_leap = max(1, min(MAX_MARGIN, min(grid.shape) // 4))
    for done in range(0, generations, longest_leap):
        leap = min(longest_leap, generations - done)
        after = np.empty(grid.shape, np.uint8)
        for tile in _tiles(*grid.shape):
            after[tile] = _advance_tile(grid, tile, rule, torus, leap)
        grid = after
    return grid


def _tiles(rows: int, cols: int) -> Iterator[Box]:
    width = min(cols, max(TILE_WIDTH, TILE_CELLS // (rows + 8)))
    return product(_even_parts(rows, TILE_CELLS // (width + 2) + 2), _even_parts(cols, width))


def _even_parts(size: int, longest: int) -> list[slice]:
    count = -(-size // longest)
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]


def _advance_tile(grid: Grid, tile: Box, rule: Rule, torus: bool, leap: int) -> Grid:
    rows, cols = (slice(side.start - leap, side.stop + leap) for side in tile)
    height, width = rows.stop - rows.start, cols.stop - cols.start
    on_board = None
    if not torus and leap > 1:
        on_board = _packed(np.broadcast_to(np.uint8(1), grid.shape), rows, cols, torus)
    cells, gates = generation_circuit(_packed(grid, rows, cols, torus), width, rule, on_board)
    for _generation in range(leap):
        for gate, first, second, out in gates:
            gate(first, second, out)
    window: Grid = (cells & _BITS != 0).reshape(-1)[: height * width].reshape(height, width)
    return window[leap:-leap, leap:-leap].view(np.uint8)


def _packed(grid: Grid, rows: slice, cols: slice, torus: bool) -> Grid:
    """A window on the board, laid flat and cut into eight strips: one for each bit of a byte."""
    height, width = rows.stop - rows.start, cols.stop - cols.start
    strips = np.zeros((8, max(-(-height * width // 8), width + 1)), np.uint8)
    window = strips.reshape(-1)[: height * width].reshape(height, width)
    for to_rows, from_rows in _overlaps(rows, grid.shape[0], torus):
        for to_cols, from_cols in _overlaps(cols, grid.shape[1], torus):
            window[to_rows, to_cols] = grid[from_rows, from_cols]
    strips *= _BITS
    return np.asarray(np.bitwise_or.reduce(strips))


def _overlaps(window: slice, size: int, torus: bool) -> Iterator[tuple[slice, slice]]:
    """Where a window meets the board or, on a torus, its copies: in the window, on the board."""
    for copy in (-size, 0, size) if torus else (0,):
        first, last = max(window.start, copy), min(window.stop, copy + size)
        if first < last:
            yield (
                slice(first - window.start, last - window.start),
                slice(first - copy, last - copy),
            )
