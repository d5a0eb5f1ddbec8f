"""The files in folders and ZIP archives, read on demand and within limits."""

import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from os.path import realpath
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

from lifelab.classroom.files import MEGABYTE
from lifelab.errors import LifeError
from lifelab.language import N_, _, code_pages
from lifelab.text import bytes_to_text, one_line

MAX_FILE_BYTES = 25 * MEGABYTE
MAX_ZIP_BYTES = 2000 * MEGABYTE  # packed and unpacked alike
MAX_FILES = 10_000  # that are read; only notebooks have to be among them
MAX_ENTRIES = 200_000  # that are looked through
MAX_DEPTH = 30  # deeper folders tell nothing about whose a file is
ZIP_DEPTH = 2  # below a source: a pupil's own ZIP inside Moodle's

CLUTTER = re.compile(
    r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|site-packages|node_modules",
    re.I,
)
ARCHIVE_ENDING = re.compile(r"\.(zip|lifelab)(?=( ?\(\d+\))?$)", re.I)  # the latter from Safari
NOTEBOOK_NAME = re.compile(r"\.ipynb", re.I)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1

TOO_MUCH = N_("It holds more than {files} notebooks or {size} MB. Grade it in smaller parts.")
REASONS = {  # by the statuses of results.json other than "graded"
    "empty": N_("The file is empty."),
    "damaged": N_("The file is damaged or cut off."),
    "not-a-notebook": N_("The file is not a notebook (.ipynb)."),
    "too-large": N_("The file is too large."),
    "encrypted": N_("The file is protected by a password."),
    "unreadable": N_("The file cannot be opened."),
    "wrong-notebook": N_("The notebook is not this assignment's worksheet."),
    "not-run": N_("Python did not start for this notebook. Grade again."),
    "lifelab-error": N_("A fault in lifelab kept an answer from being judged."),
    "unmarked": N_("An answer is still waiting for the teacher's points."),
}


class Unreadable(Exception):
    """A hand-in that cannot be graded, for one of the `REASONS`."""

    def __init__(self, status: str) -> None:
        super().__init__(status)
        self.status = status


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path, in which an archive counts as a folder
    open: Callable[[], IO[bytes]]
    size: int = 0

    def read(self) -> bytes:
        with self.opened(MAX_FILE_BYTES) as file:
            return file.read(MAX_FILE_BYTES)

    @contextmanager
    def opened(self, limit: int) -> Iterator[IO[bytes]]:
        if self.size > limit:
            raise Unreadable("too-large")
        try:
            with self.open() as file:
                yield file
        except OSError as error:
            raise Unreadable("unreadable") from error
        except ZIP_ERRORS as error:
            raise Unreadable("damaged") from error


