"""The files in folders and ZIP archives, read on demand and within limits."""

import os
import re
import shutil
import zipfile
import zlib
from collections import Counter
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
MAX_INNER_ZIP_BYTES = 500 * MEGABYTE
MAX_FILES = 10_000  # that are read; only notebooks have to be among them
MAX_ENTRIES = 200_000  # that are looked through
CROWD = 200  # so many files in one folder are nobody's hand-ins, unless they are notebooks
MAX_DEPTH = 30  # deeper folders tell nothing about whose a file is
ZIP_DEPTH = 3  # a pupil's own ZIP inside Moodle's, inside what was dropped on the form

CLUTTER = re.compile(
    r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|site-packages|node_modules",
    re.I,
)
ARCHIVE_ENDING = re.compile(r"\.(zip|lifelab)(?=( ?\(\d+\))?$)", re.I)  # the latter from Safari
NOTEBOOK_NAME = re.compile(r"\.ipynb", re.I)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1

Status = str  # of results.json: "graded", or one of these
REASONS: dict[Status, str] = {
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

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its path, in which an archive counts as a folder
    read: Callable[[], bytes]  # may raise Unreadable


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
        file = File(_parts(*path.parts[root:]), partial(_read_file, path))
        try:
            if path.is_dir():
                files += _thinned(_in_folder(path, file.parts, stack, skip), MAX_FILES)
            elif _is_zip(path.name):
                files += _thinned(_members(file, _open_zip(path, stack), stack), MAX_FILES)
            else:
                files.append(file)
        except Unreadable as error:
            raise _refusal(path, error.status) from error
    return files


def _thinned(found: Iterable[File], most: int) -> list[File]:
    """All notebooks, and of the other files those least buried: a pupil may add a whole Python."""
    files = list(islice(found, MAX_ENTRIES + 1))
    notebooks = [file for file in files if NOTEBOOK_NAME.search(file.parts[-1])]
    if len(files) > MAX_ENTRIES or len(notebooks) > most:
        raise Unreadable("too-large")
    crowds = Counter(file.parts[:-1] for file in files)
    by_depth = sorted(files, key=lambda file: (crowds[file.parts[:-1]] > CROWD, len(file.parts)))
    kept = {*notebooks, *by_depth[:most]}
    return [file for file in files if file in kept]


def _in_folder(
    folder: Path, parts: tuple[str, ...], stack: ExitStack, skip: Collection[Path], links: int = 2
) -> Iterator[File]:
    """Follows so many links to folders in a row, and none that leads back to one above."""
    try:
        paths = sorted(path for path in folder.iterdir() if not CLUTTER.fullmatch(path.name))
        folders = {path: links - path.is_symlink() for path in paths if os.path.isdir(path)}  # noqa: PTH112 (raises nothing)
    except OSError:
        yield _refused((*parts, "*.ipynb"), "unreadable")
        return
    for path in paths:
        file, real = File(_parts(*parts, path.name), partial(_read_file, path)), realpath(path)
        if Path(real) in skip or Path(realpath(folder)).is_relative_to(real):
            continue
        if folders.get(path, -1) >= 0 and len(parts) <= MAX_DEPTH:
            yield from _in_folder(path, file.parts, stack, skip, folders[path])
        elif _is_zip(path.name) and os.path.isfile(path):  # noqa: PTH113
            yield from _in_zip(file, partial(_open_zip, path, stack), stack, ZIP_DEPTH)
        else:
            yield file


def _in_zip(
    file: File, opened: Callable[[], zipfile.ZipFile], stack: ExitStack, depth: int
) -> list[File]:
    """An archive among the hand-ins. If it is broken or huge, that is one pupil's problem."""
    try:
        members = _thinned(_members(file, opened(), stack, depth), MAX_FILES // 5)
    except Unreadable as error:
        return [_refused(file.parts, error.status)]
    return members or [_refused(file.parts, "empty")]


def _open_zip(source: Path | IO[bytes], stack: ExitStack) -> zipfile.ZipFile:
    try:
        if isinstance(source, Path) and source.stat().st_size > MAX_ZIP_BYTES:
            raise Unreadable("too-large")
        return stack.enter_context(zipfile.ZipFile(source))
    except ZIP_ERRORS as error:
        raise Unreadable("damaged") from error


def _open_inner_zip(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, stack: ExitStack
) -> zipfile.ZipFile:
    """By way of a temporary file, since it may be too large for the memory."""
    copy = stack.enter_context(SpooledTemporaryFile(5 * MEGABYTE))  # noqa: SIM115 (the stack closes it)
    with _opened(archive, member, MAX_INNER_ZIP_BYTES) as source:
        shutil.copyfileobj(source, copy)
    return _open_zip(copy, stack)


def _members(
    outer: File, archive: zipfile.ZipFile, stack: ExitStack, depth: int = ZIP_DEPTH
) -> Iterator[File]:
    folder = (*outer.parts[:-1], ARCHIVE_ENDING.sub("", outer.parts[-1]))
    paths = {each: re.split(r"[/\\]", _member_name(each)) for each in archive.infolist()}
    wanted = {
        member: names
        for member, names in paths.items()
        if names[-1] and not any(map(CLUTTER.fullmatch, names))
    }
    sizes = (
        min(member.file_size, MAX_INNER_ZIP_BYTES if _is_zip(names[-1]) else MAX_FILE_BYTES)
        for member, names in wanted.items()
    )
    if sum(sizes) > MAX_ZIP_BYTES:
        raise Unreadable("too-large")
    for member, names in wanted.items():
        file = File((*folder, *_parts(*names)), partial(_read_member, archive, member))
        if _is_zip(file.parts[-1]) and depth > 1:
            opened = partial(_open_inner_zip, archive, member, stack)
            yield from _in_zip(file, opened, stack, depth - 1)
        else:
            yield file


def _member_name(member: zipfile.ZipInfo) -> str:
    """Unmarked names are UTF-8 (macOS) or in a DOS code page (Windows)."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    raw = member.orig_filename.encode("cp437")  # undoes zipfile's reading
    return bytes_to_text(raw, code_pages().zip_names)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with _opened(archive, member, MAX_FILE_BYTES) as file:
        return file.read(MAX_FILE_BYTES + 1)


@contextmanager
def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limit: int) -> Iterator[IO[bytes]]:
    if member.flag_bits & ENCRYPTED_FLAG:
        raise Unreadable("encrypted")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("unreadable")  # zipfile cannot bound what the other methods unpack
    if member.file_size > limit:
        raise Unreadable("too-large")
    try:
        with archive.open(member) as file:
            yield file
    except ZIP_ERRORS as error:
        raise Unreadable("damaged") from error


def _read_file(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Unreadable("unreadable")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable("too-large")
        return path.read_bytes()
    except OSError as error:
        raise Unreadable("unreadable") from error


def _refused(parts: tuple[str, ...], status: Status) -> File:
    def read() -> bytes:
        raise Unreadable(status)

    return File(parts, read)


def _parts(*names: str) -> tuple[str, ...]:
    parts = [one_line(name, 255) or "_" for name in names if name not in ("", ".", "..")]
    return (*parts[:-1][:MAX_DEPTH], *parts[-1:])


def _is_zip(name: str) -> bool:
    return bool(ARCHIVE_ENDING.search(name))


def _refusal(path: Path, status: Status) -> LifeError:
    if status != "too-large":
        return LifeError(f"{path}: {_(REASONS[status])}")
    message = _("{file} holds more than {files} notebooks or {size} MB. Grade it in smaller parts.")
    return LifeError(message.format(file=path, files=MAX_FILES, size=MAX_ZIP_BYTES // MEGABYTE))
