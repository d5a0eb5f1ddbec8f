"""`watch`, and the button under a check: a pupil's function, played forwards and backwards."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from IPython.display import display
from ipywidgets import HTML, Widget

from lifelab.display.output import shows_html
from lifelab.errors import LifeError
from lifelab.exercises.judging.counterexamples import cell_in_words, differing_cells
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.result import Counterexample
from lifelab.language import _
from lifelab.pupil_code import program_of
from lifelab.pupil_code.replay.recording import Recording, player_data, record
from lifelab.text import shown
from lifelab.widgets.canvas.container import Container
from lifelab.widgets.feedback.attempt import Attempt

HERE = Path(__file__).parent


class Replay(anywidget.AnyWidget):
    """The browser gets the whole recording, so playing it needs no kernel."""

    _esm = (HERE / "replay.js").read_text(encoding="utf-8")
    _css = (HERE / "replay.css").read_text(encoding="utf-8")
    recording = traitlets.Dict().tag(sync=True)


def watch(function: Callable[..., object], *arguments: object) -> None:
    """Show what `function(*arguments)` does, line by line. It works on copies of the arguments."""
    if not callable(function):
        message = _("watch() needs a function without brackets, as in watch(life_step, grid).")
        raise LifeError(message)
    if shows_html():
        if not program_of(function).pieces:
            message = _("watch() shows only functions that stand in this notebook, not {value}.")
            raise LifeError(message.format(value=shown(getattr(function, "__name__", function))))
        display(Container([_player(record(function, arguments))]))


def replay_offer(attempt: Attempt) -> tuple[str, Callable[[], Widget]] | None:
    """A button's label, and what replays the answer on its counterexample."""
    exercise, example = attempt.exercise, attempt.counterexample
    if not (isinstance(exercise, CodeExercise) and example and program_of(attempt.answer).pieces):
        return None
    if any(isinstance(argument, np.ndarray) for argument in exercise.make_cases()[0]):
        return None  # an array operation has no single cells to show
    return _("Watch my code"), partial(_replay_of, attempt.answer, example)


def _replay_of(function: Callable[..., Any], example: Counterexample) -> Widget:
    recording = record(function, list(example.arguments.values()))
    return _player(recording, _first_wrong(recording, example))


def _first_wrong(recording: Recording, example: Counterexample) -> dict[str, Any] | None:
    """The step that leaves behind the wrong cell of which the verdict speaks, and its words."""
    if example.changed and (writes := recording.steps_with(recording.writes_old_grid)):
        return {"step": writes[0], "note": _("The grid that was passed in should stay as it is.")}
    result = recording.outcome.value
    cells = differing_cells(result, example.expected) if example.has_expected else []
    if not cells:
        return None
    note = cell_in_words(cells[0], result, example.expected)
    return {"step": recording.step_of_result(*cells[0]), "note": note}


def _player(recording: Recording, wrong: dict[str, Any] | None = None) -> Widget:
    if not recording.steps:
        return HTML(escape(recording.ending))
    words = {
        "line": _("Line of code"),
        "cell": _("Cell"),
        "lineBack": _("One line back"),
        "lineOn": _("One line on"),
        "cellBack": _("Back to the previous cell"),
        "cellOn": _("On to the next cell"),
        "position": _("Step {step} of {count}"),
        "wrong": _("To the first wrong cell"),
        "read": _("is read"),
        "earlier": _("was read before"),
        "write": _("is written"),
        "wrap": _("A negative index counts from the end: this reads at the far edge."),
        "overwrite": _("This writes into the old grid, the one that was passed in."),
    }
    return Replay(recording={**player_data(recording), "wrong": wrong, "words": words})
