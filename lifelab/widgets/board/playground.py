"""The classic board with all its controls and the five variants."""

import re
from functools import partial
from html import escape

from ipywidgets import FloatSlider, Widget

from lifelab.engine import random_grid
from lifelab.game.state.moment import DENSITY
from lifelab.game.variants import COLS, ROWS, SPEED, Variant, Variants
from lifelab.game.view.palette import TINTS
from lifelab.language import _
from lifelab.widgets.board import toolbar
from lifelab.widgets.board.board import Board
from lifelab.widgets.board.controls import Text, group
from lifelab.widgets.board.panels.rules import edges_choice
from lifelab.widgets.board.player import Player


class Playground(Board):
    def __init__(self, *, steady: bool = False) -> None:
        soup = random_grid(ROWS, COLS, density=DENSITY)
        super().__init__(soup, speed=SPEED, fading=True, steady=steady, running=True)
        self.add_class("lifelab-playground")

    def _beside(self, player: Player, *, is_soup: bool) -> list[Widget]:
        game = player.game
        game.change(game.setup._replace(density=DENSITY))  # exactly, and not as it was measured
        game.forget()
        self._variants = Variants(game, player.palette)

        def reset() -> None:
            self._variants.reset()
            player.show("cells")
            player.tools.take("pen")
            player.viewport.fit(player.game.world.extent)

        side = toolbar.side(player, clear=True, reseed=is_soup, stamps=False)
        button = player.controls.button(_("Reset all"), reset, icon="refresh")
        return [*side, *_settings(player, self._variants), button]

    def _below(self, player: Player) -> list[Widget]:
        cards = (_card(player, variant) for variant in self._variants.all())
        return [group("lifelab-variants", *cards)]


def playground(*, steady: bool = False) -> Playground:
    """A board with all controls, filled at random and running. `steady` is as for `Board`."""
    return Playground(steady=steady)


def _card(player: Player, variant: Variant) -> Widget:
    switch = player.controls.switch(_(variant.name), variant.is_on, variant.switch)
    code = re.sub(r"\([^()]*\)", r"<span>\g<0></span>", escape(variant.code))  # breaks no pair
    return group("lifelab-variant", switch, Text(f"<code>{code}</code>"))


def _settings(player: Player, variants: Variants) -> list[Widget]:
    density = FloatSlider(
        description=_("Density"),
        tooltip=_("The share of live cells when the board is filled at random"),
        min=0.05,
        max=0.95,
        step=0.05,
        continuous_update=False,
    )
    fading = FloatSlider(
        description=_("Fading"),
        tooltip=_("What a dying cell's health is divided by"),
        min=1.05,
        max=2,
        step=0.05,
        continuous_update=False,
    )
    tints = [(_(name), tint) for name, tint in TINTS.items()]
    controls, colours = player.controls, player.palette
    return [
        controls.field(density, lambda: player.game.setup.density, variants.set_density),
        controls.field(fading, lambda: variants.divisor, variants.set_divisor),
        controls.choice(
            _("Colour"), tints, lambda: colours.tint, partial(setattr, colours, "tint")
        ),
        edges_choice(player),
    ]
