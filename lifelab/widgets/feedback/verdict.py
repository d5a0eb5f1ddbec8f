"""What stands under a check: the verdict, a board that runs the answer, and the hints."""

from collections.abc import Callable
from html import escape

from IPython.display import display
from ipywidgets import Button, HBox, Layout, VBox, Widget

from lifelab.exercises.verdict_html import result_html
from lifelab.language import _
from lifelab.pupil_code import program_of
from lifelab.widgets.canvas.container import Container
from lifelab.widgets.controls import button
from lifelab.widgets.feedback.answer_boards import board_offer, showcase
from lifelab.widgets.feedback.attempt import Attempt
from lifelab.widgets.feedback.hints import Hints
from lifelab.widgets.feedback.replay import replay_offer


def show_feedback(attempt: Attempt, *, verdict: bool = True) -> None:
    """The verdict is plain HTML, which is saved. Its metadata is for the extension."""
    if verdict:
        html = result_html(attempt) + ("" if attempt.saved else _unsaved_note())
        code = program_of(attempt.answer).source if attempt and callable(attempt.answer) else ""
        data = {"text/html": html, "text/plain": attempt.message}
        display(data, metadata={"lifelab": {"state": attempt.state, "code": code}}, raw=True)
    hints = Hints(attempt.exercise, attempt.state)
    buttons, below = [hints.button], [hints.text]
    for icon, offer in (("eye", replay_offer(attempt)), ("th", board_offer(attempt))):
        if offer:
            opener, place = _on_demand(icon, *offer)
            buttons, below = [*buttons, opener], [*below, place]
    bar = HBox(buttons, layout=Layout(flex_flow="row wrap"))
    display(Container([*showcase(attempt), bar, *below]))


def _on_demand(icon: str, label: str, make: Callable[[], Widget]) -> tuple[Button, VBox]:
    """A button, and the place in which it opens a widget."""

    def open_once() -> None:
        place.children = place.children or [make()]
        opener.disabled = True

    opener, place = button(label, open_once, icon=icon), VBox()
    return opener, place


def _unsaved_note() -> str:
    text = _("The course map could not note this, but your answer is in this notebook.")
    return f"<div><em>{escape(text)}</em></div>"
