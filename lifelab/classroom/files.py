"""Reading text however it was saved, and writing without losing what is there."""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from uuid import uuid4

from lifelab.errors import LifeError
from lifelab.language import _, code_pages
from lifelab.text import bytes_to_text

Files = Iterable[tuple[str, bytes]]  # each after its path

PACKAGE = Path(__file__).parents[1]
# The course's notebooks. A wheel has them inside the package, a checkout beside it.
SHIPPED = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
FOR_TEACHERS = ("lehrkraft.ipynb", "uchitelyu.ipynb")
TEMPLATES = Path(__file__).with_name("templates")
JSON = "results.json"
RESULTS = ("report.html", "points.csv", "feedback", "moodle.csv", "moodle-feedback.zip", JSON)
# In an assignment's folder. The last is format 1 of the corrections.
TRY_OUT, CORRECTIONS, CORRECTIONS_FILE = "try-out.ipynb", "corrections", "corrections.json"
STAGE = ".unfinished"  # in a folder that is being written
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
        _settle(folder)


def prove_writable(folder: Path) -> None:
    """Raises OSError if it is not. Not by tempfile, which on Windows tries again for hours."""
    probe = folder / f".{uuid4().hex[:12]}"
    probe.mkdir()
    probe.rmdir()


def replace_file(path: Path, content: bytes) -> None:
    """Leaves the old content if the new one cannot be written whole."""
    scratch = path.with_name(f".{uuid4().hex[:12]}{path.suffix}")
    with file_errors():
        path.parent.mkdir(exist_ok=True)
        try:
            scratch.write_bytes(content)
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)


def write_files(folder: Path, files: Files, replaced: Iterable[str]) -> list[str]:
    """Writes all files or none, and moves what they replace to `earlier-N`. Returns a note on that.

    Nothing moves before everything is written, since the disk may be full. Nothing new arrives
    before everything old has left, since Windows cannot move what Excel has open.
    """
    prepare_folder(folder)
    stage, earlier = folder / STAGE, free_path(folder, "earlier-{number}")
    new = stage / uuid4().hex[:12]
    with file_errors():
        try:
            new.mkdir(parents=True)
            for name, content in files:
                if "/" in name:
                    (new / name).parent.mkdir(parents=True, exist_ok=True)
                (new / name).write_bytes(content)  # at once: on the site each write copies all
            present = [name for name in replaced if os.path.lexists(folder / name)]
            for name in present:
                _move(folder / name, stage / "old" / name)
            new.rename(stage / "new")
        finally:
            _settle(folder)
    return [_("The earlier files are kept in {folder}.").format(folder=earlier)] if present else []


def _settle(folder: Path) -> None:
    """Completes a writing that got all old files out of its way, and undoes any other.

    The next writing starts with this too, in case the process was killed.
    """
    stage = folder / STAGE
    old, new = stage / "old", stage / "new"
    if new.exists() and old.exists():
        old.rename(free_path(folder, "earlier-{number}"))
    for entry in (*old.glob("*"), *new.glob("*")):
        _move(entry, folder / entry.name)
    shutil.rmtree(stage, ignore_errors=True)


def _move(source: Path, target: Path) -> None:
    """A folder moves as a whole, unless it has to join one that is there."""
    if source.is_dir() and target.is_dir():
        for entry in list(source.iterdir()):
            _move(entry, target / entry.name)
    elif os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)


def free_path(folder: Path, name: str) -> Path:
    """The first that is not taken, for a name with `{number}` in it."""
    paths = (folder / name.format(number=number) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def folder_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()
