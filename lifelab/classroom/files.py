"""Reading text however it was saved, and writing without losing what is there."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import charset_normalizer

from lifelab.errors import LifeError
from lifelab.language import _

MEGABYTE = 2**20
MAX_TEXT_BYTES = 5 * MEGABYTE
WINDOWS_ENCODINGS = ["utf_16", "cp1252", "cp1251"]
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def decode(data: bytes) -> str:
    """Text in UTF-8, or else in what Notepad and Excel write on German and Russian Windows."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        guess = charset_normalizer.from_bytes(data, cp_isolation=WINDOWS_ENCODINGS, threshold=1)
        return str(guess.best() or "")


def read_text(path: Path) -> str:
    """A teacher's CSV or TOML file, with plain line ends."""
    with file_errors(), path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)
    if len(data) > MAX_TEXT_BYTES:
        message = _("{file} is too large. The limit is {limit} MB.")
        raise LifeError(message.format(file=path, limit=MAX_TEXT_BYTES // MEGABYTE))
    return re.sub(r"\r+\n?", "\n", decode(data))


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


def one_line(text: str, longest: int = 100) -> str:
    """A name as it is safe to show: composed letters, single spaces, no control characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(filter(str.isprintable, spaced))[:longest].strip()


def file_name(text: str) -> str:
    """A name that every file system takes, and that cannot lead out of its folder."""
    name = re.sub(r"\W+", "-", text)[:50].strip("-")
    return f"{name}_" if not name or WINDOWS_DEVICES.fullmatch(name) else name


def set_aside(folder: Path, names: Iterable[str]) -> Path | None:
    """Moves those of `names` that exist into a new folder `earlier-N`, and returns that."""
    present = [path for name in names if (path := folder / name).exists() or path.is_symlink()]
    if not present:
        return None
    earlier = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
    earlier.mkdir()
    for path in present:
        path.rename(earlier / path.name)
    return earlier
