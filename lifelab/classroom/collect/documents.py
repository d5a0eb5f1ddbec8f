"""What each handed-in file is, and which of an assignment's exercises it answers."""

import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from lifelab.classroom.assign.assignment import FILE_NAME, OWN_FOLDER, Assignment, Item
from lifelab.classroom.assign.worksheets import GENERATED, WORKSHEET
from lifelab.classroom.collect.archives import ARCHIVE_ENDING, NOTEBOOK_NAME, File, Unreadable
from lifelab.classroom.collect.names import name_in
from lifelab.classroom.collect.notebook import Notebook, read_notebook
from lifelab.classroom.files import CORRECTIONS, CORRECTIONS_FILE, RESULTS, TRY_OUT
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import exercise_files, find_exercise
from lifelab.language import code_pages
from lifelab.text import bytes_to_text

NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|metadata|nbformat)')
MOODLE_PREFIX = re.compile(r"(?<=_assignsubmission_file)_(?=.)")  # where it gives no folders
EARLIER, VERSION = re.compile(r"earlier-\d+"), re.compile(r"Version (\d{1,4})")
# The worksheet is not among them: a pupil may have been given the whole folder.
TEACHERS_FILES = {*GENERATED, FILE_NAME, OWN_FOLDER, TRY_OUT, CORRECTIONS, CORRECTIONS_FILE}
TEACHERS_FILES -= {WORKSHEET}
RESULT_NAMES = {name.removesuffix(".zip") for name in RESULTS}  # an archive counts as a folder
IMPORTED = re.compile(r"\b(?:from|import) +(\w+(?: *, *\w+)*)")
LIBRARIES = {*sys.stdlib_module_names, "lifelab", "numpy"}
MAX_MODULE_BYTES = 100_000


@dataclass(eq=False)
class Document:
    parts: tuple[str, ...]  # as in `File`
    path: str  # as the teacher sees it
    is_work: bool  # a notebook, or a broken one
    status: str = "not-a-notebook"  # why it cannot be graded, if it has no items
    digest: str = ""  # of its content
    notebook: Notebook | None = None
    items: tuple[Item, ...] = ()  # the exercises that it holds
    is_foreign: bool = False  # another assignment's worksheet
    module: str | None = None  # the text of a .py file

    @property
    def name(self) -> str:
        """The pupil's, as far as the file's name tells."""
        return name_in(self.parts[-1])

    @property
    def folder(self) -> tuple[str, ...]:
        return self.parts[:-1]


def read_documents(files: Sequence[File], assignment: Assignment) -> list[Document]:
    contents = defaultdict(set)
    for file in files:
        for depth, name in enumerate(file.parts):
            contents[file.parts[:depth]].add(name)
    passed_over = {folder: _not_handed_in(names) for folder, names in contents.items()}
    return [
        _document(file, assignment)
        for file in files
        if not any(name in passed_over[file.parts[:n]] for n, name in enumerate(file.parts))
    ]


def complement_each_other(documents: Sequence[Document]) -> bool:
    """A class's notebooks hold the same exercises, and one pupil's different ones."""
    items = [item for each in documents for item in each.items]
    return 0 < len(items) == len(set(items))


def importers(documents: Sequence[Document]) -> dict[Document, set[Document]]:
    """For each .py file of one folder, the notebooks there that import it, or one that does."""
    modules = {each.parts[-1][:-3]: each for each in documents if each.module is not None}
    found: dict[Document, set[Document]] = defaultdict(set)
    for user in documents:
        texts = list(user.notebook.code) if user.notebook else []
        for text in texts:  # which grows
            for name in re.findall(r"\w+", " ".join(IMPORTED.findall(text))):
                if name in modules and name not in LIBRARIES and user not in found[modules[name]]:
                    found[modules[name]].add(user)
                    texts.append(modules[name].module or "")
    return found


def _not_handed_in(names: set[str]) -> set[str]:
    """Of the names in one folder: earlier results, the teacher's files, and drafts in Teams."""
    ours = RESULT_NAMES if len(names & RESULT_NAMES) > 1 else set()
    ours = ours | TEACHERS_FILES if FILE_NAME in names else ours
    earlier = filter(EARLIER.fullmatch, names if ours else ())
    versions = sorted(filter(VERSION.fullmatch, names), key=lambda name: int(name.split()[1]))
    return {
        *ours,
        *earlier,
        *versions[:-1],
        *(["Working files"] if "Submitted files" in names else []),
    }


def _document(file: File, assignment: Assignment) -> Document:
    parts = (*file.parts[:-1], *MOODLE_PREFIX.split(file.parts[-1], maxsplit=1))
    is_work = bool(NOTEBOOK_NAME.search(parts[-1]) or ARCHIVE_ENDING.search(parts[-1]))
    found = Document(parts, "/".join(file.parts[1:]) or file.parts[0], is_work)
    try:
        data = file.read()
        found.digest = sha256(data).hexdigest()[:16]
        found.is_work |= bool(NOTEBOOK_START.match(bytes_to_text(data[:40], code_pages().files)))
        if found.is_work:
            found.notebook = notebook = read_notebook(data)
            found.status, found.is_foreign = "wrong-notebook", _is_foreign(notebook, assignment)
            items = _items_in(notebook, assignment)
            found.items = () if found.is_foreign and items != assignment.items else items
        elif parts[-1].endswith(".py") and len(data) <= MAX_MODULE_BYTES:
            found.module = bytes_to_text(data, code_pages().files)
    except Unreadable as error:
        found.status = error.status
    return found


def _items_in(notebook: Notebook, assignment: Assignment) -> tuple[Item, ...]:
    """The exercises that a notebook mentions, by their id or their function.

    A lesson has only its own, since later lessons print the answers to earlier ones.
    """
    text = "\n".join([*notebook.code, *notebook.exercises])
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
