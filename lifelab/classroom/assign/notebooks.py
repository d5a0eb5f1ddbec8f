"""An assignment as a notebook: the worksheet, or its solutions."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import CodeExercise, Exercise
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
        cells += [task, *_helper_cells(assignment, exercise), *code]
    if not solved:
        prompt = _("Your first and last name, between the quotes:")
        cells.insert(1, code_cell(f'# {prompt}\n{NAME_VARIABLE} = ""', deletable=False))
        cells.append(text_cell(_closing()))
    mark = {
        "format": FORMAT,
        "language": assignment.language,
        "assignment": assignment.identity,
        "exercises": [item.id for item in assignment.items],
    }
    return notebook_text(cells, {WORKSHEET_MARK: mark}, "cell").encode()


def as_given(assignment: Assignment, item: Item) -> Exercise:
    """The exercise with the starter that this assignment gives."""
    if isinstance(item.exercise, CodeExercise):
        return replace(item.exercise, starter=assignment.starter(item))
    return item.exercise


def helper_calls(exercise: CodeExercise) -> list[str]:
    """Each helper's name with its parameters."""
    functions = (node for node in ast.parse(exercise.helpers).body if type(node) is ast.FunctionDef)
    return [f"{node.name}({ast.unparse(node.args)})" for node in functions]


def _helper_cells(assignment: Assignment, exercise: Exercise) -> Iterator[Cell]:
    """Folded, as a helper may show how another exercise goes. One that answers it is left out."""
    if not isinstance(exercise, CodeExercise) or not exercise.helpers:
        return
    coded = [item.exercise for item in assignment.items]
    asked = {each.function for each in coded if isinstance(each, CodeExercise)}
    lines = exercise.helpers.split("\n")
    for node in reversed(ast.parse(exercise.helpers).body):
        if isinstance(node, ast.FunctionDef) and node.name in asked:
            first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
            del lines[first - 1 : node.end_lineno]
    calls = ", ".join(helper_calls(exercise))
    heading = _("You may use: {functions}").format(functions=calls or "…")
    code = re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines).strip())
    yield code_cell(f"# {heading}\n{code}".strip(), jupyter={"source_hidden": True}, **LOCKED)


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
    exercises = [as_given(assignment, item) for item in assignment.items if item.file]
    own = [exercise for exercise in exercises if isinstance(exercise, CodeExercise)]
    data = worksheet_data(own, hints=assignment.hints)
    lines = [
        "# " + _("This cell sets the worksheet up."),
        "from lifelab import Board, check, picture, puzzle, set_language, show, worksheet",
        "",
        f'set_language("{assignment.language}")',
        f"worksheet({data!r})",
    ]
    return code_cell("\n".join(lines), **LOCKED)


def _closing() -> str:
    return "---\n" + _(
        "Your answers are saved as you give them. **To hand in,** click **Download** and hand in "
        "that file."
    )


def _plain(text: str) -> str:
    """Text that stays text in Markdown, which in Jupyter also takes HTML and formulas."""
    escaped = re.sub(r"[\\`*_\[\]<>&#~|]", r"\\\g<0>", text)
    return escaped.replace("$", "<span>&#36;</span>")
