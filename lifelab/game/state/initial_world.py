"""The world that a board begins with, from whatever the pupil gave."""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from lifelab.engine import ALIVE, Cell, GridLike, Rule, as_grid, as_health
from lifelab.engine.arguments import whole_number
from lifelab.errors import LifeError
from lifelab.game.state import worlds
from lifelab.game.state.worlds import Field, Plane, World, as_plane, check_board_size
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.patterns.geometry import cropped

Start = GridLike | Set[Cell]  # what a board can begin with

MARGIN = 10  # cells around a pattern for which the board had to grow
SIZE_OF_SETS = (24, 40)  # what a board that began as a set fills at random


class Home(NamedTuple):
    """The size and kind that a board was made with, to which it returns after a large pattern."""

    rows: int
    cols: int
    fading: bool = False
    is_set: bool = False

    def field(self, grid: np.ndarray) -> Field:
        """The live cells of a grid, at its own size."""
        check_board_size(*grid.shape)
        return Field.of(grid, self.fading)

    def centred(self, values: np.ndarray) -> np.ndarray:
        """Cells in the middle of a grid of this size, or of one that is large enough."""
        height, width = values.shape
        rows, cols = _room(self.rows, height), _room(self.cols, width)
        if rows * cols > worlds.MAX_SIDE**2:
            rows, cols = max(height, 1), max(width, 1)
        check_board_size(rows, cols)
        top, left = (rows - height) // 2, (cols - width) // 2
        return np.pad(values, [(top, rows - height - top), (left, cols - width - left)])

    def plane(self, cells: np.ndarray) -> Plane:
        """The cells on the endless plane, in the place that they would have on a field."""
        corner = np.maximum(np.subtract((self.rows, self.cols), cells.shape) // 2, 0)
        return Plane.of(np.argwhere(cells) + corner)


def initial_world(
    grid: Start | None, rows: int | None, cols: int | None, default: Home
) -> tuple[World, Home]:
    """`rows` and `cols` win where they are given; then comes the grid's size, then the default."""
    if isinstance(grid, set | frozenset):
        if default.fading:
            raise LifeError(_("Slow dying needs a grid. It does not work on a set of cells."))
        return as_plane(grid), _sized(Home(*SIZE_OF_SETS, is_set=True), rows, cols)
    if grid is None or isinstance(grid, Pattern):
        cells = np.zeros((0, 0), np.uint8) if grid is None else grid.cells
        if grid is not None and grid.bounds:
            default = _sized(default, grid.bounds.rows, grid.bounds.cols)
        home = _sized(default, rows, cols)
        is_smaller = np.less((home.rows, home.cols), cells.shape).any()
        return home.field(home.centred(cropped(cells)[0] if is_smaller else cells)), home
    values = _health(grid) if default.fading else as_grid(grid)
    home = _sized(_sized(default, *values.shape), rows, cols)
    return Field(home.centred(values)), home


def fits_plane(pattern: Pattern, rule: Rule) -> bool:
    """Whether this is a file without bounds, which the endless plane can hold."""
    is_endless = pattern.from_file and not pattern.bounds
    return is_endless and 0 not in rule.birth and int(pattern.cells.sum()) <= worlds.MAX_POPULATION


def soup_density(grid: Start | None, world: World) -> float | None:
    """The share of live cells, if a grid was given that has them all over it."""
    if isinstance(grid, Pattern) or isinstance(world, Plane):
        return None
    box = cropped(world.grid())[0]
    is_spread = box.size > world.values.size / 2
    return float(f"{world.population / world.values.size:.2g}") if is_spread else None


def _sized(home: Home, rows: int | None, cols: int | None) -> Home:
    rows = home.rows if rows is None else whole_number("rows", rows, 1)
    cols = home.cols if cols is None else whole_number("cols", cols, 1)
    check_board_size(rows, cols)
    return home._replace(rows=rows, cols=cols)


def _room(side: int, needed: int) -> int:
    return side if needed <= side else max(needed, min(needed + 2 * MARGIN, worlds.MAX_SIDE))


def _health(grid: object) -> np.ndarray:
    """Health values as they are; a grid of only 0 and 1 as dead and alive."""
    health = as_health(grid)
    return health * ALIVE if np.isin(health, (0, 1)).all() else health
