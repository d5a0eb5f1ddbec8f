"""Hints that open one at a time, and after them the solution."""

from collections import Counter

from ipywidgets import HTML

from lifelab.exercises.cells import solution_markdown
from lifelab.exercises.model import Exercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.worksheet import settings
from lifelab.language import _
from lifelab.widgets.controls import button

_opened: Counter[str] = Counter()  # by exercise, so that checking again closes no hint


class Hints:
    """A `button` that opens the next page, and the `text` of those that are open."""

    def __init__(self, exercise: Exercise, *, solved: bool) -> None:
        self._key = exercise.id + ("/solved" if solved else "")
        self._pages = _pages(exercise, solved)
        self.button = button("", self._open_next, icon="lightbulb-o")
        self.text = HTML().add_class("lifelab-hints")
        self._show()

    def _open_next(self) -> None:
        _opened[self._key] += 1
        self._show()

    def _show(self) -> None:
        count = _opened[self._key]
        self.text.value = "".join(_page_html(markdown) for _label, markdown in self._pages[:count])
        if count < len(self._pages):
            self.button.description = self.button.tooltip = self._pages[count][0]
        else:
            self.button.layout.display = "none"


def _pages(exercise: Exercise, solved: bool) -> list[tuple[str, str]]:
    """Each page's button label and Markdown."""
    hints = exercise.hints if settings.hints and not solved else ()
    pages = []
    for number, hint in enumerate(hints, start=1):
        label = _("Hint {number} of {count}").format(number=number, count=len(hints))
        pages.append((label, f"**{label}**\n\n{hint}"))
    if settings.solutions:
        label = _("Compare with our solution") if solved else _("Show the solution")
        pages.append((label, solution_markdown(exercise)))
    return pages


def _page_html(markdown: str) -> str:
    style = (
        "border-left:3px solid var(--jp-brand-color1);margin:6px 0;padding:2px 12px;"
        "max-width:900px;line-height:1.45;overflow-x:auto"
    )
    return f'<div class="jp-RenderedHTMLCommon" style="{style}">{prose_html(markdown)}</div>'
