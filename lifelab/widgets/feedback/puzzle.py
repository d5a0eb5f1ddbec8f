"""`puzzle`: a question whose answer the extension writes into the cell, click by click."""

from contextlib import suppress
from typing import Any

from IPython.display import display

from lifelab.display.drawing import grid_svg, image_html
from lifelab.display.output import notebook_shell
from lifelab.errors import LifeError
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.prose import prose_html
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.worksheet import settings
from lifelab.language import _
from lifelab.widgets.canvas.reruns import running_cell
from lifelab.widgets.feedback.check import check
from lifelab.widgets.feedback.verdict import show_feedback

MIME_TYPE = "application/vnd.lifelab.puzzle.v1+json"


def puzzle(exercise_id: str, answer: Any = None) -> None:
    """Show a predict or draw exercise, and check the answer that stands in the call."""
    exercise = settings.exercise(exercise_id)
    if not isinstance(exercise, Puzzle):
        text = _('{id} wants a function. Check it with check("{id}", ...).')
        raise LifeError(text.format(id=exercise_id))
    if not notebook_shell():
        print(check(exercise_id, answer).message)
        return
    form = _form(exercise, answer)
    data = {MIME_TYPE: form, "text/plain": _typing_help(exercise)}
    if isinstance(form.get("answer"), list):  # for an export
        data["text/html"] = image_html(grid_svg(form["answer"]), _("Your answer"))
    display(data, raw=True)
    if running_cell().get("lifelab_run", {}).get("unchecked"):
        answer = None  # a verdict on half a drawing would give the rest away
    show_feedback(check(exercise_id, answer), verdict=answer is not None)


def _form(exercise: Puzzle, answer: Any) -> dict[str, Any]:
    """What the extension needs to ask the question."""
    form: dict[str, Any] = {
        "exercise": exercise.id,
        "choices": [prose_html(str(choice)) for choice in exercise.choices],
        "words": {
            "answer": _("Your answer"),
            "check": _("Check"),
            "reset": _("Start again"),
            "cell": _("Row {row}, column {col}"),
            "open": _("No answer yet."),
            "saving": _("Saving …"),
            "saved": _("Your answer is saved."),
            "failed": _("Not saved: the notebook's file could not be written."),
            "refused": _("The answer has to be a whole number, such as 12, with no decimal sign."),
            "detached": _("An answer can only be saved in a notebook cell with {call}.").format(
                call=puzzle_call(exercise.id, None)
            ),
        },
    }
    with suppress(LifeError):  # the verdict says why
        form["answer"] = exercise.read_answer(answer)
    if blank := exercise.blank:
        form |= {"blank": blank, "clues": exercise.clues}
        if exercise.dots:
            form["dots"] = exercise.dots
            form["words"]["note"] = _("Click the cells that will be alive. Dots show the start.")
        else:
            form["words"]["note"] = _("Click or drag to switch cells on and off.")
    return form


def _typing_help(exercise: Puzzle) -> str:
    """What a front end without the extension shows."""
    text = _(
        "To click your answer, open this notebook with “lifelab start”. "
        "Here, type it into the cell like this, with # for a live cell or with a number:"
    )
    example = puzzle_call(exercise.id, exercise.blank or 0)
    return "\n".join(filter(None, [exercise.given_markdown(), text, example]))
