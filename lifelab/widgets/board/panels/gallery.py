"""The panel of stamps: the catalogue as thumbnails, with rotate and flip."""

from pathlib import Path
from typing import Any

import anywidget
import numpy as np
from ipywidgets import Widget
from traitlets import List, Unicode

from lifelab.display.drawing import cells_path
from lifelab.language import _
from lifelab.patterns import catalogue
from lifelab.widgets.board.controls import group, note
from lifelab.widgets.board.player import Player

THUMBNAIL_CELLS = 64  # a side; larger patterns are thinned out


class Gallery(anywidget.AnyWidget):
    """One widget for all thumbnails: a button widget each would take a hundred comms."""

    _esm = Path(__file__).with_name("gallery.js").read_text(encoding="utf-8")
    items = List[list[str]]().tag(sync=True)  # [name, SVG]
    chosen = Unicode().tag(sync=True)


def gallery_panel(player: Player) -> Widget:
    tools, controls, patterns = player.tools, player.controls, catalogue()
    gallery = Gallery(items=[[each.name, thumbnail(each.cells)] for each in patterns])

    def choose(_gallery: object, message: dict[str, Any], _buffers: object) -> None:
        chosen = patterns[message["index"]]
        controls.act(lambda: tools.take_stamp(chosen))

    def open_stamp() -> None:
        player.open(tools.stamp_as_pattern())
        tools.take("pen")

    gallery.on_msg(choose)
    controls.bind(gallery, chosen=lambda: tools.stamp_source.name if tools.tool == "stamp" else "")
    actions = [
        controls.button(_("Rotate"), tools.rotate, icon="repeat", tooltip=_("Key: R")),
        controls.button(_("Flip"), tools.flip, icon="arrows-h", tooltip=_("Key: F")),
        controls.button(_("Alone on the board"), open_stamp, icon="bullseye"),
    ]
    for action in actions:
        controls.bind(action, disabled=lambda: tools.tool != "stamp")
    stamp = controls.text(
        "lifelab-stamp", lambda: thumbnail(tools.stamp) if tools.tool == "stamp" else ""
    )
    tip = note(_("Choose a pattern, then click on the board."))
    return group("lifelab-patterns", group("lifelab-bar", stamp, *actions, tip), gallery)


def thumbnail(cells: np.ndarray) -> str:
    """A pattern as a square SVG."""
    every = -(-max(1, *cells.shape) // THUMBNAIL_CELLS)
    cells = cells[::every, ::every]
    side = max(5, *cells.shape) + 2
    path = cells_path(cells)
    corner = f"{(cells.shape[1] - side) / 2} {(cells.shape[0] - side) / 2}"
    return f'<svg viewBox="{corner} {side} {side}" aria-hidden="true"><path d="{path}"/></svg>'
