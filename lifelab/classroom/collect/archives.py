"""The files in folders and ZIP archives, read on demand and within limits. Nothing is unpacked."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from lifelab.classroom.files import MEGABYTE
from lifelab.errors import LifeError
from lifelab.language import N_, _, code_pages
from lifelab.text import bytes_to_text, one_line

MAX_FILE_BYTES = 25 * MEGABYTE
MAX_ZIP_BYTES = 2000 * MEGABYTE  # packed and unpacked alike
MAX_FILES = 10_000
ZIP_DEPTH = 2  # a pupil's own ZIP inside Moodle's

CLUTTER = re.compile(r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*", re.I)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)
UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1

# The statuses of results.json other than "graded".
Status = Literal[
    "empty",
    "damaged",
    "not-a-notebook",
    "too-large",
    "encrypted",
    "unreadable",
    "wrong-notebook",
    "not-run",
]
REASONS: dict[Status, str] = {
    "empty": N_("The file is empty."),
    "damaged": N_("The file is damaged or cut off."),
    "not-a-notebook": N_("The file is not a notebook (.ipynb)."),
    "too-large": N_("The file is too large."),
    "encrypted": N_("The file is protected by a password."),
    "unreadable": N_("The file cannot be opened."),
    "wrong-notebook": N_("The notebook holds none of this worksheet's exercises."),
    "not-run": N_("Python did not start for this notebook. Grade again."),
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


def files_in(path: Path, stack: ExitStack, skip: Collection[Path] = ()) -> list[File]:
    """The files at `path`, each under the name of the folder or archive that it came in."""
    path = Path(os.path.abspath(path))  # noqa: PTH100 (links keep their names)
    if not path.exists():
        raise LifeError(_("{file} does not exist.").format(file=path))
    if path.is_dir():
        found = _in_folder(path, stack, skip)
    elif _is_zip(path.name):
        found = _in_teachers_zip(path, stack)
    else:
        found = iter([File(_parts(path.parent.name, path.name), partial(_read_file, path))])
    files = []
    for file in found:
        files.append(file)
        if len(files) > MAX_FILES:
            raise _beyond_limits(path)
    return files


def _in_folder(root: Path, stack: ExitStack, skip: Collection[Path]) -> Iterator[File]:
    def wanted(folder: str, names: list[str]) -> list[str]:
        names = [name for name in sorted(names) if not CLUTTER.fullmatch(name)]
        return [name for name in names if Path(folder, name).resolve() not in skip]

    closed: list[OSError] = []
    for folder, folders, names in os.walk(root, onerror=closed.append):
        folders[:] = wanted(folder, folders)
        for name in wanted(folder, names):
            path = Path(folder, name)
            file = File(_parts(*path.relative_to(root.parent).parts), partial(_read_file, path))
            if _is_zip(name) and path.is_file():
                yield from _in_zip(file, path, stack, ZIP_DEPTH)
            else:
                yield file
    for error in closed:
        parts = Path(error.filename).relative_to(root.parent).parts
        yield _refused(_parts(*parts, "*.ipynb"), "unreadable")


def _in_teachers_zip(path: Path, stack: ExitStack) -> Iterator[File]:
    try:
        return _members(_parts(path.stem), _open_zip(path, stack), stack, ZIP_DEPTH)
    except Unreadable as error:
        if error.status == "too-large":
            raise _beyond_limits(path) from error
        raise LifeError(f"{path}: {_(REASONS[error.status])}") from error


def _in_zip(file: File, path: Path | None, stack: ExitStack, depth: int) -> Iterator[File]:
    """An archive among the hand-ins. If it is broken, that is one pupil's problem."""
    try:
        archive = _open_zip(path or io.BytesIO(file.read()), stack)
    except Unreadable as error:
        return iter([_refused(file.parts, error.status)])
    folder = (*file.parts[:-1], file.parts[-1][: -len(".zip")])
    members = _members(folder, archive, stack, depth)
    first = next(members, None) or _refused(file.parts, "empty")
    return (member for group in ([first], members) for member in group)


def _open_zip(source: Path | io.BytesIO, stack: ExitStack) -> zipfile.ZipFile:
    try:
        if isinstance(source, Path) and source.stat().st_size > MAX_ZIP_BYTES:
            raise Unreadable("too-large")
        archive = stack.enter_context(zipfile.ZipFile(source))
    except ZIP_ERRORS as error:
        raise Unreadable("damaged") from error
    members = archive.infolist()
    unpacked = sum(min(member.file_size, MAX_FILE_BYTES) for member in members)
    if len(members) > MAX_FILES or unpacked > MAX_ZIP_BYTES:
        raise Unreadable("too-large")
    return archive


def _members(
    folder: tuple[str, ...], archive: zipfile.ZipFile, stack: ExitStack, depth: int
) -> Iterator[File]:
    for member in archive.infolist():
        names = re.split(r"[/\\]", _member_name(member))
        if not names[-1] or any(map(CLUTTER.fullmatch, names)):
            continue
        file = File((*folder, *_parts(*names)), partial(_read_member, archive, member))
        if _is_zip(file.parts[-1]) and depth > 1:
            yield from _in_zip(file, None, stack, depth - 1)
        else:
            yield file


def _member_name(member: zipfile.ZipInfo) -> str:
    """Unmarked names are UTF-8 (macOS) or in a DOS code page (Windows)."""
    if member.flag_bits & UTF8_FLAG:
        return member.filename
    raw = member.orig_filename.encode("cp437")  # undoes zipfile's reading
    return bytes_to_text(raw, code_pages().zip_names)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & ENCRYPTED_FLAG:
        raise Unreadable("encrypted")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("unreadable")  # zipfile cannot bound what the other methods unpack
    if member.file_size > MAX_FILE_BYTES:
        raise Unreadable("too-large")
    try:
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES + 1)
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
    return tuple(one_line(name, 255) or "_" for name in names if name not in ("", ".", ".."))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _beyond_limits(path: Path) -> LifeError:
    message = _("{file} holds more than {files} files or {size} MB. Grade it in smaller parts.")
    return LifeError(message.format(file=path, files=MAX_FILES, size=MAX_ZIP_BYTES // MEGABYTE))
