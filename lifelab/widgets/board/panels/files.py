"""The panel that opens a pasted or uploaded pattern, and saves the board as RLE."""

import re
from pathlib import Path, PurePath
from typing import Any

import anywidget
from ipywidgets import Text, Textarea, Widget
from traitlets import Int, Unicode

from lifelab.errors import LifeError
from lifelab.game.state.exchange import as_pattern
from lifelab.language import _
from lifelab.patterns import Pattern, parse_pattern
from lifelab.patterns.model import MAX_LABEL
from lifelab.text import one_line
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.player import Player

MAX_MEGABYTES = 8
MAX_FILE_NAME = 60  # letters


class FileAccess(anywidget.AnyWidget):
    """The button that opens a file, and the script that downloads what the save button sends.

    Unlike FileUpload, it holds back a file so large that it would cut the kernel's socket.
    """

    _esm = Path(__file__).with_name("files.js").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    save_id = Unicode().tag(sync=True)
    most_bytes = Int(MAX_MEGABYTES * 10**6).tag(sync=True)


def file_panel(player: Player) -> Widget:
    game, controls = player.game, player.controls
    text = Textarea(
        description=_("Pattern as text"),
        placeholder=_("Paste RLE or another pattern format here, for example from LifeWiki."),
        rows=4,
    )

    def pasted() -> Pattern:
        if not text.value.strip():
            raise LifeError(_("Paste a pattern into the text box first."))
        return parse_pattern(text.value)

    def open_file(message: dict[str, str], content: list[Any]) -> None:
        if not content:
            complaint = _("The file is too large. The board opens files of up to {limit} MB.")
            raise LifeError(complaint.format(limit=MAX_MEGABYTES))
        pattern = parse_pattern(bytes(content[0]))
        stem = PurePath(message.get("name", "").removesuffix(".gz")).stem
        pattern.name = pattern.name or one_line(stem, MAX_LABEL)
        player.open(pattern)

    def export() -> None:
        text.value = as_pattern(game).to_rle()

    def download() -> None:
        save.send({"name": file_name(game.setup.name)}, [as_pattern(game).to_rle().encode()])

    def rename(name: str) -> None:
        game.change(game.setup._replace(name=one_line(name, MAX_LABEL)))

    save = controls.button(_("Save as a file"), download, icon="download").add_class("lifelab-save")
    files = FileAccess(label=_("Open a file…"), save_id=save.model_id)
    files.on_msg(lambda _files, *sent: controls.act(lambda: open_file(*sent)))
    name = Text(description=_("Name"), continuous_update=False)
    return group(
        "lifelab-files",
        group("lifelab-bar", files, controls.field(name, lambda: game.setup.name, rename), save),
        text,
        group(
            "lifelab-bar",
            controls.button(_("Put on the board"), lambda: player.open(pasted()), icon="bullseye"),
            controls.button(
                _("Use as a stamp"), lambda: player.tools.take_stamp(pasted()), icon="th"
            ),
            controls.button(_("Drawing as RLE"), export, icon="file-text-o"),
        ),
    )


def file_name(name: str) -> str:
    """A pattern's name, without the signs that a file system refuses."""
    stem = re.sub(r'[\\/:*?"<>|]+', "-", name.removesuffix(".rle"))[:MAX_FILE_NAME].strip(" .-")
    return (stem or _("pattern")) + ".rle"
