"""Stepping large boards, where the time goes into moving memory: a bit a cell, tile by tile.

A change travels one cell a generation. So a tile that is cut out with a margin of n cells can run
n generations alone, in the processor's cache, before the errors at its border reach the tile.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from lifelab.engine.grids import Grid
from lifelab.engine.rules import Rule

TILE_CELLS = 512 * 1024
TILE_WIDTH = 1024
MAX_MARGIN = 24

_BITS = np.array([[1], [2], [4], [8], [16], [32], [64], [128]], np.uint8)


def advance(grid: Grid, rule: Rule, torus: bool, generations: int) -> Grid:
    """The board after at least one generation."""
    margin = max(1, min(MAX_MARGIN, min(grid.shape) // 4))
    for done in range(0, generations, margin):
        before, grid = grid, np.empty(grid.shape, np.uint8)
        for rows, cols in _tiles(*grid.shape):
            leap = min(margin, generations - done)
            grid[rows, cols] = _advance_tile(before, rows, cols, _terms(rule), torus, leap)
        del before  # no more than two boards at a time
    return grid


def _tiles(rows: int, cols: int) -> Iterator[tuple[slice, slice]]:
    width = min(cols, max(TILE_WIDTH, TILE_CELLS // rows))
    return product(_even_parts(rows, TILE_CELLS // width), _even_parts(cols, width))


def _even_parts(size: int, longest: int) -> list[slice]:
    count = -(-size // longest)
    return [slice(size * part // count, size * (part + 1) // count) for part in range(count)]


def _advance_tile(grid: Grid, rows: slice, cols: slice, terms: int, torus: bool, leap: int) -> Grid:
    height, width = rows.stop - rows.start + 2 * leap, cols.stop - cols.start + 2 * leap

    def packed(board: Grid) -> Grid:
        """The tile and its margin, laid flat and cut into eight strips: one for each bit."""
        strips = np.zeros((8, max(-(-height * width // 8), width + 1)), np.uint8)
        window = strips.reshape(-1)[: height * width].reshape(height, width)
        for (to_rows, from_rows), (to_cols, from_cols) in product(
            _pieces(rows.start - leap, height, board.shape[0], torus),
            _pieces(cols.start - leap, width, board.shape[1], torus),
        ):
            window[to_rows, to_cols] = board[from_rows, from_cols]
        strips *= _BITS
        return np.bitwise_or.reduce(strips)

    cells = packed(grid)
    on_board = None if torus or leap == 1 else packed(np.broadcast_to(np.uint8(1), grid.shape))
    for _generation in range(leap):
        cells = _evaluate(terms, [cells, *_block_totals(cells, width)])
        if on_board is not None:
            cells &= on_board
    window = (cells & _BITS != 0).reshape(-1)[: height * width].reshape(height, width)
    return window[leap:-leap, leap:-leap].view(np.uint8)


def _pieces(start: int, length: int, size: int, torus: bool) -> Iterator[tuple[slice, slice]]:
    """Where a window overlaps the board and, on a torus, its copies: in the window, on the board."""
    for copy in (-size, 0, size) if torus else (0,):
        first, last = max(start, copy), min(start + length, copy + size)
        if first < last:
            yield slice(first - start, last - start), slice(first - copy, last - copy)


def _block_totals(cells: Grid, width: int) -> list[Grid]:
    """The number of live cells in each 3 × 3 block, as four binary digits, lowest first."""
    before, after = cells[-width - 1 :], cells[: width + 1]  # the neighbouring strips, a bit away
    ones, twos = _sum_of_three(np.concatenate([before + before, cells, after >> 1]), width)
    ones, carry = _sum_of_three(ones, 1)
    twos, fours = _sum_of_three(twos, 1)
    second_carry = twos & carry
    twos ^= carry
    return [ones, twos, fours ^ second_carry, fours & second_carry]


def _sum_of_three(bits: Grid, gap: int) -> tuple[Grid, Grid]:
    """Each bit plus those `gap` and 2 × `gap` further on: the low and the high digit."""
    differ = bits[:-gap] ^ bits[gap:]
    low = differ[:-gap] ^ bits[2 * gap :]
    high = differ[:-gap] | differ[gap:]
    high ^= low
    return low, high


@lru_cache(maxsize=64)
def _terms(rule: Rule) -> int:
    """The rule as an XOR of ANDs (its algebraic normal form) over alive and the total's digits.

    Bit n is set if the AND of the inputs named by n's binary digits is one of the terms.
    """
    lives = [rule.lives(alive, total - alive) for total in range(10) for alive in (0, 1)]
    return sum(
        (sum(lives[part] for part in range(term + 1) if part & term == part) % 2) << term
        for term in range(len(lives))
    )


def _evaluate(terms: int, inputs: list[Grid]) -> Grid:
    """The XOR of those ANDs, with the last input factored out as in Horner's method."""
    if terms <= 1:
        return np.full_like(inputs[0], 255 * terms)
    last = (terms.bit_length() - 1).bit_length() - 1
    with_last, without = divmod(terms, 1 << (1 << last))
    result = inputs[last] if with_last == 1 else inputs[last] & _evaluate(with_last, inputs)
    if without == 1:
        return ~result
    return result ^ _evaluate(without, inputs) if without else result
