"""The teacher goes through the answers, exercise by exercise, and sets points and comments."""

from collections.abc import Callable
from html import escape

import ipywidgets as w

from lifelab.classroom.assign.assignment import Item, as_points
from lifelab.classroom.forms import parts
from lifelab.classroom.grading import GradedClass
from lifelab.classroom.report.corrections import MAX_COMMENT
from lifelab.classroom.report.pupils import Pupil
from lifelab.errors import LifeError
from lifelab.exercises.cells import solution_markdown, task_html
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.prose import prose_html
from lifelab.language import _, number_text
from lifelab.text import one_line


class Review(w.VBox):
    def __init__(self, graded: GradedClass, on_change: Callable[[], None]) -> None:
        self._graded, self._on_change = graded, on_change
        items = graded.assignment.items
        due = {item: self._pupils(item, everyone=False) for item in items}
        options = [(f"{item.exercise.title} ({len(due[item])})", item) for item in items]
        waiting = [item for item in items if any(p.points(item.id) is None for p in due[item])]
        first = [*waiting, *filter(due.get, items), *items][0]
        self.exercise = parts.labelled(w.Dropdown(options=options, value=first), _("Answers to"))
        self.everyone = parts.option(_("the right and the missing ones too"))
        self.model, self.cards = w.HTML(), parts.framed()
        title = parts.heading(_("Set points and comments yourself"))
        super().__init__([title, parts.row(self.exercise, self.everyone), self.model, self.cards])
        for chooser in (self.exercise, self.everyone):
            chooser.observe(lambda _change: self._show(), "value")
        self._show()

    def _pupils(self, item: Item, everyone: bool) -> list[Pupil]:
        def is_due(pupil: Pupil) -> bool:
            return pupil.state(item.id) not in ("right", "open") or item.id in pupil.corrections

        return [p for p in self._graded.results.pupils if p.scores and (everyone or is_due(p))]

    def _show(self) -> None:
        item = self.exercise.value
        self.model.value = ""
        if isinstance(item.exercise, Free):
            model = prose_html(solution_markdown(item.exercise))
            self.model.value = task_html(item.exercise) + model
        pupils = self._pupils(item, self.everyone.value)
        cards = [Card(self._graded, pupil, item, self._on_change) for pupil in pupils]
        self.cards.children = cards or [w.Label(_("There is no wrong answer to this exercise."))]


class Card(w.VBox):
    """One answer with its diagnosis. What is typed is saved when the field is left."""

    def __init__(
        self, graded: GradedClass, pupil: Pupil, item: Item, on_change: Callable[[], None]
    ) -> None:
        self._graded, self._pupil, self._item, self._on_change = graded, pupil, item, on_change
        score, points = pupil.scores[item.id], pupil.set_points(item.id)
        given = "" if points is None else number_text(points)
        self.points = parts.number_field(given, _("Points for {name}").format(name=pupil.name))
        is_judged = pupil.state(item.id) in ("right", "wrong", "open")
        self.points.placeholder = number_text(score.points) if is_judged else "?"
        self.comment = w.Text(pupil.comment(item.id), placeholder=_("Comment for the pupil"))
        self.comment.layout = w.Layout(flex="1 1 240px", width="auto")
        self.status = w.HTML()
        for field in (self.points, self.comment):
            field.continuous_update = False
            field.observe(lambda _change: self._save(), "value")
        name = w.HTML(f"<b>{escape(pupil.name)}</b>", layout=w.Layout(min_width="170px"))
        most = w.Label(_("of {points}").format(points=number_text(item.points)))
        answer = score.answer or (score.code and f"<pre>{escape(score.code)}</pre>")
        verdict = score.html + (score.note and f"<p>{escape(score.note)}</p>")
        halves = [f"<div>{each}</div>" for each in (answer, verdict) if each]
        shown = w.HTML("".join(halves) or _("not attempted"))
        fields = parts.row(name, self.points, most, self.comment, self.status)
        super().__init__([fields, shown.add_class("lifelab-desk-answer")])
        self.add_class("lifelab-desk-card")

    def _save(self) -> None:
        typed, comment = self.points.value.strip(), one_line(self.comment.value, MAX_COMMENT)
        try:
            points = as_points(typed, most=self._item.points) if typed else None
            self._graded.correct(self._pupil, self._item.id, points, comment)
        except LifeError as error:
            self.status.value = parts.alert(_("Not saved: {reason}").format(reason=error))
            return
        self.status.value = parts.done(_("kept"))
        self._on_change()
