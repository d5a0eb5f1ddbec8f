"""One generation of a board, with edges (Field) or without (Plane). Neither is ever changed."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any, Literal, NamedTuple

import numpy as np

from lifelab.engine import ALIVE, Cell, Edges, Rule
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown

BoardEdges = Edges | Literal["endless"]

MAX_SIDE = 1024  # a field may have any shape of this side's area
MAX_POPULATION = 250_000  # of a plane
FARTHEST = 10**9  # a plane's rows and columns, so that both fit in one 64-bit key
_ROW = 2**32
_AROUND = np.array([r * _ROW + c for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c], np.int64)


class Area(NamedTuple):
    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def around(cls, cells: np.ndarray) -> "Area":
        """The smallest area that holds some (row, col) pairs."""
        return cls(*cells.min(axis=0).tolist(), *(np.ptp(cells, axis=0) + 1).tolist())

    def holds(self, row: Any, col: Any) -> Any:
        """Whether a cell is inside; for arrays, which cells are."""
        down, across = row - self.top, col - self.left
        return (down >= 0) & (down < self.rows) & (across >= 0) & (across < self.cols)


def check_board_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_SIDE**2:
        message = _(
            "{rows} rows × {cols} columns are too many for a board. "
            "It holds up to {side} × {side} cells."
        )
        raise LifeError(message.format(rows=shown(rows), cols=shown(cols), side=MAX_SIDE))


@dataclass(frozen=True, eq=False)
class Field:
    values: np.ndarray  # 0 and 1 as uint8, or health as floats

    @classmethod
    def of(cls, grid: np.ndarray, fading: bool) -> "Field":
        return cls(grid * float(ALIVE) if fading else grid.astype(np.uint8))

    @property
    def fading(self) -> bool:
        return self.values.dtype.kind == "f"

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), len(self.values[0])

    @property
    def nbytes(self) -> int:
        return self.values.nbytes

    @property
    def extent(self) -> Area:
        return Area(0, 0, *self.shape)

    @property
    def cells(self) -> np.ndarray:
        return np.argwhere(self._alive(self.values))

    @cached_property
    def population(self) -> int:
        return int(np.count_nonzero(self._alive(self.values)))

    def grid(self) -> np.ndarray:
        return self._alive(self.values).copy()

    def alive_in(self, area: Area) -> np.ndarray:
        return self._alive(self._cut(area))

    def health_in(self, area: Area) -> np.ndarray:
        return self._cut(area) if self.fading else self._cut(area).astype(np.int16) * ALIVE

    def counts_in(self, area: Area, block: int) -> np.ndarray:
        """The live cells in each square of `block` × `block` cells."""
        alive = np.pad(self.alive_in(area), [(0, -area.rows % min(block, area.rows)), (0, 0)])
        bands = alive.reshape(-1, min(block, area.rows), area.cols).sum(axis=1, dtype=np.int32)
        return np.add.reduceat(bands, np.arange(0, area.cols, block), axis=1)

    def surroundings(self, area: Area, edges: Edges) -> np.ndarray:
        """The live cells of an area and of the ring around it."""
        padded = np.pad(self._alive(self.values), 1, "wrap" if edges == "torus" else "constant")
        return padded[area.top : area.top + area.rows + 2, area.left : area.left + area.cols + 2]

    def with_cells(self, cells: np.ndarray, alive: bool) -> "Field":
        """With the (row, col) pairs in `cells` set. Those outside are ignored."""
        values = self.values.copy()
        rows, cols = cells[self.extent.holds(*cells.T)].T
        values[rows, cols] = alive * (ALIVE if self.fading else 1)
        return Field(values)

    def _alive(self, values: np.ndarray) -> np.ndarray:
        return (values == ALIVE).view(np.uint8) if self.fading else values

    def _cut(self, area: Area) -> np.ndarray:
        return self.values[area.top : area.top + area.rows, area.left : area.left + area.cols]


@dataclass(frozen=True, eq=False)
class Plane:
    keys: np.ndarray  # row * 2**32 + col of each live cell, sorted
    shape = None

    def __post_init__(self) -> None:
        _check_population(len(self.keys))

    @classmethod
    def of(cls, cells: np.ndarray) -> "Plane":
        """From (row, col) pairs."""
        return cls(np.sort(_keys(cells)))

    @property
    def cells(self) -> np.ndarray:
        rows = (self.keys + _ROW // 2) // _ROW
        return np.column_stack([rows, self.keys - rows * _ROW])

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes

    @property
    def population(self) -> int:
        return len(self.keys)

    @cached_property
    def extent(self) -> Area:
        """The smallest area that holds every live cell."""
        return Area.around(self.cells) if self.population else Area(0, 0, 1, 1)

    def grid(self) -> set[Cell]:
        return {(row, col) for row, col in self.cells.tolist()}

    def alive_in(self, area: Area) -> np.ndarray:
        cells, alive = self.cells, np.zeros((area.rows, area.cols), np.uint8)
        alive[*(cells[area.holds(*cells.T)] - area[:2]).T] = 1
        return alive

    def health_in(self, area: Area) -> np.ndarray:
        return np.asarray(self.counts_in(area, 1) * ALIVE)

    def counts_in(self, area: Area, block: int) -> np.ndarray:
        cells = self.cells
        rows, cols = ((cells[area.holds(*cells.T)] - area[:2]) // block).T
        height, width = -(-area.rows // block), -(-area.cols // block)
        squares = (rows * width + cols).astype(np.intp)
        return np.bincount(squares, minlength=height * width).reshape(height, width)

    def surroundings(self, area: Area, edges: Edges) -> np.ndarray:
        return self.alive_in(Area(area.top - 1, area.left - 1, area.rows + 2, area.cols + 2))

    def with_cells(self, cells: np.ndarray, alive: bool) -> "Plane":
        keys = _keys(cells[(np.abs(cells) <= FARTHEST).all(axis=1)])
        return Plane((np.union1d if alive else np.setdiff1d)(self.keys, keys))

    def stepped(self, rule: Rule) -> "Plane":
        near, counts = np.unique(self.keys[:, None] + _AROUND, return_counts=True)
        alive = np.isin(near, self.keys, assume_unique=True)
        table = np.array([[count in allowed for count in range(9)] for allowed in rule])
        keys = near[table[alive.view(np.uint8), counts]]
        if 0 in rule.survival:
            keys = np.union1d(keys, np.setdiff1d(self.keys, near))
        return Plane(keys)


World = Field | Plane


def as_plane(cells: object) -> Plane:
    """A set of (row, col) pairs from outside, checked."""
    if not isinstance(cells, set | frozenset):
        message = _("A board without edges needs a set of (row, col) pairs, not {value}.")
        raise LifeError(message.format(value=shown(cells)))
    _check_population(len(cells))
    for cell in cells:
        if not (isinstance(cell, tuple) and len(cell) == 2 and all(map(_is_coordinate, cell))):
            message = _(
                "The set holds {value}. A cell is a pair (row, col) of whole numbers "
                "between -{limit} and {limit}."
            )
            raise LifeError(message.format(value=shown(cell), limit=FARTHEST))
    return Plane.of(np.array(list(cells), np.int64).reshape(-1, 2))


def differences(first: World, second: World) -> int:
    """In how many cells two worlds of one kind differ."""
    if isinstance(first, Plane) and isinstance(second, Plane):
        return len(np.setxor1d(first.keys, second.keys, assume_unique=True))
    return int(np.count_nonzero(first.alive_in(first.extent) != second.alive_in(first.extent)))


def _is_coordinate(value: Any) -> bool:
    return (type(value) is int or isinstance(value, Integral)) and abs(int(value)) <= FARTHEST


def _keys(cells: np.ndarray) -> np.ndarray:
    return np.asarray(cells[:, 0].astype(np.int64) * _ROW + cells[:, 1])


def _check_population(population: int) -> None:
    if population > MAX_POPULATION:
        message = _("A board without edges holds up to {limit} live cells. These are {count}.")
        raise LifeError(message.format(limit=MAX_POPULATION, count=population))
