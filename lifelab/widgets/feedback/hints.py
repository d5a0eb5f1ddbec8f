"""Hints that open one at a time, the last with a skeleton and shuffled lines; then the solution."""

import json
from collections import Counter
from html import escape

from ipywidgets import HTML

from lifelab.exercises.cells import solution_markdown
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.result import State
from lifelab.exercises.shuffle import shuffled
from lifelab.exercises.worksheet import settings
from lifelab.language import _
from lifelab.widgets.controls import button

_opened: Counter[str] = Counter()  # by exercise, so that checking again closes no hint
Page = tuple[str, str]  # the label of the button that opens it, and its HTML


class Hints:
    """A `button` that opens the next page, and the `text` of those that are open."""

    def __init__(self, exercise: Exercise, state: State) -> None:
        self._key = exercise.id + ("/solved" if state == "right" else "")
        self._pages = _hint_pages(exercise) if settings.hints and state != "right" else []
        self._withholds_solution = settings.solutions and state == "open"
        if settings.solutions and state != "open":
            self._pages.append(_solution_page(exercise, state))
        self.button = button("", self._open_next, icon="lightbulb-o")
        self.text = HTML().add_class("lifelab-hints")
        self._show()

    def _open_next(self) -> None:
        _opened[self._key] = min(_opened[self._key] + 1, len(self._pages))
        self._show()

    def _show(self) -> None:
        count = _opened[self._key]
        html = "".join(_framed(page) for _label, page in self._pages[:count])
        if count < len(self._pages):
            self.button.description = self.button.tooltip = self._pages[count][0]
        else:
            self.button.layout.display = "none"
            if self._withholds_solution:
                note = _("The solution opens once you have checked an attempt of your own.")
                html += f"<p><em>{escape(note)}</em></p>"
        self.text.value = html


def _hint_pages(exercise: Exercise) -> list[Page]:
    pages = []
    for number, hint in enumerate(exercise.hints, start=1):
        label = _("Hint {number} of {count}").format(number=number, count=len(exercise.hints))
        is_last = number == len(exercise.hints)
        rungs = _skeleton_html(exercise) + _shuffle_html(exercise) if is_last else ""
        pages.append((label, prose_html(f"**{label}**\n\n{hint}") + rungs))
    return pages


def _skeleton_html(exercise: Exercise) -> str:
    """Only the JupyterLab extension can write into a cell, so it is what shows the button."""
    if not isinstance(exercise, CodeExercise) or not exercise.skeleton:
        return ""
    offer = _("Or begin with this skeleton, and fill each gap `___`:")
    label = escape(_("Put the skeleton into my cell"))
    data = f'data-exercise="{escape(exercise.id)}" data-code="{escape(exercise.skeleton)}"'
    code = prose_html(f"{offer}\n\n```python\n{exercise.skeleton}\n```")
    return f'{code}<button class="lifelab-skeleton" hidden {data}>{label}</button>'


def _shuffle_html(exercise: Exercise) -> str:
    """These are the solution's own lines, so a worksheet does not offer them."""
    shuffle = shuffled(exercise)
    if not shuffle or not settings.solutions:
        return ""
    words = {
        "help": _(
            "Drag each line to its place, and to the right to indent it. "
            "The arrows move the blue line too, and Tab chooses the next one."
        ),
        "Up": _("Move the line up"),
        "Down": _("Move the line down"),
        "Left": _("Indent the line less"),
        "Right": _("Indent the line more"),
        "check": _("Check"),
        "title": _("Put the lines in order"),
    }
    lines = {"before": shuffle.before, "lines": shuffle.lines, "after": shuffle.after}
    data = escape(json.dumps({"exercise": exercise.id, "words": words, **lines}))
    offer = escape(_("Still stuck? Then take the finished lines, shuffled:"))
    opener = f'<button class="lifelab-action" data-shuffle="{data}">{words["title"]}</button>'
    return f'<div class="lifelab-shuffle-offer" hidden><p>{offer}</p>{opener}</div>'


def _solution_page(exercise: Exercise, state: State) -> Page:
    label = _("Compare with our solution") if state == "right" else _("Show the solution")
    return label, prose_html(solution_markdown(exercise))


def _framed(html: str) -> str:
    style = (
        "border-left:3px solid var(--jp-brand-color1);margin:6px 0;padding:2px 12px;"
        "max-width:900px;line-height:1.45;overflow-x:auto"
    )
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{html}</div>'
