"""The panel that takes a pasted or uploaded pattern, and gives the drawing as RLE."""

from base64 import b64encode
from html import escape
from pathlib import Path
from typing import Any

import anywidget
from ipywidgets import HTML, Textarea, Widget
from traitlets import Int, Unicode

from lifelab.errors import LifeError
from lifelab.game.initial_world import as_pattern, open_pattern
from lifelab.language import _
from lifelab.patterns import Pattern, parse_pattern
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.player import Player

MAX_MEGABYTES = 8


class Upload(anywidget.AnyWidget):
    """Unlike FileUpload, it holds back a file so large that it would cut the kernel's socket."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    most_bytes = Int(MAX_MEGABYTES * 10**6).tag(sync=True)


def file_panel(player: Player) -> Widget:
    game, controls = player.game, player.controls
    text = Textarea(
        description=_("Pattern as text"),
        placeholder=_("Paste RLE or another pattern format here, for example from LifeWiki."),
        rows=4,
    )
    upload, result = Upload(label=_("Open a file…")), HTML().add_class("lifelab-note")

    def pasted() -> Pattern:
        if not text.value.strip():
            raise LifeError(_("Paste a pattern into the text box first."))
        return parse_pattern(text.value)

    def show(pattern: Pattern) -> None:
        open_pattern(game, pattern)
        player.viewport.fit(game.world.extent)
        result.value = escape(f"{pattern.name} · {pattern.rule}".removeprefix(" · "))

    def open_file(content: list[Any]) -> None:
        if not content:
            message = _("The file is too large. The board opens files of up to {limit} MB.")
            raise LifeError(message.format(limit=MAX_MEGABYTES))
        show(parse_pattern(bytes(content[0])))

    def export() -> None:
        text.value = as_pattern(game).to_rle()
        address = "data:text/plain;base64," + b64encode(text.value.encode()).decode()
        label = escape(_("Save as a file"))
        result.value = f'<a href="{address}" download="pattern.rle">{label}</a>'

    upload.on_msg(lambda _upload, _message, content: controls.act(lambda: open_file(content)))
    actions = group(
        "lifelab-bar",
        controls.button(_("Put on the board"), lambda: show(pasted()), icon="bullseye"),
        controls.button(_("Use as a stamp"), lambda: player.tools.take_stamp(pasted()), icon="th"),
        upload,
        controls.button(_("Drawing as RLE"), export, icon="download"),
        result,
    )
    return group("lifelab-files", text, actions)
