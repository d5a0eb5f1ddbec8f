"""The files around the teacher's notebook that the forms offer."""

import os
from collections.abc import Iterable
from pathlib import Path

from lifelab.classroom.assign.assignment import FILE_NAME, read_table
from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.classroom.collect.archives import ARCHIVE_ENDING, CLUTTER
from lifelab.classroom.files import JSON, free_path
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line


def own_exercises() -> dict[str, Path]:
    return _by_path(path for path in _nearby(".toml") if path.name != FILE_NAME)


def assignments() -> dict[str, Path]:
    folders = [path.parent for path in _nearby(".toml") if path.name == FILE_NAME]
    return {_label(folder): folder for folder in folders}


def _label(folder: Path) -> str:
    try:
        return f"{one_line(str(read_table(folder)['title']))} ({folder})"
    except (LifeError, KeyError):  # grading will name the cause
        return str(folder)


def handins() -> dict[str, Path]:
    lessons = course_notebooks()
    folders = [path for path in _nearby() if path.is_dir() and not (path / FILE_NAME).exists()]
    outer = [path for path in folders if path.parent not in folders]
    archives = [path for path in _nearby() if ARCHIVE_ENDING.search(path.name)]
    notebooks = [path for path in _nearby(".ipynb") if not path.parent.parts]
    return _by_path([*archives, *outer, *(path for path in notebooks if path.name not in lessons)])


def sheets() -> dict[str, Path]:
    return _by_path(_nearby(".csv"))


def _by_path(paths: Iterable[Path]) -> dict[str, Path]:
    return {str(path): path for path in paths}


def free_folder() -> str:
    """A name for a new assignment's folder."""
    return free_path(Path(), _("assignment-{number}")).name


def _nearby(suffix: str = "") -> list[Path]:
    """What lies beside the notebook or one folder further down, apart from results."""
    paths = sorted([*Path().glob("*"), *Path().glob("*/*")])
    return [
        path
        for path in paths
        if path.name.lower().endswith(suffix) and not any(map(CLUTTER.fullmatch, path.parts))
        if os.access(path, os.R_OK)
        if not (path / JSON).exists() and not (path.parent / JSON).exists()
    ]
