"""The board that pupils draw on and run."""

from typing import get_args

from ipywidgets import Widget

from lifelab.engine import Edges, Rule, parse_rule
from lifelab.engine.arguments import check_choice, is_number
from lifelab.errors import LifeError
from lifelab.game.state.exchange import set_edges
from lifelab.game.state.game import Game
from lifelab.game.state.initial_world import Home, Start, fits_plane, initial_world, soup_density
from lifelab.game.state.moment import DENSITY, Setup
from lifelab.game.state.step_function import StepCaller, StepFunction
from lifelab.game.state.stepper import Stepper, check_function
from lifelab.game.state.worlds import World
from lifelab.game.view.painting import View
from lifelab.game.view.palette import ColourFunction, Palette
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.text import shown
from lifelab.widgets.board import toolbar
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.game_widget import GameWidget
from lifelab.widgets.board.player import Player

SLOWEST, FASTEST = 0.1, 60


class Board(GameWidget):
    """A Game of Life to draw on. It begins empty and paused, or with a grid, pattern or set.

    Unless you or the pattern say otherwise, it runs B3/S23 on a torus of 60 rows and 100 columns.
    `step` is your own function from one generation to the next, and `colour` your own from
    health (0 to 1000) to (red, green, blue). `view` is "cells", "counts" or "preview".
    With `fading`, dead cells fade slowly; with `steady` too, none of them halts on the way.
    """

    def __init__(
        self,
        grid: Start | None = None,
        *,
        rows: int | None = None,
        cols: int | None = None,
        step: StepFunction | None = None,
        rule: str | Rule | None = None,
        edges: Edges | None = None,
        speed: float = 15,
        fading: bool = False,
        steady: bool = False,
        colour: ColourFunction | None = None,
        view: View = "cells",
        running: bool = False,
    ) -> None:
        _check(step=step, colour=colour, edges=edges, speed=speed, view=view)
        pattern = grid if isinstance(grid, Pattern) else Pattern([[0]])
        stepper = Stepper(
            parse_rule(pattern.rule if rule is None else rule),
            edges or (pattern.bounds.edges if pattern.bounds else "torus"),
            None if step is None else StepCaller(step),
            steady=bool(steady),
        )
        home = Home(60, 100, bool(fading))
        needs_field = fading or any(given is not None for given in (rows, cols, edges, step))
        if fits_plane(pattern, stepper.rule) and not needs_field:
            world: World = home.plane(pattern.cells)
        else:
            world, home = initial_world(grid, rows, cols, home)
        density = soup_density(grid, world)
        game = Game(world, Setup((stepper,), density or DENSITY).named_after(pattern), home)
        if home.is_set and step is None and (edges or rows or cols):
            set_edges(game, stepper.edges)
            game.forget()
        game.speed, game.running = float(speed), bool(running)
        player = Player(game, Palette(colour), view)
        side = group("lifelab-side", *self._beside(player, is_soup=density is not None))
        super().__init__(player, [*player.surfaces, side], below=self._below(player))

    def _beside(self, player: Player, *, is_soup: bool) -> list[Widget]:
        is_blank = not player.game.world.population
        return toolbar.side(player, clear=is_blank, reseed=is_soup, stamps=is_blank)

    def _below(self, player: Player) -> list[Widget]:
        return []


def _check(*, step: object, colour: object, edges: object, speed: float, view: object) -> None:
    check_function("step", step)
    check_function("colour", colour)
    if edges is not None:
        check_choice("edges", edges, "torus", "dead")
    if not (is_number(speed) and SLOWEST <= speed <= FASTEST):
        message = _("speed has to be from {least} to {most} generations a second, not {value}.")
        raise LifeError(message.format(least=SLOWEST, most=FASTEST, value=shown(speed)))
    if not isinstance(view, str) or view not in get_args(View):
        message = _('view has to be "cells", "counts" or "preview", not {value}.')
        raise LifeError(message.format(value=shown(view)))
