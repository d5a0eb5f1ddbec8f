"""Reading text however it was saved, and writing without losing what is there."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from lifelab.errors import LifeError
from lifelab.language import _, code_pages
from lifelab.text import bytes_to_text

Content = bytes | Iterator[bytes]

TEMPLATES = Path(__file__).with_name("templates")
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


def prepare_folder(folder: Path) -> None:
    """Makes the folder, and proves before any long work that it can be written to."""
    with file_errors():
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryDirectory(dir=folder, prefix=".").cleanup()


def write_files(
    folder: Path, files: Iterable[tuple[str, Content]], replaced: Iterable[str]
) -> list[str]:
    """Writes all files, after moving what they replace to `earlier-N`. Returns a note on that."""
    prepare_folder(folder)
    notes = []
    with file_errors():
        if earlier := _set_aside(folder, replaced):
            notes.append(_("The earlier files are kept in {folder}.").format(folder=earlier))
        for name, content in files:
            (folder / name).parent.mkdir(exist_ok=True)
            with (folder / name).open("xb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
    return notes


def _set_aside(folder: Path, names: Iterable[str]) -> Path | None:
    """Moves all of `names` that exist, or none: Windows cannot move what Excel has open."""
    present = [name for name in names if os.path.lexists(folder / name)]
    if not present:
        return None
    earlier = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
    with ExitStack() as undo:
        for name in present:
            (earlier / name).parent.mkdir(parents=True, exist_ok=True)
            undo.callback((folder / name).rename(earlier / name).rename, folder / name)
        undo.pop_all()
    return earlier
