"""What each handed-in file is, and which of an assignment's exercises it answers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lifelab.classroom.assign.assignment import FILE_NAME, OWN_FOLDER, Assignment, Item
from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.classroom.assign.worksheets import GENERATED, WORKSHEET
from lifelab.classroom.collect.archives import (
    ARCHIVE_ENDING,
    NOTEBOOK_NAME,
    File,
    Status,
    Unreadable,
)
from lifelab.classroom.collect.notebook import Notebook, read_notebook
from lifelab.classroom.files import CORRECTIONS, RESULTS, TRY_OUT
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import exercise_files, find_exercise

NOTEBOOK_START = re.compile(rb'.{0,3}\s*\{\s*"(cells|metadata|nbformat)', re.DOTALL)
EARLIER = re.compile(r"earlier-\d+")
# The worksheet is not among them: a pupil may have been given the whole folder.
TEACHERS_FILES = {*GENERATED, FILE_NAME, OWN_FOLDER, TRY_OUT, CORRECTIONS} - {WORKSHEET}
RESULT_NAMES = {name.removesuffix(".zip") for name in RESULTS}  # an archive counts as a folder


@dataclass(frozen=True, eq=False)
class Document:
    parts: tuple[str, ...]  # as in `File`
    path: str  # as the teacher sees it
    notebook: Notebook | None = None
    status: Status = "wrong-notebook"  # why it cannot be graded, if it has no items
    is_work: bool = True  # False for a file that is neither a notebook nor a broken one
    items: tuple[Item, ...] = ()  # the exercises that it holds
    is_foreign: bool = False  # another assignment's worksheet

    @property
    def is_lesson(self) -> bool:
        return (
            bool(self.notebook and self.notebook.is_lesson) or self.parts[-1] in course_notebooks()
        )


def read_documents(files: Sequence[File], assignment: Assignment) -> list[Document]:
    """All files but those of an earlier grading and of a teacher's assignment folder."""
    contents = defaultdict(set)
    for file in files:
        for depth, name in enumerate(file.parts):
            contents[file.parts[:depth]].add(name)

    def is_ours(name: str, beside: set[str]) -> bool:
        ours = RESULT_NAMES if len(beside & RESULT_NAMES) > 1 else set()
        ours = ours | TEACHERS_FILES if FILE_NAME in beside else ours
        return name in ours or bool(ours and EARLIER.fullmatch(name))

    start = 1 if len(contents[()]) == 1 else 0  # the name of an only source tells nothing
    return [
        _document(file, "/".join(file.parts[start:]), assignment)
        for file in files
        if not any(is_ours(name, contents[file.parts[:n]]) for n, name in enumerate(file.parts))
    ]


def complement_each_other(documents: list[Document]) -> bool:
    """A class's notebooks hold the same exercises, and one pupil's different ones."""
    items = [item for each in documents for item in each.items]
    return all(each.items for each in documents) and len(items) == len(set(items))


def _document(file: File, path: str, assignment: Assignment) -> Document:
    is_work = bool(NOTEBOOK_NAME.search(file.parts[-1]) or ARCHIVE_ENDING.search(file.parts[-1]))
    try:
        data = file.read()
        is_work = is_work or bool(NOTEBOOK_START.match(data[:200].replace(b"\0", b"")))  # UTF-16
        if not is_work:
            return Document(file.parts, path, None, "not-a-notebook", is_work)
        notebook = read_notebook(data)
    except Unreadable as error:
        return Document(file.parts, path, None, error.status, is_work)
    items, is_foreign = _items_in(notebook, assignment), _is_foreign(notebook, assignment)
    if is_foreign and items != assignment.items:
        items = ()
    return Document(file.parts, path, notebook, items=items, is_foreign=is_foreign)


def _items_in(notebook: Notebook, assignment: Assignment) -> tuple[Item, ...]:
    """The exercises that a notebook mentions, by their id or their function.

    A lesson has only its own, since later lessons print the answers to earlier ones.
    """
    text = "\n".join(notebook.code)
    lessons = {find_exercise(key).lesson for key in notebook.exercises & exercise_files().keys()}

    def is_in(item: Item) -> bool:
        exercise = item.exercise
        if notebook.is_lesson and not item.file:
            return exercise.lesson in lessons
        return item.id in text or (isinstance(exercise, CodeExercise) and exercise.function in text)

    return tuple(filter(is_in, assignment.items))


def _is_foreign(notebook: Notebook, assignment: Assignment) -> bool:
    """A worksheet of format 1 does not name its assignment, so there the exercises decide."""
    if notebook.assignment:
        return notebook.assignment != assignment.identity
    return notebook.is_worksheet and not notebook.exercises <= {i.id for i in assignment.items}
