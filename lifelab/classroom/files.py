"""Reading text however it was saved, and writing without losing what is there."""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from uuid import uuid4

from lifelab.errors import LifeError
from lifelab.language import _, code_pages
from lifelab.text import bytes_to_text

Content = bytes | Iterator[bytes]

TEMPLATES = Path(__file__).with_name("templates")
REPORT, POINTS, JSON, FEEDBACK, MOODLE, MOODLE_FEEDBACK = RESULTS = (
    "report.html", "points.csv", "results.json", "feedback", "moodle.csv", "moodle-feedback.zip",
)  # fmt: skip
TRY_OUT, CORRECTIONS = "try-out.ipynb", "corrections.json"  # in an assignment's folder
MEGABYTE = 2**20
MAX_TEXT_BYTES = 5 * MEGABYTE
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def read_text_file(path: Path, language: str | None = None) -> str:
    """A teacher's file with plain line ends. `language`, or the current one, has its code page."""
    with file_errors(), path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        message = _("{file} is too large. The limit is {limit} MB.")
        raise LifeError(message.format(file=path, limit=MAX_TEXT_BYTES // MEGABYTE))
    return re.sub(r"\r+\n?", "\n", bytes_to_text(data, code_pages(language).files))


@contextmanager
def file_errors() -> Iterator[None]:
    """Turns what the file system refuses into a message for the teacher."""
    try:
        yield
    except FileNotFoundError as error:
        raise LifeError(_("{file} does not exist.").format(file=error.filename)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            message = _(
                "The disk is full. The files that were there are unchanged. "
                "Make room and try again."
            )
            raise LifeError(message) from error
        message = _("Cannot use {file}: {reason}. Is it write-protected, or open in a program?")
        reason = error.strerror or error
        raise LifeError(message.format(file=error.filename or "", reason=reason)) from error


def file_name(text: str) -> str:
    """A name that every file system takes, and that cannot lead out of its folder."""
    name = re.sub(r"\W+", "-", text)[:50].strip("-")
    return f"{name}_" if not name or WINDOWS_DEVICES.fullmatch(name) else name


@dataclass(frozen=True)
class Written:
    """What a command tells the teacher at its end."""

    files: dict[Path, str]  # with what each is for
    notes: list[str]
    warning: str = ""  # comes before all else


def prepare_folder(folder: Path) -> None:
    """Makes the folder, and proves before any long work that it can be written to."""
    with file_errors():
        folder.mkdir(parents=True, exist_ok=True)
        prove_writable(folder)


def prove_writable(folder: Path) -> None:
    """Raises OSError if it is not."""
    with _scratch(folder):
        pass


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    """A hidden folder. Not from tempfile, which on Windows retries a denied one for hours."""
    scratch = folder / f".{uuid4().hex[:12]}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def replace_file(path: Path, content: bytes) -> None:
    """Leaves the old content if the new one cannot be written whole."""
    with file_errors(), _scratch(path.parent) as scratch:
        (scratch / path.name).write_bytes(content)
        (scratch / path.name).replace(path)


def write_files(
    folder: Path, files: Iterable[tuple[str, Content]], replaced: Iterable[str]
) -> list[str]:
    """Writes all files or none, and moves what they replace to `earlier-N`. Returns a note on that.

    Nothing moves before everything is written, since the disk may be full. The moves are undone if
    one fails, since Windows cannot move what Excel has open.
    """
    prepare_folder(folder)
    with file_errors(), _scratch(folder) as scratch, ExitStack() as undo:
        names = []
        for name, content in files:
            names.append(name)
            (scratch / name).parent.mkdir(exist_ok=True)
            with (scratch / name).open("xb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
        present = [name for name in replaced if os.path.lexists(folder / name)]
        earlier = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
        for name in present:
            _move(folder / name, earlier / name, undo)
        for name in names:
            _move(scratch / name, folder / name, undo)
        undo.pop_all()
    return [_("The earlier files are kept in {folder}.").format(folder=earlier)] if present else []


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    for folder in reversed(target.parents):
        if not folder.exists():
            folder.mkdir()
            undo.callback(folder.rmdir)
    source.rename(target)
    undo.callback(target.rename, source)
