"""The list in which a teacher ticks exercises and sets their points."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from html import escape

import ipywidgets as w

from lifelab.classroom.assign import catalogue
from lifelab.classroom.assign.assignment import Item, as_points
from lifelab.classroom.assign.previews import preview_html
from lifelab.classroom.assign.twins import family_of
from lifelab.classroom.forms.parts import number_field, option, row
from lifelab.exercises.families import instance_of
from lifelab.exercises.model import Exercise
from lifelab.language import _, number_text
from lifelab.widgets.controls import button


class ExerciseRow(w.HBox):
    def __init__(self, item: Item, points: float, look: Callable[[Exercise], None]) -> None:
        self.tick = w.Checkbox(indent=False, layout=w.Layout(flex="1 1 0", width="auto"))
        self.points = number_field("", _("Points for it"))
        self._facts = w.HTML(layout=w.Layout(flex="0 0 auto"))
        self._look = button("", lambda: look(self.item.exercise), icon="eye")
        self._usual = ""
        super().__init__([self.tick, self._facts, self.points, self._look])
        self.show(item, points)

    def show(self, item: Item, points: float) -> None:
        """Points that the teacher has typed stay."""
        self.item, title = item, str(item.exercise.title)
        kind, stars, core = catalogue.traits(item.exercise)
        self.tick.description = self.tick.tooltip = title
        self._facts.value = (
            f"<small>{escape(' · '.join(filter(None, (core, kind, stars))))}</small>"
        )
        self._look.tooltip = _("Preview: {title}").format(title=title)
        before, self._usual = self._usual, number_text(points)
        if self.points.value == before:
            self.points.value = self._usual


class ExerciseList(w.VBox):
    def __init__(self, usual: Callable[[Exercise], float], changed: Callable[[], None]) -> None:
        self._usual, self._changed = usual, changed
        self._items = {item.id: item for item in catalogue.course_items()}  # own ones by file
        self._rows: dict[str, ExerciseRow] = {}  # made when first shown
        self.previewed: Exercise | None = None

        exercises = [item.exercise for item in self._items.values()]
        lessons = (catalogue.lesson_name(each.lesson) for each in exercises)
        stars = sorted({each.stars for each in exercises}, reverse=True)
        self.lesson = self._filter(_("all lessons"), lessons)
        self.kind = self._filter(_("all kinds"), (catalogue.traits(each)[0] for each in exercises))
        self.stars = self._filter(_("any difficulty"), stars)
        self.fresh = option(_("New tasks that are not in the lessons"))
        self.fresh.observe(lambda _change: self._switch(), "value")
        pane = {"height": "290px", "overflow": "hidden auto", "margin": "2px"}
        self.rows = w.VBox(layout=w.Layout(flex="3 1 480px", **pane))
        self.preview = w.HTML(escape(_("Click on the eye to see a task and its solution.")))
        beside = w.VBox([self.preview], layout=w.Layout(flex="2 1 280px", padding="0 8px", **pane))
        ticks = (
            button(_("Tick all"), lambda: self._tick(self._shown(), True)),
            button(_("Tick core exercises"), self._tick_core),
            button(_("Untick everything"), lambda: self._tick(list(self._rows), False)),
        )
        super().__init__([
            row(self.lesson, self.kind, self.stars, self.fresh),
            row(*ticks),
            row(self.rows.add_class("lifelab-desk-frame"), beside.add_class("lifelab-desk-frame")),
        ])  # fmt: skip
        self.lesson.index = 1

    def chosen(self) -> list[Item]:
        rows = (self._rows[key] for key in self._ticked())
        return [replace(each.item, points=as_points(each.points.value)) for each in rows]

    def add_own(self, item: Item) -> None:
        self._items[key := str(item.file)] = item
        self._row(key).show(item, self._usual(item.exercise))
        self._tick([key], True)
        self._look(item.exercise)
        self._show_rows()

    def refresh(self) -> None:
        """Reads the chosen files again, which the teacher may have edited, and the usual points."""
        for key in self._ticked():
            if self._items[key].file:
                self._items[key] = catalogue.named_item(key)
        for key, each in self._rows.items():
            each.show(self._items[key], self._usual(self._items[key].exercise))

    def _switch(self) -> None:
        """What is ticked makes way for its family, as which its first instance stands."""
        if self.fresh.value:
            self._items |= {item.id: item for item in catalogue.course_items(fresh=True)}
            for key in self._ticked():
                if not instance_of(key) and (family := family_of(self._items[key].exercise)):
                    self._tick([key], False)
                    self._tick([f"{family.id}-1"], True)
        self._show_rows()

    def _filter(self, everything: str, values: Iterable[str]) -> w.Dropdown:
        options = [(everything, ""), *((value, value) for value in dict.fromkeys(values))]
        chooser = w.Dropdown(options=options, tooltip=everything, layout=w.Layout(width="auto"))
        chooser.observe(lambda _change: self._show_rows(), "value")
        return chooser

    def _ticked(self) -> list[str]:
        keys = (key for key in self._items if key in self._rows and self._rows[key].tick.value)
        return sorted(keys, key=lambda key: self._items[key].exercise.lesson or 99)

    def _shown(self) -> list[str]:
        """A teacher's own come first, whatever the filters say."""
        own = [key for key, item in self._items.items() if item.file]
        return own + [k for k, item in self._items.items() if k not in own and self._fits(item)]

    def _fits(self, item: Item) -> bool:
        found = {"", catalogue.lesson_name(item.exercise.lesson), *catalogue.traits(item.exercise)}
        wanted = {self.lesson.value, self.kind.value, self.stars.value}
        return wanted <= found and bool(instance_of(item.id)) == self.fresh.value

    def _show_rows(self) -> None:
        rows = [self._row(key) for key in self._shown()]
        self.rows.children = rows or [w.Label(_("No exercise fits this choice."))]

    def _row(self, key: str) -> ExerciseRow:
        if key not in self._rows:
            item = self._items[key]
            self._rows[key] = new = ExerciseRow(item, self._usual(item.exercise), self._look)
            for field in (new.tick, new.points):
                field.observe(lambda _change: self._changed(), "value")
        return self._rows[key]

    def _look(self, exercise: Exercise) -> None:
        self.previewed, self.preview.value = exercise, preview_html(exercise)

    def _tick(self, keys: list[str], ticked: bool) -> None:
        for key in keys:
            self._row(key).tick.value = ticked

    def _tick_core(self) -> None:
        self._tick([key for key in self._shown() if self._items[key].exercise.core], True)
