"""Hints that open one at a time, the last with a skeleton; and after an attempt, the solution."""

from collections import Counter
from html import escape
from typing import NamedTuple

from ipywidgets import HTML

from lifelab.exercises.cells import solution_markdown
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.result import State
from lifelab.exercises.worksheet import settings
from lifelab.language import _
from lifelab.widgets.controls import button

_opened: Counter[str] = Counter()  # by exercise, so that checking again closes no hint


class Page(NamedTuple):
    label: str  # of the button that opens it
    html: str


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
        html = "".join(_framed(page.html) for page in self._pages[:count])
        if count < len(self._pages):
            self.button.description = self.button.tooltip = self._pages[count].label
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
        skeleton = _skeleton_html(exercise) if number == len(exercise.hints) else ""
        pages.append(Page(label, prose_html(f"**{label}**\n\n{hint}") + skeleton))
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


def _solution_page(exercise: Exercise, state: State) -> Page:
    label = _("Compare with our solution") if state == "right" else _("Show the solution")
    return Page(label, prose_html(solution_markdown(exercise)))


def _framed(html: str) -> str:
    style = (
        "border-left:3px solid var(--jp-brand-color1);margin:6px 0;padding:2px 12px;"
        "max-width:900px;line-height:1.45;overflow-x:auto"
    )
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{html}</div>'
