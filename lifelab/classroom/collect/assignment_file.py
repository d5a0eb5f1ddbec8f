"""An assignment with its corrections as one file: a ZIP of its folder, without pupils' work."""

import zipfile
from pathlib import Path
from typing import IO

from lifelab.classroom.assign.assignment import FILE_NAME
from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.archives import ZIP_ERRORS
from lifelab.classroom.collect.documents import TEACHERS_FILES
from lifelab.classroom.files import MEGABYTE, file_errors, folder_files
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.contents import zipped

ENDING = ".lifelab-assignment"  # not .zip, which Safari unpacks and hand-ins have
MAX_BYTES = 100 * MEGABYTE  # unpacked


def packed(folder: Path) -> bytes:
    files: dict[str, bytes] = {}
    with file_errors():
        for name in sorted({*TEACHERS_FILES, WORKSHEET, *(p.name for p in folder.glob("*.toml"))}):
            path = folder / name
            if path.is_dir():
                files |= {f"{name}/{inner}": content for inner, content in folder_files(path)}
            elif path.exists():
                files[name] = path.read_bytes()
    return zipped(files)


def unpack(file: Path | IO[bytes], folder: Path) -> None:
    with file_errors():
        try:
            with zipfile.ZipFile(file) as archive:
                archive.getinfo(FILE_NAME)
                if (
                    sum(each.file_size for each in archive.infolist()) > MAX_BYTES
                    or archive.testzip()
                ):
                    raise ValueError
                archive.extractall(folder)
        except (*ZIP_ERRORS, KeyError, RuntimeError) as error:
            message = _("This file is damaged, or holds no assignment of at most {limit} MB.")
            raise LifeError(message.format(limit=MAX_BYTES // MEGABYTE)) from error
