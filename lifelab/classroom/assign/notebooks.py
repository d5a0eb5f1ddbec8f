"""An assignment as a notebook: the worksheet, or its solutions."""

import re

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.assign.given import as_given, may_use
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.notebook_json import LOCKED, Cell, code_cell, notebook_text, text_cell
from lifelab.exercises.worksheet import worksheet_data
from lifelab.language import _, number_text

FORMAT = 2
NAME_VARIABLE = "my_name"
WORKSHEET_MARK = "lifelab_worksheet"  # a key of the notebook's metadata
OPENING = "opening"  # the tag of cells that the extension runs when the notebook opens


def worksheet_notebook(assignment: Assignment, solved: bool) -> bytes:
    cells = [text_cell(_introduction(assignment, solved)), _setup_cell(assignment)]
    for item in assignment.items:
        exercise = as_given(assignment, item)
        task, *code = exercise_cells(exercise, solved=solved, points=item.points)
        if isinstance(exercise, Puzzle):
            code[0]["metadata"]["tags"] = [OPENING]
        if isinstance(exercise, CodeExercise) and (calls := may_use(item.exercise)):
            # Folded, as a helper may show how another exercise goes.
            source = f"# {calls}\n{exercise.helpers}".strip()
            code.insert(0, code_cell(source, jupyter={"source_hidden": True}, **LOCKED))
        cells += [task, *code]
    if not solved:
        prompt = _("Your first and last name, between the quotes:")
        cells.insert(1, code_cell(f'# {prompt}\n{NAME_VARIABLE} = ""', deletable=False))
        closing = _(
            "Your answers are saved as you give them. **To hand in,** click **Download** and hand "
            "in that file."
        )
        cells.append(text_cell(f"---\n{closing}"))
    mark = {
        "format": FORMAT,
        "language": assignment.language,
        "assignment": assignment.identity,
        "exercises": [item.id for item in assignment.items],
    }
    return notebook_text(cells, {WORKSHEET_MARK: mark}, "cell").encode()


def _introduction(assignment: Assignment, solved: bool) -> str:
    title = _plain(assignment.title)
    if solved:
        return "# " + _("{title}: solutions").format(title=title)
    text = _(
        "Write your name into the first cell. If you see the button **Run notebook** at the "
        "bottom, click it. **Shift+Enter** runs a cell. You may check each answer as often as "
        "you like."
    )
    total = _("Points in all: {points}").format(points=number_text(assignment.total))
    return f"# {title}\n\n{text}\n\n**{total}**"


def _setup_cell(assignment: Assignment) -> Cell:
    data = worksheet_data((i.exercise for i in assignment.items if i.file), assignment.hints)
    lines = [
        "# " + _("This cell sets the worksheet up."),
        "from lifelab import Board, check, picture, puzzle, set_language, show, worksheet",
        "",
        f'set_language("{assignment.language}")',
        f"worksheet({data!r})",
    ]
    return code_cell("\n".join(lines), **LOCKED)


def _plain(text: str) -> str:
    """Text that stays text in Markdown, which in Jupyter also takes HTML and formulas."""
    escaped = re.sub(r"[\\`*_\[\]<>&#~|]", r"\\\g<0>", text)
    return escaped.replace("$", "<span>&#36;</span>")
