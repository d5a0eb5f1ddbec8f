"""“More” under a board, the row of switches that it shows, and the one panel that is open."""

from collections.abc import Callable
from functools import partial

from ipywidgets import Box, ToggleButton, Widget

from lifelab.language import _
from lifelab.widgets.board.controls import extra, group
from lifelab.widgets.board.panels.files import file_panel
from lifelab.widgets.board.panels.gallery import gallery_panel
from lifelab.widgets.board.panels.population import population_panel
from lifelab.widgets.board.panels.rules import rule_panel
from lifelab.widgets.board.panels.view import view_panel
from lifelab.widgets.board.player import Player

Builder = Callable[[Player], Widget]


def drawer(player: Player) -> Box:
    """A panel is built when it is first opened, so that a notebook of boards stays light."""
    choices: list[tuple[str, str, Builder]] = [
        (_("Patterns"), "th", gallery_panel),
        (_("File"), "file-text-o", file_panel),
        (_("Rule"), "cog", rule_panel),
        (_("Chart"), "line-chart", population_panel),
        (_("View"), "eye", view_panel),
    ]
    if not player.game.setup.is_free:
        del choices[2]
    built: dict[Builder, Widget] = {}
    opened: Builder | None = None

    def fold(build: Builder, is_open: bool) -> None:
        nonlocal opened
        opened = build if is_open else None
        if build not in built:
            built[build] = extra(build(player).add_class("lifelab-panel"))
            box.children = (*box.children, built[build])
        for each, panel in built.items():
            (panel.remove_class if each is opened else panel.add_class)("lifelab-closed")

    def switch(label: str, icon: str, build: Builder) -> Widget:
        return player.controls.switch(
            label, lambda: opened is build, partial(fold, build), icon=icon
        )

    def show_more(on: bool) -> None:
        if not on and player.tools.tool in ("eraser", "stamp"):  # its button is about to go
            player.tools.take("pen")

    more = ToggleButton(description=_("More"), icon="ellipsis-h").add_class("lifelab-more")
    more.observe(lambda change: player.act(partial(show_more, change["new"])), "value")
    tabs = (extra(switch(*choice)) for choice in choices)
    box = group("lifelab-drawer", group("lifelab-tabs", more, *tabs))
    return box
