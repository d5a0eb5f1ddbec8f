"""Writes an assignment's folder: the worksheet, its solutions and the pages to print."""

import re
from pathlib import Path

from lifelab.classroom.assign.assignment import (
    FILE_NAME,
    OWN_FOLDER,
    Assignment,
    read_assignment,
    to_toml,
)
from lifelab.classroom.assign.paper import print_pages
from lifelab.classroom.files import Written, file_errors, write_files
from lifelab.errors import LifeError
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.notebook_json import Cell, code_cell, notebook_text, text_cell
from lifelab.exercises.worksheet import worksheet_data
from lifelab.language import _, number_text, speaking

WORKSHEET, SOLUTIONS, PRINT, PRINT_KEY = GENERATED = (
    "worksheet.ipynb", "solutions.ipynb", "print.html", "print-key.html",
)  # fmt: skip
NAME_VARIABLE = "my_name"
WORKSHEET_MARK = "lifelab_worksheet"  # a key of the notebook's metadata


def create_assignment(assignment: Assignment, folder: Path) -> Written:
    if (folder / FILE_NAME).exists():
        message = _("{folder} already holds an assignment. Choose another folder.")
        raise LifeError(message.format(folder=folder))
    with speaking(assignment.language):
        files = _generated(assignment) | {FILE_NAME: to_toml(assignment).encode()}
    with file_errors():
        for item in assignment.items:
            if item.file and item.file.resolve().parent != (folder / OWN_FOLDER).resolve():
                files[f"{OWN_FOLDER}/{item.file.name}"] = item.file.read_bytes()
    return _written(folder, files, replaced=tuple(files))


def update_assignment(folder: Path) -> Written:
    """Writes the notebooks and pages again, after the teacher has edited `assignment.toml`."""
    assignment = read_assignment(folder)
    with speaking(assignment.language):
        files = _generated(assignment)
    return _written(folder.parent if folder.is_file() else folder, files, replaced=GENERATED)


def _written(folder: Path, files: dict[str, bytes], replaced: tuple[str, ...]) -> Written:
    notes = write_files(folder, files.items(), replaced)
    purposes = {
        WORKSHEET: _("the worksheet: give only this file to the pupils"),
        SOLUTIONS: _("the solutions"),
        PRINT: _("the page to print, for a period without computers"),
        PRINT_KEY: _("its key"),
        FILE_NAME: _("title, points and exercises; needed for grading"),
    }
    if PRINT not in files:
        notes.append(_("There is no page to print: it needs exercises to predict or to draw."))
    return Written({folder / name: text for name, text in purposes.items() if name in files}, notes)


def _generated(assignment: Assignment) -> dict[str, bytes]:
    files = {WORKSHEET: _notebook(assignment, False), SOLUTIONS: _notebook(assignment, True)}
    return files | dict(zip((PRINT, PRINT_KEY), print_pages(assignment), strict=False))


def _notebook(assignment: Assignment, solved: bool) -> bytes:
    cells = [text_cell(_introduction(assignment, solved)), _setup_cell(assignment)]
    for item in assignment.items:
        cells += exercise_cells(item.exercise, solved=solved, points=item.points)
    if not solved:
        prompt = _("Your first and last name, between the quotes:")
        cells.insert(1, code_cell(f'# {prompt}\n{NAME_VARIABLE} = ""'))
        cells.append(text_cell(_closing()))
    return notebook_text(cells, {WORKSHEET_MARK: {"format": 1}}, "cell").encode()


def _introduction(assignment: Assignment, solved: bool) -> str:
    title = _plain(assignment.title)
    if solved:
        return "# " + _("{title}: solutions").format(title=title)
    text = _(
        "Write your name into the first cell. Then run the cells from top to bottom with "
        "**Shift+Enter**. You may check each answer as often as you like."
    )
    total = _("Points in all: {points}").format(points=number_text(assignment.total))
    return f"# {title}\n\n{text}\n\n**{total}**"


def _setup_cell(assignment: Assignment) -> Cell:
    exercises = [item.exercise for item in assignment.items if item.file]
    own = [exercise for exercise in exercises if isinstance(exercise, CodeExercise)]
    data = worksheet_data(own, hints=assignment.hints)
    lines = [
        "# " + _("Run this cell first, and leave it as it is."),
        "from lifelab import Board, check, picture, puzzle, set_language, show, worksheet",
        "",
        f'set_language("{assignment.language}")',
        f"worksheet({data!r})",
    ]
    return code_cell("\n".join(lines), editable=False, deletable=False)


def _closing() -> str:
    return "---\n" + _(
        "**Before you hand in:** run the cell of each answer that you drew or chose once more, so "
        "that the answer is recorded. Then save with **Ctrl+S** and hand in this file."
    )


def _plain(text: str) -> str:
    """Text that stays text in Markdown, which in Jupyter also takes HTML and formulas."""
    escaped = re.sub(r"[\\`*_\[\]<>&#~|]", r"\\\g<0>", text)
    return escaped.replace("$", "<span>&#36;</span>")
