"""Connects the teacher's forms to assigning and grading, in the notebook's own folder."""

import os
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

from lifelab.classroom.assign import catalogue
from lifelab.classroom.assign.assignment import FILE_NAME, Assignment, Item, as_points
from lifelab.classroom.assign.paper import preview_html
from lifelab.classroom.assign.worksheets import create_assignment
from lifelab.classroom.collect.archives import CLUTTER
from lifelab.classroom.files import Written, file_name
from lifelab.classroom.forms.assign import AssignForm, Offer
from lifelab.classroom.forms.desk import Desk
from lifelab.classroom.forms.grade import GradeForm
from lifelab.classroom.report.folder import JSON
from lifelab.classroom.run.sandbox import confinement_notice, confinement_works
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, _, current_language
from lifelab.text import one_line


def build_desk() -> Desk:
    if current_language() not in COURSE_LANGUAGES:
        raise LifeError(_('Call set_language("de") or set_language("ru") first.'))
    assigning = AssignForm(
        [_offer(item) for item in catalogue.course_items()],
        title=_("Worksheet: Game of Life"),
        own_files=lambda: [path for path in _nearby(".toml") if path.name != FILE_NAME],
        load_own=lambda path: _offer(catalogue.named_item(str(path))),
        free_folder=_free_folder,
        create=_create,
    )
    grading = GradeForm(
        assignments=lambda: [path.parent for path in _nearby(".toml") if path.name == FILE_NAME],
        handins=_possible_handins,
        sheets=lambda: _nearby(".csv"),
        notice=confinement_notice(),
        is_confined=confinement_works(),
        grade=_grade,
    )
    return Desk(assigning, grading)


def _offer(item: Item) -> Offer:
    exercise = item.exercise
    key = str(item.file or item.id)
    lesson = "" if item.file else catalogue.lesson_name(exercise.lesson)
    traits = catalogue.traits(exercise)
    return Offer(key, str(exercise.title), lesson, *traits, lambda: preview_html(exercise))


def _create(points: dict[str, float], title: str, hints: bool, folder: str) -> Written:
    items = [replace(catalogue.named_item(key), points=as_points(n)) for key, n in points.items()]
    title = one_line(title, 200) or _("Worksheet: Game of Life")
    assignment = Assignment(current_language(), title, tuple(items), hints)
    return create_assignment(assignment, Path(folder.strip() or _free_folder()).expanduser())


async def _grade(
    assignment: Path, handins: Path, sheet: Path | None, progress: Callable[[int, int], None]
) -> Written:
    """Each class gets a results folder of its own, inside the assignment's."""
    from lifelab.classroom.grading import grade_folder  # nbclient takes seconds to import

    out = assignment / _("results-{name}").format(name=file_name(handins.stem))
    return await grade_folder(assignment, [handins], out, sheet, progress=progress)


def _free_folder() -> str:
    names = (_("assignment-{number}").format(number=n) for n in count(1))
    return next(name for name in names if not Path(name).exists())


def _possible_handins() -> list[Path]:
    lessons = catalogue.course_notebooks()
    folders = [path for path in _nearby() if path.is_dir() and not (path / FILE_NAME).exists()]
    outer = [path for path in folders if path.parent not in folders]
    notebooks = [path for path in _nearby(".ipynb") if not path.parent.parts]
    return [*_nearby(".zip"), *outer, *(path for path in notebooks if path.name not in lessons)]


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
