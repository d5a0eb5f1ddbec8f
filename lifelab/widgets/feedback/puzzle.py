"""`puzzle`: click an answer, and have it written into the cell, where it is saved."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from lifelab.display.output import notebook_shell
from lifelab.errors import LifeError
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Rows
from lifelab.exercises.prose import prose_html
from lifelab.exercises.puzzle_calls import with_answer
from lifelab.exercises.worksheet import settings
from lifelab.language import _
from lifelab.widgets.feedback.check import check
from lifelab.widgets.feedback.verdict import show_feedback

HERE = Path(__file__).parent

Answer = Rows | int | None


class AnswerField(anywidget.AnyWidget):
    """`recorded` is the answer in the cell's source, and `answer` the one that the pupil sees."""

    _esm = (HERE / "puzzle.js").read_text(encoding="utf-8")
    _css = (HERE / "puzzle.css").read_text(encoding="utf-8")
    form = traitlets.Dict().tag(sync=True)
    recorded = traitlets.Any().tag(sync=True)
    answer = traitlets.Any().tag(sync=True)

    def __init__(self, exercise: Puzzle, recorded: Answer, answer: Answer) -> None:
        super().__init__(form=_form(exercise), recorded=recorded, answer=answer)
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        # Messages, unlike changes of a trait, are never held back, so a run cannot overtake one.
        self.answer = message["answer"]

    def __repr__(self) -> str:
        return "<puzzle>"


_fields: dict[str, AnswerField] = {}  # the latest of each exercise


def puzzle(exercise_id: str, answer: Any = None) -> None:
    """Show a predict or draw exercise. Running its cell records and checks what was clicked."""
    exercise = settings.exercise(exercise_id)
    if not isinstance(exercise, Puzzle):
        text = _('{id} wants a function. Check it with check("{id}", ...).')
        raise LifeError(text.format(id=exercise_id))
    shell = notebook_shell()
    if not shell:
        print(check(exercise_id, answer).message)
        return
    recorded = shown = _readable(exercise, answer)
    if before := _fields.pop(exercise_id, None):
        before.close()
        if before.recorded == recorded and before.answer != recorded:  # typed changes come first
            answer = shown = before.answer
            if _rewrite_cell(shell, exercise_id, shown):
                recorded = shown
    _fields[exercise_id] = AnswerField(exercise, recorded, shown)
    display(_fields[exercise_id])
    show_feedback(check(exercise_id, answer), verdict=answer is not None)


def _readable(exercise: Puzzle, answer: Any) -> Answer:
    try:
        return exercise.read_answer(answer)
    except LifeError:
        return None  # the verdict says why


def _rewrite_cell(shell: Any, exercise_id: str, answer: Answer) -> bool:
    """Put the answer into the running cell's source, keeping whatever else stands there."""
    waiting = [p for p in shell.payload_manager.read_payload() if p["source"] == "set_next_input"]
    source = waiting[-1]["text"] if waiting else shell.history_manager.input_hist_raw[-1]
    text = with_answer(source, exercise_id, answer)
    if text is not None:
        # What `set_next_input` does in ipykernel; Pyodide's kernel has only the payload.
        payload = {"source": "set_next_input", "text": text, "replace": True}
        shell.payload_manager.write_payload(payload)
    return text is not None


def _form(exercise: Puzzle) -> dict[str, Any]:
    """What the browser needs to ask the question."""
    form: dict[str, Any] = {
        "choices": [prose_html(str(choice)) for choice in exercise.choices],
        "words": {
            "answer": _("Your answer"),
            "check": _("Check"),
            "reset": _("Start again"),
            "cell": _("Row {row}, column {col}"),
            "open": _("No answer yet."),
            "changed": _("Not recorded yet. Press “Check”, or run this cell with Shift+Enter."),
            "recorded": _("This answer is recorded in the notebook."),
        },
    }
    if blank := exercise.blank:
        form["blank"] = blank
        if exercise.dots:
            form["dots"] = exercise.dots
            form["words"]["note"] = _("Click the cells that will be alive. Dots show the start.")
        else:
            form["words"]["note"] = _("Click or drag to switch cells on and off.")
    return form
