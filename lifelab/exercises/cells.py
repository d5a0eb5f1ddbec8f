"""An exercise as notebook cells, for lessons and worksheets alike."""

import ast
from collections.abc import Iterator
from html import escape
from typing import Any

from lifelab.engine import to_text
from lifelab.exercises.model import CodeExercise, Exercise, Grid, Puzzle
from lifelab.exercises.prose import prose_html, with_pictures
from lifelab.language import N_, _, ngettext, number_text

KINDS = {
    "write": N_("Write a function"),
    "mend": N_("Mend a program"),
    "predict": N_("Make a prediction"),
    "draw": N_("Draw a pattern"),
}


def exercise_cells(
    exercise: Exercise, *, solved: bool = False, points: float | None = None
) -> list[dict[str, Any]]:
    """The task, the code to work on if there is any, and the check."""
    heading = _("Exercise: {title}").format(title=escape(str(exercise.title), quote=False))
    task = f"### ✏️ {heading}\n\n*{label(exercise, points)}*\n\n{task_markdown(exercise)}"
    sources = {"task": with_pictures(task)}
    if isinstance(exercise, CodeExercise):
        sources["answer"] = exercise.solution if solved else exercise.starter
        sources["check"] = f'check("{exercise.id}", {exercise.function})'
    elif isinstance(exercise, Puzzle):
        sources["check"] = puzzle_call(exercise.id, exercise.solution if solved else None)
    return [_cell(exercise.id, role, source) for role, source in sources.items()]


def label(exercise: Exercise, points: float | None = None) -> str:
    """Kind, difficulty, and either the points or whether it is core."""
    if points is None:
        worth = _("core task") if exercise.core else _("extra task")
    else:
        count = int(points) if points % 1 == 0 else 2  # fractions take the form of 2
        number = number_text(points)
        worth = ngettext("{points} point", "{points} points", count).format(points=number)
    return f"{_(KINDS[exercise.kind])} · {exercise.stars} · {worth}"


def task_markdown(exercise: Exercise) -> str:
    """The task with the boards that belong to it."""
    boards = []
    if isinstance(exercise, Puzzle):
        if exercise.start and any(map(any, exercise.start)) and exercise.kind == "predict":
            boards.append(life_block(exercise.start))
        if exercise.target:
            boards.append(life_block(exercise.target, _("The target")))
    return "\n\n".join([str(exercise.task), *boards])


def task_html(exercise: Exercise, *, paper: bool = False) -> str:
    return prose_html(task_markdown(exercise), paper=paper)


def solution_markdown(exercise: Exercise) -> str:
    """The solution, and why it works."""
    shown = ""
    if isinstance(exercise, CodeExercise):
        shown = f"```python\n{exercise.solution}\n```"
    elif isinstance(exercise, Puzzle):
        answer = exercise.solution
        if isinstance(answer, list):
            shown = life_block(answer)
        else:
            shown = str(exercise.choices[answer - 1] if exercise.choices else answer)
    heading = _("Solution")
    return f"**{heading}**\n\n{shown}\n\n{exercise.why}"


def life_block(grid: Grid, caption: str = "") -> str:
    return f"```life\n{to_text(grid).strip()}\n= {caption}\n```"


def puzzle_call(exercise_id: str, answer: Grid | int | None) -> str:
    """The code that records an answer: one line, so that the verdict below it stays in view."""
    if isinstance(answer, list):
        return f'puzzle("{exercise_id}", "{" ".join(to_text(answer).split())}")'
    return f'puzzle("{exercise_id}")' if answer is None else f'puzzle("{exercise_id}", {answer})'


def with_answer(source: str, exercise_id: str, answer: Grid | int | None) -> str | None:
    """A cell's source with this answer in its `puzzle` call, or None if it has no such call."""
    for call in _puzzle_calls(source):
        if isinstance(call.args[0], ast.Constant) and call.args[0].value == exercise_id:
            lines = source.encode().splitlines(keepends=True)  # ast counts columns in bytes
            name_end = _offset(lines, call.func.end_lineno, call.func.end_col_offset)
            call_end = _offset(lines, call.end_lineno, call.end_col_offset)
            arguments = puzzle_call(exercise_id, answer).removeprefix("puzzle")
            whole = b"".join(lines)
            return whole[:name_end].decode() + arguments + whole[call_end:].decode()
    return None


def _puzzle_calls(source: str) -> Iterator[ast.Call]:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).endswith("puzzle"):
            yield node


def _offset(lines: list[bytes], line: int | None, column: int | None) -> int:
    return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)


def _cell(exercise_id: str, role: str, source: str) -> dict[str, Any]:
    metadata = {"lifelab": {"exercise": exercise_id, "role": role}}
    if role == "task":
        return {"cell_type": "markdown", "metadata": metadata, "source": source}
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **unrun}
