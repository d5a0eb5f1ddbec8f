"""Boards that run side by side from one drawing."""

from collections.abc import Mapping
from functools import partial
from html import escape

from lifelab.engine import Edges, Rule, parse_rule
from lifelab.errors import LifeError
from lifelab.game.state.game import Game
from lifelab.game.state.initial_world import Home, Start, initial_world, soup_density
from lifelab.game.state.moment import DENSITY, Setup
from lifelab.game.state.step_function import StepCaller, StepFunction
from lifelab.game.state.stepper import Stepper
from lifelab.game.state.worlds import Field, differences
from lifelab.game.view.palette import Palette
from lifelab.language import _, ngettext
from lifelab.patterns import Pattern
from lifelab.text import shown
from lifelab.widgets.board import toolbar
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.game_widget import GameWidget
from lifelab.widgets.board.player import Player

ROWS, COLS = 20, 28  # for a pattern or no grid
SPEED = 4  # slow enough to see where the boards part


class SideBySide(GameWidget):
    """Its `grid` is that of the first board; assigning it sets them all."""

    def __init__(self, game: Game, labels: list[str], *, is_soup: bool) -> None:
        player = Player(game, Palette())
        text = player.controls.text
        lanes = [
            group(
                "lifelab-lane",
                text("lifelab-caption", partial(_caption, game, lane, label)),
                player.surfaces[lane],
                toolbar.world_line(player, lane),
            )
            for lane, label in enumerate(labels)
        ]
        figures = toolbar.readout(player), text("lifelab-verdict", partial(_verdict, game))
        is_blank = not game.world.population
        controls = (
            toolbar.buttons(player, clear=is_blank, reseed=is_soup),
            toolbar.tool_buttons(player, stamps=is_blank),
            toolbar.speed_slider(player),
        )
        bars = group("lifelab-bar", *figures), group("lifelab-bar", *controls)
        stage = [group("lifelab-lanes", *lanes).add_class(f"lifelab-{len(lanes)}"), *bars]
        super().__init__(player, stage, labels=labels)


def side_by_side(
    grid: Start | None, steps: Mapping[str, StepFunction | Edges], *, fading: bool = False
) -> SideBySide:
    """Two or three boards in step. `steps` gives each a label and a function or its edges."""
    if not isinstance(steps, Mapping) or len(steps) not in (2, 3):
        message = _(
            "side_by_side needs a dictionary with two or three entries, "
            'such as {{"mine": life_step, "torus": "torus"}}, not {value}.'
        )
        raise LifeError(message.format(value=shown(steps)))
    pattern = grid if isinstance(grid, Pattern) else Pattern([[0]])
    steppers = tuple(_stepper(label, how, parse_rule(pattern.rule)) for label, how in steps.items())
    world, home = initial_world(grid, None, None, Home(ROWS, COLS, bool(fading)))
    density = soup_density(grid, world)
    game = Game(world, Setup(steppers, density or DENSITY).named_after(pattern), home)
    game.speed = SPEED
    return SideBySide(game, [str(label) for label in steps], is_soup=density is not None)


def _stepper(label: object, how: StepFunction | Edges, rule: Rule) -> Stepper:
    if callable(how):
        return Stepper(rule, function=StepCaller(how))
    if isinstance(how, str) and how in ("torus", "dead"):
        return Stepper(rule, how)
    message = _('{label} needs a function without brackets, "torus" or "dead", not {value}.')
    raise LifeError(message.format(label=shown(label), value=shown(how)))


def _caption(game: Game, lane: int, label: str) -> str:
    population = game.now.worlds[lane].population
    return f"<b>{escape(label)}</b> <span>{escape(_('Population'))} {population}</span>"


def _verdict(game: Game) -> str:
    count = max(differences(game.world, other) for other in game.now.worlds[1:])
    if not count:
        trails = isinstance(game.world, Field) and game.world.fading
        return "= " + escape(
            _("The same cells are alive.") if trails else _("The boards are the same.")
        )
    message = ngettext(
        "The boards differ in {count} cell.", "The boards differ in {count} cells.", count
    )
    return f"<b>≠ {escape(message.format(count=count))}</b>"
