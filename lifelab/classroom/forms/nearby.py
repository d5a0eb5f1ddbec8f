"""The files around the teacher's notebook that the forms offer."""

import os
from itertools import count
from pathlib import Path

from lifelab.classroom.assign.assignment import FILE_NAME
from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.classroom.collect.archives import CLUTTER
from lifelab.classroom.report.folder import JSON
from lifelab.language import _


def own_exercises() -> list[Path]:
    return [path for path in _nearby(".toml") if path.name != FILE_NAME]


def assignments() -> list[Path]:
    return [path.parent for path in _nearby(".toml") if path.name == FILE_NAME]


def handins() -> list[Path]:
    lessons = course_notebooks()
    folders = [path for path in _nearby() if path.is_dir() and not (path / FILE_NAME).exists()]
    outer = [path for path in folders if path.parent not in folders]
    notebooks = [path for path in _nearby(".ipynb") if not path.parent.parts]
    return [*_nearby(".zip"), *outer, *(path for path in notebooks if path.name not in lessons)]


def sheets() -> list[Path]:
    return _nearby(".csv")


def free_folder() -> str:
    """A name for a new assignment's folder."""
    names = (_("assignment-{number}").format(number=n) for n in count(1))
    return next(name for name in names if not Path(name).exists())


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
