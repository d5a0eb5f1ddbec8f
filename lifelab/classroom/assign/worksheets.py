"""Writes an assignment's folder: the worksheet, its solutions and the pages to print."""

from pathlib import Path

from lifelab.classroom.assign.assignment import (
    FILE_NAME,
    OWN_FOLDER,
    Assignment,
    read_assignment,
    to_toml,
)
from lifelab.classroom.assign.effort import check_length
from lifelab.classroom.assign.notebooks import worksheet_notebook
from lifelab.classroom.assign.own_exercises import try_solution
from lifelab.classroom.assign.print_pages import PAGES, print_pages
from lifelab.classroom.assign.twins import family_of
from lifelab.classroom.files import TRY_OUT, Written, file_errors, write_files
from lifelab.errors import LifeError, naming
from lifelab.language import N_, _, speaking

WORKSHEET, SOLUTIONS = "worksheet.ipynb", "solutions.ipynb"
GENERATED = {  # with what each is for
    WORKSHEET: N_("the worksheet: give only this file to the pupils"),
    TRY_OUT: N_("a copy of it, for you to try"),
    SOLUTIONS: N_("the solutions"),
    **PAGES,
}


def create_assignment(assignment: Assignment, folder: Path) -> Written:
    if (folder / FILE_NAME).exists():
        message = _("{folder} already holds an assignment. Choose another folder.")
        raise LifeError(message.format(folder=folder))
    if assignment.test:
        check_length(assignment.items, assignment.is_helped)
    with speaking(assignment.language), file_errors():
        sources = {FILE_NAME: to_toml(assignment).encode()}
        for item in assignment.items:
            if item.file and item.file.resolve().parent != (folder / OWN_FOLDER).resolve():
                sources[f"{OWN_FOLDER}/{item.file.name}"] = item.file.read_bytes()
    return _write(assignment, folder, sources)


def update_assignment(place: Path) -> Written:
    """Writes the notebooks and pages again, after the teacher has edited what they are made of."""
    return _write(read_assignment(place), place.parent if place.is_file() else place, {})


def _write(assignment: Assignment, folder: Path, sources: dict[str, bytes]) -> Written:
    for item in assignment.items:
        if item.file:
            with naming(item.file):
                try_solution(item.exercise, 0)  # as the worksheet checks
                try_solution(item.exercise, assignment.case_seed(item))
    with speaking(assignment.language):
        files = dict.fromkeys((WORKSHEET, TRY_OUT), worksheet_notebook(assignment, solved=False))
        files |= {SOLUTIONS: worksheet_notebook(assignment, solved=True)} | print_pages(assignment)
    notes = write_files(folder, (files | sources).items(), (*GENERATED, *sources))
    listed = {folder / name: _(GENERATED[name]) for name in files}
    listed[folder / FILE_NAME] = _("title, points and exercises; needed for grading")
    for own in filter(None, (item.file for item in assignment.items)):
        listed[folder / OWN_FOLDER / own.name if sources else own] = _(
            "the copy of your exercise that counts: make changes here, then update the worksheet"
        )
    alike = [str(i.exercise.title) for i in assignment.items if not family_of(i.exercise)]
    if assignment.test and alike and not assignment.early_test:
        note = _("These tasks have no twins, and are the same for both groups: {titles}")
        notes.append(note.format(titles=" · ".join(alike)))
    return Written(listed, notes)
