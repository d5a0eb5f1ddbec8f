"""The board that pupils draw on and run."""

from typing import get_args

from ipywidgets import Widget

from lifelab.engine import LIFE, Edges, parse_rule
from lifelab.engine.arguments import check_choice, is_number
from lifelab.errors import LifeError
from lifelab.game.game import Game
from lifelab.game.initial_world import Start, initial_world
from lifelab.game.painting import View
from lifelab.game.palette import ColourFunction, Palette
from lifelab.game.stepper import StepFunction, Stepper, check_function, check_rule_for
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

    `step` is your own function from one generation to the next, and `colour` your own from
    health (0 to 1000) to (red, green, blue). `view` is "cells", "counts" or "preview".
    """

    def __init__(
        self,
        grid: Start | None = None,
        *,
        rows: int = 60,
        cols: int = 100,
        step: StepFunction | None = None,
        rule: str = "B3/S23",
        edges: Edges = "torus",
        speed: float = 15,
        fading: bool = False,
        colour: ColourFunction | None = None,
        view: View = "cells",
        running: bool = False,
    ) -> None:
        _check(step=step, colour=colour, edges=edges, speed=speed, view=view)
        world = initial_world(grid, rows, cols, fading=fading)
        stepper = Stepper(parse_rule(rule), edges, step)
        if isinstance(grid, Pattern):
            stepper.rule = parse_rule(grid.rule) if stepper.rule == LIFE else stepper.rule
            stepper.edges = grid.bounds[0] if grid.bounds and edges == "torus" else edges
        check_rule_for(world, stepper.rule)
        game = Game(world, [stepper])
        game.speed, game.running = float(speed), bool(running)
        player = Player(game, Palette(colour), view)
        side = group("lifelab-side", *self._beside(player))
        super().__init__(player, [*player.surfaces, side], below=self._below(player))

    def _beside(self, player: Player) -> list[Widget]:
        parts = [toolbar.readout, toolbar.buttons, toolbar.tool_buttons, toolbar.speed_slider]
        if player.viewport.is_partial:
            parts += [toolbar.stride_slider, toolbar.zoom_buttons]
        return [part(player) for part in parts]

    def _below(self, player: Player) -> list[Widget]:
        return []


def _check(*, step: object, colour: object, edges: object, speed: float, view: object) -> None:
    check_function("step", step)
    check_function("colour", colour)
    check_choice("edges", edges, "torus", "dead")
    if not (is_number(speed) and SLOWEST <= speed <= FASTEST):
        message = _("speed has to be from {least} to {most} generations a second, not {value}.")
        raise LifeError(message.format(least=SLOWEST, most=FASTEST, value=shown(speed)))
    if not isinstance(view, str) or view not in get_args(View):
        message = _('view has to be "cells", "counts" or "preview", not {value}.')
        raise LifeError(message.format(value=shown(view)))
