"""The field onto which a teacher drops files, and where they are put beside the notebook."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

import anywidget
from traitlets import Int, Unicode

from lifelab.classroom.collect.archives import ARCHIVE_ENDING
from lifelab.classroom.collect.assignment_file import ENDING, unpack
from lifelab.classroom.files import MEGABYTE, free_path, replace_file
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.contents import zipped


class Drop(anywidget.AnyWidget):
    """Until `pile` is cleared, loose hand-ins gather in one ZIP, whose bytes any storage keeps."""

    _esm = Path(__file__).with_name("drop.js").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    most_bytes = Int(500 * MEGABYTE).tag(sync=True)

    def __init__(self, on_files: Callable[[Iterator[tuple[Path, int]]], None]) -> None:
        """`on_files` goes through what is stored, each with the number of files that went in."""
        super().__init__(label=_(
            "Drop the hand-ins here, or click to choose them: a ZIP file, a folder or notebooks. "
            "Moodle's grading worksheet and a saved assignment go here too."
        ))  # fmt: skip
        self._on_files = on_files
        self._arriving: dict[int, tuple[str, bytearray]] = {}
        self.pile: dict[str, bytes] = {}
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], pieces: list[bytes]) -> None:
        if "whole" not in message:
            file = self._arriving.setdefault(message["number"], (message["name"], bytearray()))
            file[1].extend(pieces[0])
            return
        files, self._arriving = [(name, bytes(data)) for name, data in self._arriving.values()], {}
        self._on_files(self._stored(files, message["whole"]))

    def _stored(self, files: list[tuple[str, bytes]], whole: bool) -> Iterator[tuple[Path, int]]:
        if not whole:
            message = _("These files cannot be read, or have more than {limit} MB in all.")
            raise LifeError(message.format(limit=self.most_bytes // MEGABYTE))
        work = []
        for name, content in files:
            if "/" not in name and name.lower().endswith((".csv", ENDING)):
                yield _store(name, content), 1
            else:
                work.append((name, content))
        if len(work) == 1 and ARCHIVE_ENDING.search(work[0][0]) and not self.pile:
            yield _store(*work[0]), 1
        elif work:
            if not self.pile:
                self._pile_path = free_path(Path(), _("hand-ins-{number}") + ".zip")
            for name, content in work:
                path, number = PurePosixPath(name), 0
                while self.pile.setdefault(name, content) != content:
                    name = str(path.with_stem(f"{path.stem} ({(number := number + 1)})"))
            replace_file(self._pile_path, zipped(self.pile))
            yield self._pile_path, len(self.pile)


def _store(name: str, content: bytes) -> Path:
    """Under a name that is free. A saved assignment becomes a folder."""
    given = Path(re.sub(r"^\W|[^\w .()-]", "_", name[-100:]))
    suffix = "" if given.suffix == ENDING else given.suffix
    path = Path(given.stem + suffix)
    path = free_path(Path(), f"{given.stem} ({{number}}){suffix}") if path.exists() else path
    if given.suffix == ENDING:
        unpack(io.BytesIO(content), path)
    else:
        replace_file(path, content)
    return path
