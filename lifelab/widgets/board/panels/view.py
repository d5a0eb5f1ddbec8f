"""The panel for zooming, teaching views and generations a frame."""

from ipywidgets import Widget

from lifelab.language import _
from lifelab.widgets.board import toolbar
from lifelab.widgets.board.controls import group, note
from lifelab.widgets.board.player import Player


def view_panel(player: Player) -> Widget:
    parts = [toolbar.zoom_buttons(player), toolbar.stride_slider(player)]
    if len(player.surfaces) == 1:
        views = [
            (_("only the cells"), "cells"),
            (_("neighbour counts"), "counts"),
            (_("births and deaths"), "preview"),
        ]
        choice = player.controls.choice(_("Show"), views, lambda: player.view, player.show)
        parts += [choice, toolbar.ask_tool(player)]
    tip = _(
        "You can also zoom with + and −, or Ctrl and the wheel, and move by dragging with Shift."
    )
    return group("lifelab-view", group("lifelab-bar", *parts), note(tip))
