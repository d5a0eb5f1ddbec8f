"""The world that a board opens with, from whatever the pupil gave."""

from collections.abc import Set

import numpy as np

from lifelab.engine import ALIVE, Cell, GridLike, as_grid, as_health, check_size, parse_rule
from lifelab.engine.arguments import whole_number
from lifelab.errors import LifeError
from lifelab.game.game import Game
from lifelab.game.stepper import check_rule_for
from lifelab.game.worlds import MAX_SIDE, Field, World, as_plane, check_board_size
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.patterns.geometry import placed
from lifelab.patterns.rule_header import Bounds

Start = GridLike | Set[Cell]  # what a board can begin with

MARGIN = 10  # cells around a pattern for which the board had to grow


def initial_world(grid: Start | None, rows: int, cols: int, *, fading: bool) -> World:
    """A grid as it is, a pattern in the middle of `rows` × `cols`, or a set on the plane."""
    rows, cols = whole_number("rows", rows, 1), whole_number("cols", cols, 1)
    check_board_size(rows, cols)
    if isinstance(grid, set | frozenset):
        if fading:
            raise LifeError(_("Slow dying needs a grid. It does not work on a set of cells."))
        return as_plane(grid)
    if grid is None:
        grid = np.zeros((rows, cols), np.uint8)
    elif isinstance(grid, Pattern):
        grid = centred(grid, rows, cols)
    field = Field(_health(grid) if fading else as_grid(grid).copy())
    check_board_size(*field.shape)
    return field


def replacement(world: World, grid: Start) -> World:
    """What takes the place of `world` when a grid, a set or a pattern is put on its board."""
    if isinstance(world, Field):
        if grid is None or isinstance(grid, set | frozenset):
            as_grid(grid)  # refuses it
        return initial_world(grid, *world.shape, fading=world.fading)
    return world.like(grid.cells) if isinstance(grid, Pattern) else as_plane(grid)


def open_pattern(game: Game, pattern: Pattern) -> None:
    """Begin anew with only a pattern, under its rule and edges where the game lets them change."""
    world = replacement(game.world, pattern)
    if stepper := game.own_stepper:
        check_rule_for(world, parse_rule(pattern.rule))
        stepper.rule = parse_rule(pattern.rule)
        stepper.edges = pattern.bounds[0] if pattern.bounds else stepper.edges
    game.replace(world)


def as_pattern(game: Game) -> Pattern:
    """The live cells without the empty space around them."""
    if not game.world.population:
        raise LifeError(_("The board is empty. Draw something first."))
    area = game.world.extent
    check_size(area.rows, area.cols)
    return Pattern(game.world.alive_in(area), str(game.steppers[0].rule))


def centred(pattern: Pattern, rows: int, cols: int) -> np.ndarray:
    """A pattern in the middle of the board that its file names, or of one that is large enough."""
    height, width = pattern.cells.shape
    if pattern.bounds:
        rows, cols = max(pattern.bounds[1], height), max(pattern.bounds[2], width)
    else:
        rows, cols = _room(rows, height), _room(cols, width)
        if rows * cols > MAX_SIDE**2:
            rows, cols = max(height, 1), max(width, 1)
    check_board_size(rows, cols)
    corner = (rows - height) // 2, (cols - width) // 2
    return placed(pattern.cells, Bounds("torus", rows, cols), corner)


def _room(side: int, needed: int) -> int:
    return side if needed <= side else max(needed, min(needed + 2 * MARGIN, MAX_SIDE))


def _health(grid: object) -> np.ndarray:
    """Health values as they are; a grid of only 0 and 1 as dead and alive."""
    health = as_health(grid)
    return health * ALIVE if np.isin(health, (0, 1)).all() else health
