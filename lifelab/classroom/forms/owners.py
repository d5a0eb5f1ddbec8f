"""The teacher says whose a notebook is, and whose the corrections are that matched nobody."""

from collections.abc import Callable
from functools import partial
from html import escape

import ipywidgets as w
from traitlets import dlink

from lifelab.classroom.collect.documents import Document
from lifelab.classroom.collect.names import name_key
from lifelab.classroom.forms.parts import framed, heading, option, row
from lifelab.classroom.grading import GradedClass
from lifelab.classroom.report.corrections import Correction
from lifelab.classroom.report.pupils import Pupil
from lifelab.language import _, number_text
from lifelab.text import one_line
from lifelab.widgets.controls import Action, button


class Owners(w.VBox):
    def __init__(self, graded: GradedClass, decide: Callable[[Action], None]) -> None:
        """`decide` carries out a decision, and shows the class anew."""
        self._graded, self._decide = graded, decide
        self.everyone, self.files = option(_("Change other names too")), framed()
        self.lost = framed(*map(self._lost_row, graded.results.unmatched))
        advice = _("Confirm or change the name. Two pupils of one name need different ones.")
        title = _("Points and comments that match no answer ({count})")
        titles = [title.format(count=len(self.lost.children))]
        super().__init__([
            heading(_("Whose work is it?"), advice),
            self.files,
            self.everyone,
            *([w.Accordion([self.lost], titles=titles)] if self.lost.children else []),
        ])  # fmt: skip
        self.everyone.observe(lambda _change: self._show(), "value")
        self._show()

    def _show(self) -> None:
        pupils = [p for p in self._graded.results.pupils if self.everyone.value or p.doubts]
        rows = [self._file_row(pupil, each) for pupil in pupils for each in pupil.handin.shown]
        self.files.children = rows or [w.Label(_("All names are clear."))]

    def _file_row(self, pupil: Pupil, document: Document) -> w.HBox:
        def confirm() -> None:
            if typed := one_line(name.value):
                self._decide(partial(self._graded.settle, document, typed))

        label = _("Name for {file}").format(file=document.path)
        name = w.Text(pupil.name * pupil.handin.is_named, placeholder=_("Pupil"), tooltip=label)
        others = {name_key(each.name) for each in self._graded.results.pupils if each is not pupil}
        done = button("", confirm)
        dlink((name, "value"), (done, "description"), lambda typed: (
            _("Join with the other work") if name_key(typed) in others else _("Confirm")
        ))  # fmt: skip
        return row(_about(document.path, " ".join(pupil.doubts)), name, done)

    def _lost_row(self, corrections: list[Correction]) -> w.HBox:
        def give() -> None:
            if chooser.value:
                self._decide(partial(self._graded.give, corrections, chooser.value))

        titles = {item.id: item.exercise.title for item in self._graded.assignment.items}
        texts = (f"{titles.get(e.exercise, e.exercise)}: {_as_text(e)}" for e in corrections)
        pupils = [(f"{p.name} ({p.file})", p) for p in self._graded.results.pupils if p.scores]
        chooser = w.Dropdown(options=[(_("– please choose –"), None), *pupils])
        about = _about(corrections[0].handin.name or corrections[0].handin.path, " · ".join(texts))
        return row(about, chooser, button(_("Confirm"), give))


def _as_text(correction: Correction) -> str:
    points = "" if correction.points is None else number_text(correction.points)
    return " – ".join(filter(None, (points, correction.comment)))


def _about(title: str, text: str) -> w.HTML:
    layout = w.Layout(flex="1 1 300px", margin="4px 8px")
    return w.HTML(f"<b>{escape(title)}</b><br>{escape(text)}", layout=layout)