def files_of(sources: Sequence[Path], stack: ExitStack, skip: Collection[Path] = ()) -> list[File]:
    """Their paths begin with the name of the one folder or archive that holds them all."""
    paths = list(dict.fromkeys(Path(os.path.abspath(each)) for each in sources))  # noqa: PTH100 (links keep their names)
    holders = (path if path.is_dir() or _is_zip(path.name) else path.parent for path in paths)
    levels = zip(*(path.parts for path in holders), strict=False)
    root = max(len(list(takewhile(lambda names: len(set(names)) == 1, levels))) - 1, 0)
    files = []
    for path in paths:
        if not path.exists():
            raise LifeError(_("{file} does not exist.").format(file=path))
        try:
            found = _on_disk(path, _parts(*path.parts[root:]), skip)
            if _is_zip(path.name) and path.is_file():
                found = _members(next(found), stack, MAX_ZIP_BYTES)
            files += _unpacked(found, stack, MAX_FILES, ZIP_DEPTH)
        except Unreadable as error:
            message = TOO_MUCH if error.status == "too-large" else REASONS[error.status]
            reason = _(message).format(files=MAX_FILES, size=MAX_ZIP_BYTES // MEGABYTE)
            raise LifeError(f"{path}: {reason}") from error
    return files


def _on_disk(
    path: Path, parts: tuple[str, ...], skip: Collection[Path], links: int = 2
) -> Iterator[File]:
    """Follows so many links to folders in a row, and none that leads back to one above."""
    try:
        if path.is_file():
            yield File(parts, lambda: path.open("rb"), path.stat().st_size)
        elif links < 0 or len(parts) > MAX_DEPTH:
            raise OSError
        else:
            for inner in sorted(path.iterdir()):
                real = Path(realpath(inner))
                is_above = Path(realpath(path)).is_relative_to(real)
                if not (CLUTTER.fullmatch(inner.name) or real in skip or is_above):
                    below = _parts(*parts, inner.name)
                    yield from _on_disk(inner, below, skip, links - inner.is_symlink())
    except OSError:
        yield _refused((*parts, "*.ipynb"), "unreadable")


def _unpacked(found: Iterable[File], stack: ExitStack, most: int, depth: int) -> list[File]:
    """All notebooks, and of the other files those least buried: a pupil may add a whole Python."""
    each_file = (inner for file in found for inner in _contents(file, stack, depth))
    files = list(islice(each_file, MAX_ENTRIES + 1))
    notebooks = [file for file in files if NOTEBOOK_NAME.search(file.parts[-1])]
    size = sum(min(file.size, MAX_FILE_BYTES) for file in files)
    if len(files) > MAX_ENTRIES or len(notebooks) > most or size > MAX_ZIP_BYTES:
        raise Unreadable("too-large")
    kept = {*notebooks, *sorted(files, key=lambda file: len(file.parts))[:most]}
    return [file for file in files if file in kept]


def _contents(file: File, stack: ExitStack, depth: int) -> list[File]:
    """An archive's files. If it is broken or huge, that is one pupil's problem."""
    if not (depth and _is_zip(file.parts[-1])):
        return [file]
    try:
        found = _members(file, stack, MAX_ZIP_BYTES // 4)
        members = _unpacked(found, stack, MAX_FILES // 5, depth - 1)
    except Unreadable as error:
        return [_refused(file.parts, error.status)]
    return members or [_refused(file.parts, "empty")]


def _members(outer: File, stack: ExitStack, limit: int) -> Iterator[File]:
    # From a copy, since each step back in a packed stream would unpack it again from its start.
    copy = stack.enter_context(SpooledTemporaryFile(5 * MEGABYTE))  # noqa: SIM115 (the stack closes it)
    with outer.opened(limit) as source:
        shutil.copyfileobj(source, copy)
        archive = zipfile.ZipFile(copy)
    folder = (*outer.parts[:-1], ARCHIVE_ENDING.sub("", outer.parts[-1]))
    for member in archive.infolist():
        names = re.split(r"[/\\]", _member_name(member))
        if not names[-1] or any(map(CLUTTER.fullmatch, names)):
            continue
        parts = (*folder, *_parts(*names))
        if member.flag_bits & ENCRYPTED_FLAG:
            yield _refused(parts, "encrypted")
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            yield _refused(parts, "unreadable")  # zipfile cannot bound what the others unpack
        else:
            yield File(parts, partial(archive.open, member), member.file_size)


def _member_name(member: zipfile.ZipInfo) -> str:
    """Unmarked names are UTF-8 (macOS) or in a DOS code page (Windows)."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    raw = member.orig_filename.encode("cp437")  # undoes zipfile's reading
    return bytes_to_text(raw, code_pages().zip_names)


def _refused(parts: tuple[str, ...], status: str) -> File:
    def refuse() -> IO[bytes]:
        raise Unreadable(status)

    return File(parts, refuse)


def _parts(*names: str) -> tuple[str, ...]:
    parts = [one_line(name, 255) or "_" for name in names if name not in ("", ".", "..")]
    return (*parts[:-1][:MAX_DEPTH], *parts[-1:])


def _is_zip(name: str) -> bool:
    return bool(ARCHIVE_ENDING.search(name))
