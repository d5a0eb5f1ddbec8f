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
from lifelab.classroom.assign.own_exercises import try_own_exercise
from lifelab.classroom.assign.print_pages import (
    PAGES,
    PRINT,
    PRINT_KEY,
    TEST_A,
    TEST_B,
    TEST_KEY,
    print_pages,
)
from lifelab.classroom.assign.twins import family_of
from lifelab.classroom.files import TRY_OUT, Written, file_errors, write_files
from lifelab.errors import LifeError
from lifelab.exercises.model import CodeExercise
from lifelab.language import _, speaking

WORKSHEET, SOLUTIONS = "worksheet.ipynb", "solutions.ipynb"
GENERATED = (WORKSHEET, SOLUTIONS, *PAGES)


def create_assignment(assignment: Assignment, folder: Path, try_out: bool = False) -> Written:
    if (folder / FILE_NAME).exists():
        message = _("{folder} already holds an assignment. Choose another folder.")
        raise LifeError(message.format(folder=folder))
    if assignment.test:
        check_length(assignment.items, assignment.skeletons or assignment.shuffled)
    _try_own_exercises(assignment)
    with speaking(assignment.language):
        files = _generated(assignment) | {FILE_NAME: to_toml(assignment).encode()}
    if try_out:
        files[TRY_OUT] = files[WORKSHEET]
    with file_errors():
        for item in assignment.items:
            if item.file and item.file.resolve().parent != (folder / OWN_FOLDER).resolve():
                files[f"{OWN_FOLDER}/{item.file.name}"] = item.file.read_bytes()
    return _written(assignment, folder, files, replaced=tuple(files))


def update_assignment(folder: Path) -> Written:
    """Writes the notebooks and pages again, after the teacher has edited `assignment.toml`."""
    assignment = read_assignment(folder)
    _try_own_exercises(assignment)
    with speaking(assignment.language):
        files = _generated(assignment)
    folder = folder.parent if folder.is_file() else folder
    if (folder / TRY_OUT).exists():
        files[TRY_OUT] = files[WORKSHEET]
    return _written(assignment, folder, files, replaced=(*GENERATED, TRY_OUT))


def _written(
    assignment: Assignment, folder: Path, files: dict[str, bytes], replaced: tuple[str, ...]
) -> Written:
    notes = write_files(folder, files.items(), replaced)
    purposes = {
        WORKSHEET: _("the worksheet: give only this file to the pupils"),
        TRY_OUT: _("a copy of it, for you to try"),
        SOLUTIONS: _("the solutions"),
        PRINT: _("the page to print, for a period without computers"),
        PRINT_KEY: _("its key"),
        TEST_A: _("the test for group A"),
        TEST_B: _("the test for group B"),
        TEST_KEY: _("the key for both groups"),
    }
    listed = {folder / name: text for name, text in purposes.items() if name in files}
    listed[folder / FILE_NAME] = _("title, points and exercises; needed for grading")
    for own in filter(None, (item.file for item in assignment.items)):
        copy = folder / OWN_FOLDER / own.name
        listed[copy if copy.exists() else own] = _(
            "the copy of your exercise that counts: make changes here, then update the worksheet"
        )
    alike = [str(i.exercise.title) for i in assignment.items if not family_of(i.exercise)]
    if assignment.test and alike and not assignment.early_test:
        note = _("These tasks have no twins, and are the same for both groups: {titles}")
        notes.append(note.format(titles=" · ".join(alike)))
    return Written(listed, notes)


def _try_own_exercises(assignment: Assignment) -> None:
    for item in assignment.items:
        if item.file and isinstance(item.exercise, CodeExercise):
            try:
                try_own_exercise(item.exercise, assignment.case_seed(item))
            except LifeError as error:
                raise LifeError(f"{item.file}: {error}") from error


def _generated(assignment: Assignment) -> dict[str, bytes]:
    files = {
        name: worksheet_notebook(assignment, name == SOLUTIONS) for name in (WORKSHEET, SOLUTIONS)
    }
    return files | print_pages(assignment)
