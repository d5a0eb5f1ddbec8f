"""Making grids, and checking those that come from outside."""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any, Literal, NoReturn, Protocol

import numpy as np
from numpy.typing import NDArray

from lifelab.engine.arguments import is_number, whole_number
from lifelab.errors import LifeError
from lifelab.language import N_, _
from lifelab.text import shown


class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Grid = NDArray[np.uint8]
GridLike = Sequence[Sequence[float] | NDArray[Any]] | _HasArray  # lists, an array or a Pattern
Cell = tuple[int, int]  # row, column
Edges = Literal["torus", "dead"]

MAX_CELLS = 25_000_000  # 5000 × 5000, in any shape

_NOT_A_CELL = N_("The grid holds {value} at [{row}][{col}]. A cell is 1 (alive) or 0 (dead).")
_NOT_HEALTH = N_("The grid holds {value} at [{row}][{col}]. Health is a number from 0 to 1000.")


def as_grid(grid: object) -> Grid:
    """A grid as an array of 0 and 1. It may share the input's memory: copy before writing."""
    table = _as_table(grid, _NOT_A_CELL)
    if table.dtype.kind != "b" and not (table.dtype.kind == "u" and table.max() <= 1):
        valid = table == 0
        valid |= table == 1
        _check_cells(table, valid, _NOT_A_CELL)
    return table.astype(np.uint8, copy=False)


def as_health(health: object) -> NDArray[np.float64]:
    """A grid of health values as a new array of floats from 0 to 1000."""
    table = _as_table(health, _NOT_HEALTH)
    _check_cells(table, (table >= 0) & (table <= 1000), _NOT_HEALTH)
    return table.astype(np.float64)


def check_size(rows: int, cols: int) -> None:
    """Refuse a grid that is too large, before anything is allocated."""
    if rows * cols > MAX_CELLS:
        message = _(
            "{rows} rows × {cols} columns are too many cells. "
            "The limit is {millions} million cells, for example {side} × {side}."
        )
        limit = {"millions": MAX_CELLS // 1_000_000, "side": math.isqrt(MAX_CELLS)}
        raise LifeError(message.format(rows=shown(rows), cols=shown(cols), **limit))


def random_grid(
    rows: int = 60, cols: int = 100, *, density: float = 0.5, seed: int | None = None
) -> Grid:
    """A grid in which each cell is alive with the chance `density`. Equal seeds, equal grids."""
    rows, cols = whole_number("rows", rows, 1), whole_number("cols", cols, 1)
    check_size(rows, cols)
    if not (is_number(density) and 0 <= density <= 1):
        message = _("density has to be a number from 0 to 1, such as 0.15 for 15 %, not {value}.")
        raise LifeError(message.format(value=shown(density)))
    chances = (
        _chances if seed is None else np.random.default_rng(whole_number("seed", seed, 0)).random
    )
    cells = np.empty(rows * cols, np.uint8)
    for start in range(0, cells.size, 2**20):  # in parts: a random float takes eight bytes
        part = cells[start : start + 2**20]
        part[:] = chances(part.size) < density
    return cells.reshape(rows, cols)


def _chances(count: int) -> NDArray[Any]:
    """Numbers from 0 up to 1, without numpy.random, whose import delays a browser's first board."""
    return np.frombuffer(random.Random().randbytes(4 * count), np.uint32) / 2**32


def picture(text: str) -> list[list[int]]:
    """The grid drawn in a text with '#' for a live cell and '.' for a dead one."""
    if not isinstance(text, str) or not text.strip():
        message = _('picture needs a text drawn with # and ., such as ".#.", not {value}.')
        raise LifeError(message.format(value=shown(text)))
    lines = [line.strip() for line in text.strip().splitlines()]
    check_size(len(lines), len(lines[0]))
    for row, line in enumerate(lines):
        if strange := line.lstrip("#."):
            message = _("Row {row} of the picture holds {value}. Draw with # (alive) and . (dead).")
            raise LifeError(message.format(row=row, value=shown(strange[0])))
    _check_lengths(lines)
    return [[int(sign == "#") for sign in line] for line in lines]


def to_text(grid: GridLike) -> str:
    """A grid drawn with '#' and '.', as `picture` reads it."""
    signs = np.where(as_grid(grid), np.uint8(ord("#")), np.uint8(ord(".")))
    lines = np.pad(signs, ((0, 0), (0, 1)), constant_values=ord("\n"))
    return lines.tobytes()[:-1].decode("ascii")


def _as_table(grid: Any, complaint: str) -> NDArray[Any]:
    """Rows of numbers as a 2-D array. `complaint` is the message for a cell that is no number."""
    if hasattr(grid, "__array__"):
        grid = array = np.asarray(grid)
        if array.ndim == 2 and array.size and array.dtype.kind in "biuf":
            check_size(*array.shape)
            return array
    _check_rows(grid)
    check_size(len(grid), len(grid[0]))
    _check_lengths(grid)
    if set(map(type, grid)) == {list}:
        with suppress(TypeError, ValueError):  # the usual case, quickly: whole numbers below 256
            flat = bytearray()
            for cells in grid:
                flat += bytearray(cells)
            return np.frombuffer(flat, np.uint8).reshape(len(grid), -1)
    for row, cells in enumerate(grid):  # before numpy sees them: it would unfold nested lists
        if not set(map(type, cells)) <= {int, bool, float}:
            for col, value in enumerate(cells):
                if not isinstance(value, Real | np.bool_):
                    _refuse_cell(value, row, col, complaint)
    return np.array(grid)


def _is_list(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _check_rows(grid: Any) -> None:
    if isinstance(grid, str):
        raise LifeError(_("This is a text, not a grid. picture(text) turns # and . into a grid."))
    if not _is_list(grid):
        message = _("A grid is a list of rows, such as [[0, 1], [1, 0]], not {value}.")
        raise LifeError(message.format(value=shown(grid)))
    check_size(len(grid), 1)
    for row, cells in enumerate(grid):
        if not _is_list(cells):
            message = _("Row {row} of the grid is {value}. A row is a list, such as [0, 1, 0].")
            raise LifeError(message.format(row=row, value=shown(cells)))
    if not any(map(len, grid)):
        raise LifeError(_("The grid is empty. It needs at least one row with one cell."))


def _check_lengths(rows: Sequence[Any]) -> None:
    for row, cells in enumerate(rows):
        if len(cells) != len(rows[0]):
            message = _(
                "Row {row} has length {length}, but row 0 has length {first}. "
                "All rows have to be equally long."
            )
            raise LifeError(message.format(row=row, length=len(cells), first=len(rows[0])))


def _check_cells(table: NDArray[Any], valid: NDArray[np.bool_], complaint: str) -> None:
    if not valid.all():
        row, col = divmod(int(valid.argmin()), table.shape[1])
        _refuse_cell(table[row, col], row, col, complaint)


def _refuse_cell(value: object, row: int, col: int, complaint: str) -> NoReturn:
    raise LifeError(_(complaint).format(value=shown(value), row=row, col=col))
