"""The files around the teacher's notebook that the forms offer."""

import os
from collections.abc import Callable
from pathlib import Path

from lifelab.classroom.assign.assignment import FILE_NAME, read_table
from lifelab.classroom.collect.archives import ARCHIVE_ENDING, CLUTTER
from lifelab.classroom.files import JSON, free_path
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line


def own_exercises() -> dict[str, Path]:
    return _nearby(lambda path: path.suffix.lower() == ".toml" and path.name != FILE_NAME)


def assignments() -> dict[str, Path]:
    files = _nearby(lambda path: path.name == FILE_NAME).values()
    return {_label(file.parent): file.parent for file in files}


def _label(folder: Path) -> str:
    try:
        return f"{one_line(str(read_table(folder)['title']))} ({folder})"
    except (LifeError, KeyError):  # grading will name the cause
        return str(folder)


def handins() -> dict[str, Path]:
    folders = _nearby(lambda p: not p.parent.parts and p.is_dir() and not (p / FILE_NAME).exists())
    return _nearby(lambda path: bool(ARCHIVE_ENDING.search(path.name))) | folders


def sheets() -> dict[str, Path]:
    return _nearby(lambda path: path.suffix.lower() == ".csv")


def free_folder() -> str:
    """A name for a new assignment's folder."""
    return free_path(Path(), _("assignment-{number}")).name


def _nearby(fits: Callable[[Path], bool]) -> dict[str, Path]:
    """What lies beside the notebook or one folder further down, apart from results."""
    return {
        str(path): path
        for path in sorted([*Path().glob("*"), *Path().glob("*/*")])
        if not any(map(CLUTTER.fullmatch, path.parts)) and os.access(path, os.R_OK) and fits(path)
        if not (path / JSON).exists() and not (path.parent / JSON).exists()
    }
