"""Generators of test cases. `make_cases` shows which names an exercise's `cases` sees."""

from functools import partial
from itertools import product
from random import Random
from typing import Any

import numpy as np

from lifelab.engine import picture

Rows = list[list[int]]  # a grid as pupils write it
Shape = tuple[int, int]

_RING = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
_THIN_SHAPES = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 5), (5, 1), (2, 5), (4, 2)]
_SHAPES = [(3, 3), (4, 4), (3, 4), (4, 3), (3, 6), (6, 3), (5, 5), (5, 7), (7, 4), (8, 8), (6, 11)]
_HEALTH = [0, 0, 0, 1000, 1000, 1000, 1000, 1000 / 1.1, 999, 550, 221, 219, 200]


def make_cases(expression: str, seed: int | str, shape: Shape | None = None) -> list[Any]:
    """Argument tuples. Given a shape, each generator makes one board of it, in place of its own."""
    shaped = {f.__name__: partial(f, shape=shape) for f in (grids, cells, health_grids, worlds)}
    names = {"np": np, "picture": picture, "random_board": random_board, "rng": Random(seed)}
    cases = eval(f"({expression})", {**names, **shaped})
    return [case if isinstance(case, tuple) else (case,) for case in cases]


def random_board(rng: Random, rows: int, cols: int, density: float = 0.5) -> Rows:
    return [[int(rng.random() < density) for _col in range(cols)] for _row in range(rows)]


def grids(rng: Random, smallest: int = 1, shape: Shape | None = None) -> list[tuple[Rows]]:
    """Boards with at least `smallest` rows and columns, small enough to serve as proofs.

    They hold every neighbour count for a live and a dead cell, lines along and across each edge,
    one-row and other oblong boards, and random ones.
    """
    if shape:
        return [(random_board(rng, *shape, 0.4),)]
    boards = [*_neighbourhoods(rng), *_lines(), *_random_boards(rng), *_lone_cells()]
    return [(board,) for board in boards if min(len(board), len(board[0])) >= smallest]


def cells(
    rng: Random, smallest: int = 1, shape: Shape | None = None
) -> list[tuple[Rows, int, int]]:
    """Boards with a cell: each corner, each edge, the middle, and one anywhere."""
    if shape:
        found, boards = [], [random_board(rng, *shape, 0.7)]
    else:
        found = [(board, 1, 1) for board in (*_neighbourhoods(rng), *_lone_cells())]
        boards = [*_lone_cells()[::2], *_random_boards(rng)[::2]]
    for board in boards:
        rows, cols = len(board), len(board[0])
        places = {*product({0, rows // 2, rows - 1}, {0, cols // 2, cols - 1})}
        places.add((rng.randrange(rows), rng.randrange(cols)))
        found += [(board, row, col) for row, col in sorted(places)]
    return [case for case in found if min(len(case[0]), len(case[0][0])) >= smallest]


def health_grids(
    rng: Random, smallest: int = 1, shape: Shape | None = None
) -> list[tuple[list[list[float]]]]:
    """Boards of health from 0 to 1000, with values on both sides of each threshold."""
    fading = [value for value in _HEALTH if value < 1000]
    boards = [board for (board,) in grids(rng, smallest, shape)]
    plain = [[[1000.0 if cell else 0.0 for cell in row] for row in board] for board in boards[::3]]
    mixed = [
        [[1000 if cell else rng.choice(fading) for cell in row] for row in board]
        for board in boards
    ]
    return [(board,) for board in plain + mixed]


def worlds(rng: Random, shape: Shape | None = None) -> list[tuple[set[tuple[int, int]]]]:
    """Sets of live cells, around the origin and far from it on every side."""
    found = []
    for number, (board,) in enumerate(grids(rng, shape=shape)):
        top, left = [(0, 0), (-1, -2), (rng.randint(-99, 99), rng.randint(-99, 99))][number % 3]
        found.append(({(top + r, left + c) for r, c in np.argwhere(board).tolist()},))
    return found


def _board(rows: int, cols: int, alive: list[tuple[int, int]]) -> Rows:
    return [[int((row, col) in alive) for col in range(cols)] for row in range(rows)]


def _lone_cells() -> list[Rows]:
    return [_board(3, 3, [cell]) for cell in product(range(3), range(3))]


def _neighbourhoods(rng: Random) -> list[Rows]:
    return [
        _board(3, 3, ring + middle)
        for count in range(9)
        for ring in (_RING[:count], rng.sample(_RING, count))
        for middle in ([], [(1, 1)])
    ]


def _lines() -> list[Rows]:
    """Three in a row in the middle, along each edge, and reaching over each edge and corner."""
    boards = [_board(3, 3, [(1, 0), (1, 1), (1, 2)]), _board(3, 3, [(0, 1), (1, 1), (2, 1)])]
    for place, line in product((0, 2, 4), ((1, 2, 3), (4, 0, 1))):
        boards.append(_board(5, 5, [(place, along) for along in line]))
        boards.append(_board(5, 5, [(along, place) for along in line]))
    corners = list(product((0, 3), (0, 3)))
    return boards + [_board(4, 4, [c for c in corners if c != dead]) for dead in corners]


def _random_boards(rng: Random) -> list[Rows]:
    return [
        random_board(rng, rows, cols, density)
        for density in (0.3, 0.5, 0.7)
        for rows, cols in _THIN_SHAPES + _SHAPES
    ] + [random_board(rng, *shape, 1) for shape in ((1, 1), (1, 3), (3, 1), (3, 4), (4, 3))]
