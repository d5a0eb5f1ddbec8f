"""The teacher goes through the answers, exercise by exercise, and sets points and comments."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from lifelab.classroom.assign.assignment import Item, as_points
from lifelab.classroom.forms.parts import alert, labelled, number_field, row
from lifelab.classroom.grading import GradedClass
from lifelab.classroom.report.corrections import MAX_COMMENT, Correction, save_correction
from lifelab.classroom.report.pupils import Pupil
from lifelab.errors import LifeError
from lifelab.language import _, number_text
from lifelab.text import one_line


class Review(w.VBox):
    def __init__(self, graded: GradedClass, on_change: Callable[[], None]) -> None:
        self._graded, self._on_change = graded, on_change
        items = graded.results.assignment.items
        counts = {item: len(self._pupils(item, everyone=False)) for item in items}
        options = [(f"{item.exercise.title} ({count})", item) for item, count in counts.items()]
        first = next((item for item in items if counts[item]), items[0])
        self.exercise = labelled(w.Dropdown(options=options, value=first), _("Wrong answers to"))
        self.everyone = w.Checkbox(description=_("the other answers too"), indent=False)
        self.everyone.layout.width = "auto"
        self.cards = w.VBox(layout=w.Layout(max_height="440px", overflow="hidden auto"))
        heading = w.HTML("<h3>{}</h3>".format(escape(_("Set points and comments yourself"))))
        frame = self.cards.add_class("lifelab-desk-frame")
        super().__init__([heading, row(self.exercise, self.everyone), frame])
        for chooser in (self.exercise, self.everyone):
            chooser.observe(lambda _change: self._show(), "value")
        self._show()

    def _pupils(self, item: Item, everyone: bool) -> list[Pupil]:
        return [
            pupil
            for pupil in self._graded.results.pupils
            if (mark := pupil.marks.get(item.id))
            if everyone or mark.state in ("wrong", "fault") or item.id in pupil.corrections
        ]

    def _show(self) -> None:
        item = self.exercise.value
        pupils = self._pupils(item, self.everyone.value)
        cards = [Card(self._graded, pupil, item, self._on_change) for pupil in pupils]
        self.cards.children = cards or [w.Label(_("There is no wrong answer to this exercise."))]


class Card(w.VBox):
    """One answer with its diagnosis. What is typed is saved when the field is left."""

    def __init__(
        self, graded: GradedClass, pupil: Pupil, item: Item, on_change: Callable[[], None]
    ) -> None:
        self._graded, self._pupil, self._item, self._on_change = graded, pupil, item, on_change
        mark, before = pupil.marks[item.id], pupil.correction(item.id)
        given = "" if before.points is None else number_text(before.points)
        self.points = number_field(given, _("Points for {name}").format(name=pupil.name))
        self.points.placeholder = "?" if mark.state == "fault" else number_text(mark.points)
        self.comment = w.Text(before.comment, placeholder=_("Comment for the pupil"))
        self.comment.layout = w.Layout(flex="1 1 240px", width="auto")
        self.status = w.HTML()
        for field in (self.points, self.comment):
            field.continuous_update = False
            field.observe(lambda _change: self._save(), "value")
        name = w.HTML(f"<b>{escape(pupil.name)}</b>", layout=w.Layout(min_width="170px"))
        most = w.Label(_("of {points}").format(points=number_text(item.points)))
        answer = f"<pre>{escape(mark.code)}</pre>" if mark.code else mark.answer
        note = f"<p>{escape(mark.note)}</p>" if mark.note else ""
        shown = w.HTML(f"<div>{answer}</div><div>{mark.html}{note}</div>")
        fields = row(name, self.points, most, self.comment, self.status)
        super().__init__([fields, shown.add_class("lifelab-desk-answer")])
        self.add_class("lifelab-desk-card")

    def _save(self) -> None:
        item, pupil = self._item, self._pupil
        try:
            correction = Correction(self._typed_points(), one_line(self.comment.value, MAX_COMMENT))
            save_correction(self._graded.folder, pupil.answer(item.id), correction)
        except LifeError as error:
            self.status.value = alert(_("Not saved: {reason}").format(reason=error))
            return
        pupil.corrections[item.id] = correction
        self.status.value = '<span role="status">✓ {}</span>'.format(escape(_("kept")))
        self._on_change()

    def _typed_points(self) -> float | None:
        if not (typed := self.points.value.strip()):
            return None
        return as_points(typed, most=self._item.points)
