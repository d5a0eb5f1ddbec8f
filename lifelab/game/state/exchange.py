"""Grids and patterns go onto a board and come off it, each with its rule, edges, size and name."""

from dataclasses import replace

from lifelab.engine import LIFE, Cell, Grid, as_grid, check_size, parse_rule
from lifelab.errors import LifeError
from lifelab.game.state.game import Game
from lifelab.game.state.initial_world import Start, fits_plane, initial_world, soup_density
from lifelab.game.state.wording import edges_in_words
from lifelab.game.state.worlds import Area, BoardEdges, Plane, World, as_plane
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.patterns.rule_header import Bounds


def open_pattern(game: Game, pattern: Pattern) -> str:
    """Begin anew with only a pattern. Returns a warning if the board cannot be its world.

    A file brings its rule and edges. A pattern from the catalogue takes those of the board.
    """
    setup, rule = game.setup, parse_rule(pattern.rule)
    brings_rule = pattern.from_file or pattern.bounds or rule != LIFE
    steppers = setup.steppers
    if brings_rule and not setup.has_function:
        steppers = tuple(replace(stepper, rule=rule) for stepper in steppers)
    if pattern.bounds and setup.is_free:
        steppers = (replace(steppers[0], edges=pattern.bounds.edges),)
    setup = setup._replace(steppers=steppers).named_after(pattern)
    game.replace(_world_for(game, pattern), setup)

    warnings = []
    if setup.has_function and rule != steppers[0].rule:
        message = _("The pattern is made for the rule {rule}, but here your function decides.")
        warnings.append(message.format(rule=rule))
    wanted: BoardEdges = pattern.bounds.edges if pattern.bounds else "endless"
    if (pattern.bounds or pattern.from_file) and game.edges() != wanted:
        message = _("The pattern is made for other edges ({edges}), so it may behave differently.")
        warnings.append(message.format(edges=edges_in_words(wanted)))
    return " ".join(warnings)


def as_pattern(game: Game) -> Pattern:
    """A pattern that has the same future as the board, wherever it is opened."""
    world, setup, stepper = game.world, game.setup, game.steppers[0]
    if not world.population:
        raise LifeError(_("The board is empty. Draw something first."))
    bounds = Bounds(stepper.edges, *world.shape) if world.shape else ""
    cells = _cells_in(world, world.extent)
    rule = f"{stepper.rule}{bounds}"
    return Pattern(cells, rule, setup.name, setup.author, comments=setup.comments)


def put_grid(game: Game, grid: Start) -> None:
    """A new start, which undo does not go behind: the code's own output describes this one."""
    if game.home.is_set:
        game.replace(as_plane(grid), game.setup.unnamed())
    else:
        if grid is None or isinstance(grid, set | frozenset):
            as_grid(grid)  # refuses it
        world, game.home = initial_world(grid, None, None, game.home)
        density = soup_density(grid, world) or game.setup.density
        game.replace(world, game.setup.unnamed()._replace(density=density))
    game.forget()


def live_cells(game: Game) -> Grid | set[Cell]:
    """A set or an array, as the board was made, whatever has been opened on it since."""
    world, home = game.world, game.home
    if isinstance(world, Plane):
        return world.grid() if home.is_set else _cells_in(world, _around_home(game))
    return Plane.of(world.cells).grid() if home.is_set else world.grid()


def set_edges(game: Game, edges: BoardEdges) -> None:
    """Change the edges and keep the live cells. A field grows until it holds them."""
    world = game.world
    if edges == "endless":
        if world.shape:
            game.change(world=Plane.of(world.cells))
        return
    if isinstance(world, Plane):
        world = game.home.field(game.home.centred(_cells_in(world, _around_home(game))))
    steppers = (replace(game.steppers[0], edges=edges),)
    game.change(game.setup._replace(steppers=steppers), world)


def _world_for(game: Game, pattern: Pattern) -> World:
    home, is_endless = game.home, game.world.shape is None
    if game.setup.is_free and (pattern.bounds or pattern.from_file):
        is_endless = fits_plane(pattern, parse_rule(pattern.rule))
    if is_endless:
        return home.plane(pattern.cells)
    return home.field(pattern.cells if pattern.bounds else home.centred(pattern.cells))


def _around_home(game: Game) -> Area:
    """The board's first size, widened to hold every live cell of a plane."""
    top, left, rows, cols = game.world.extent
    bottom, right = max(top + rows, game.home.rows), max(left + cols, game.home.cols)
    top, left = min(top, 0), min(left, 0)
    return Area(top, left, bottom - top, right - left)


def _cells_in(world: World, area: Area) -> Grid:
    check_size(area.rows, area.cols)
    return world.alive_in(area)
