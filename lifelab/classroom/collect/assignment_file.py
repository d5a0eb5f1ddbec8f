"""An assignment with its corrections as one file: a ZIP of its folder, without pupils' work."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lifelab.classroom.assign.assignment import FILE_NAME, read_table
from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.archives import ZIP_ERRORS
from lifelab.classroom.collect.documents import TEACHERS_FILES
from lifelab.classroom.files import MEGABYTE, file_errors, folder_files, zip_bytes
from lifelab.errors import LifeError
from lifelab.language import _

ENDING = ".lifelab-assignment"  # not .zip, which Safari unpacks and hand-ins have
MAX_BYTES = 100 * MEGABYTE  # unpacked


def packed(folder: Path) -> bytes:
    own = (each.get("file", FILE_NAME) for each in read_table(folder).get("exercises", []))
    files = {}
    with file_errors():
        for name in sorted({*TEACHERS_FILES, WORKSHEET, *own}):
            path = folder / name
            if not path.resolve().is_relative_to(folder.resolve()) and name not in TEACHERS_FILES:
                message = _("Move {file} into the assignment's folder to save all as one file.")
                raise LifeError(message.format(file=name))
            if path.is_dir():
                files |= {f"{name}/{inner}": content for inner, content in folder_files(path)}
            elif path.exists():
                files[name] = path.read_bytes()
    return zip_bytes(files.items())


@contextmanager
def unpacked(place: Path) -> Iterator[Path]:
    """A temporary folder for such a file. Any other place is left as it is."""
    if not (place.suffix == ENDING and place.is_file()):
        yield place
        return
    with TemporaryDirectory() as folder:
        try:
            with zipfile.ZipFile(place) as archive:
                archive.getinfo(FILE_NAME)
                if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
                    raise ValueError
                archive.extractall(folder)
        except (*ZIP_ERRORS, KeyError, RuntimeError) as error:
            message = _("{file} is damaged, or holds no assignment of at most {limit} MB.")
            raise LifeError(message.format(file=place.name, limit=MAX_BYTES // MEGABYTE)) from error
        yield Path(folder)
