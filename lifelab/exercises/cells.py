"""An exercise as notebook cells, for lessons and worksheets alike."""

from html import escape

from lifelab.exercises.kinds.free import Free
from lifelab.exercises.model import Exercise
from lifelab.exercises.notebook_json import LOCKED, Cell, code_cell, text_cell
from lifelab.exercises.prose import prose_html, with_pictures
from lifelab.language import _, ngettext, number_text


def exercise_cells(
    exercise: Exercise, *, solved: bool = False, points: float | None = None
) -> list[Cell]:
    """The task, the code to work on if there is any, and the check."""
    heading = _("Exercise: {title}").format(title=escape(str(exercise.title), quote=False))
    task = f"### ✏️ {heading}\n\n*{label(exercise, points)}*\n\n{task_markdown(exercise)}"
    extra = points is None and not exercise.core
    mark = {"exercise": exercise.id, "role": "task", "title": str(exercise.title), "extra": extra}
    if isinstance(exercise, Free):
        task += "\n\n*" + _("Type your answer into the field below.") + "*"
        question = text_cell(with_pictures(task), lifelab=mark | {"role": "question"})
        return [question, *_free_cells(exercise, offers_model=solved or points is None)]
    code = [_code(exercise.id, role, text) for role, text in exercise.code_cells(solved).items()]
    return [text_cell(with_pictures(task), lifelab=mark), *code]


def label(exercise: Exercise, points: float | None = None) -> str:
    """Kind, difficulty, and either the points or whether it is core."""
    if points is None:
        worth = _("core task") if exercise.core else _("extra task")
    else:
        count = int(points) if points % 1 == 0 else 2  # fractions take the form of 2
        number = number_text(points)
        worth = ngettext("{points} point", "{points} points", count).format(points=number)
    return f"{_(exercise.instruction)} · {exercise.stars} · {worth}"


def task_markdown(exercise: Exercise) -> str:
    """The task with the boards that belong to it."""
    return "\n\n".join([str(exercise.task), *exercise.task_boards()])


def task_html(exercise: Exercise, *, paper: bool = False) -> str:
    return prose_html(task_markdown(exercise), paper=paper)


def solution_markdown(exercise: Exercise) -> str:
    """The solution, and why it works."""
    heading = _("Solution")
    return f"**{heading}**\n\n{exercise.solution_markdown()}\n\n{exercise.why}"


def _free_cells(exercise: Free, offers_model: bool) -> list[Cell]:
    """A raw cell takes a text: it stays open for typing, and nothing in it counts as markup."""
    answer = _code(exercise.id, "answer", exercise.starter)
    if not exercise.is_program:
        answer = {"cell_type": "raw", "metadata": answer["metadata"], "source": exercise.starter}
    folded = [(_("Hint"), str(hint)) for hint in exercise.hints]
    if offers_model:
        model = f"{exercise.solution}\n\n{exercise.why}".strip()
        folded.append((_("Compare with a model answer"), model))
    help_text = "\n\n".join(
        f"<details><summary>{summary}</summary>\n\n{with_pictures(text)}\n\n</details>"
        for summary, text in folded
    )
    return [answer, text_cell(help_text)] if folded else [answer]


def _code(exercise_id: str, role: str, source: str) -> Cell:
    mark = {"exercise": exercise_id, "role": role}
    if role == "answer":
        return code_cell(source, lifelab=mark | {"starter": source}, deletable=False)
    return code_cell(source, lifelab=mark, **LOCKED)
