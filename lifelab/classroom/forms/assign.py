"""The teacher's form for choosing exercises and making a worksheet."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from pathlib import Path

import ipywidgets as w

from lifelab.classroom.assign import catalogue
from lifelab.classroom.assign.assignment import Assignment, Item, as_points
from lifelab.classroom.assign.lesson_pages import write_lesson_pages
from lifelab.classroom.assign.previews import preview_html
from lifelab.classroom.assign.worksheets import WORKSHEET, create_assignment
from lifelab.classroom.files import TRY_OUT, Written, file_errors, write_files
from lifelab.classroom.forms import nearby
from lifelab.classroom.forms.parts import Messages, alert, labelled, number_field, offer, row
from lifelab.classroom.forms.scale import ScaleField
from lifelab.errors import LifeError
from lifelab.language import _, current_language, number_text
from lifelab.text import one_line
from lifelab.widgets.controls import button


class AssignForm(w.VBox):
    def __init__(self) -> None:
        self._items = {item.id: item for item in catalogue.course_items()}  # own ones by file
        self._rows: dict[str, w.HBox] = {}  # made when first shown
        self.chosen: dict[str, str] = {}  # the points as typed
        self._pages: Written | None = None
        self._made: tuple[object, Written] | None = None  # the last choices, and their files

        exercises = [item.exercise for item in self._items.values()]
        lessons = (catalogue.lesson_name(each.lesson) for each in exercises)
        stars = sorted({each.stars for each in exercises}, reverse=True)
        self.lesson = self._filter(_("all lessons"), lessons)
        self.kind = self._filter(_("all kinds"), (catalogue.traits(each)[0] for each in exercises))
        self.stars = self._filter(_("any difficulty"), stars)
        pane = {"height": "290px", "overflow": "hidden auto", "margin": "2px"}
        self.list = w.VBox(layout=w.Layout(flex="3 1 480px", **pane))
        self.preview = w.HTML(escape(_("Click on the eye to see a task and its solution.")))
        beside = w.VBox([self.preview], layout=w.Layout(flex="2 1 280px", padding="0 8px", **pane))
        self.summary = w.HTML()
        self.own = labelled(w.Dropdown(), _("Add your own exercise"))
        self.title = labelled(w.Text(_("Worksheet: Game of Life")), _("Worksheet title"))
        self.folder = labelled(w.Text(nearby.free_folder()), _("New folder"))
        self.hints = _option(_("Pupils may open hints"), True)
        self.skeletons = _option(_("Start from code with gaps"), False)
        self.follow_through = _option(_("A mistake carried forward costs nothing"), True)
        self.test = _option(_("Also a test on paper, groups A and B"), False)
        self._options = (self.hints, self.skeletons, self.follow_through, self.test)
        self.scale = ScaleField()
        self.pages = button(_("Pages for the lessons"), self._write_pages)
        self.messages = Messages()
        ticks = row(
            button(_("Tick all"), lambda: self._tick(self._shown(), True)),
            button(_("Tick core exercises"), self._tick_core),
            button(_("Untick everything"), lambda: self._tick(list(self.chosen), False)),
        )
        super().__init__([
            row(self.lesson, self.kind, self.stars, ticks),
            row(self.list.add_class("lifelab-desk-frame"), beside.add_class("lifelab-desk-frame")),
            self.summary,
            row(self.own, button(_("Look for files again"), self.refresh)),
            self.title,
            self.folder,
            self.scale,
            w.HBox([w.Box(layout=w.Layout(flex="0 0 178px")), row(*self._options)]),
            row(button(_("Make the worksheet"), self.submit, primary=True), self.pages),
            self.messages,
        ])  # fmt: skip
        self.lesson.index = 1
        self.own.observe(lambda change: self._add_own(change.new), "value")
        self.refresh()
        self._summarise()

    def refresh(self) -> None:
        self.own.value = None  # so that a mended file can be chosen again
        offer(self.own, nearby.own_exercises(), _("– choose a .toml file –"))

    def submit(self) -> None:
        try:
            if not self._made or self._made[0] != self._choices() or not _exists(self._made[1]):
                written = self._create()
                self.folder.value = nearby.free_folder()
                self._made = (self._choices(), written)  # so that a double click makes just one
        except LifeError as error:
            self.messages.show_error(error)
            return
        self.messages.show_files(self._made[1])

    def _write_pages(self) -> None:
        try:
            if not (self._pages and _exists(self._pages)):
                self._pages = write_lesson_pages(current_language(), Path(_("lesson-pages")))
        except LifeError as error:
            self.messages.show_error(error)
            return
        self.messages.show_files(self._pages)

    def _choices(self) -> object:
        fields = (self.title, self.folder, *self._options)
        with file_errors():
            own = [file.read_bytes() for key in self.chosen if (file := self._items[key].file)]
        return [field.value for field in fields], dict(self.chosen), self.scale.get(), own

    def _create(self) -> Written:
        items = tuple(  # read again, since the teacher may have edited an own exercise
            replace(catalogue.named_item(key), points=as_points(self.chosen[key]))
            for key in self._items
            if key in self.chosen
        )
        assignment = Assignment(
            current_language(),
            one_line(self.title.value, 200) or _("Worksheet: Game of Life"),
            items,
            self.hints.value,
            skeletons=self.skeletons.value,
            follow_through=self.follow_through.value,
            test=self.test.value,
            scale=self.scale.get(),
        )
        folder = Path(self.folder.value.strip() or nearby.free_folder()).expanduser()
        written = create_assignment(assignment, folder)
        with file_errors():
            write_files(folder, [(TRY_OUT, (folder / WORKSHEET).read_bytes())], [TRY_OUT])
        worksheet, *others = written.files.items()
        copy = (folder / TRY_OUT, _("a copy of it, for you to try"))
        return replace(written, files=dict([worksheet, copy, *others]))

    def _filter(self, everything: str, values: Iterable[str]) -> w.Dropdown:
        options = [(everything, ""), *((value, value) for value in dict.fromkeys(values))]
        chooser = w.Dropdown(options=options, tooltip=everything, layout=w.Layout(width="auto"))
        chooser.observe(lambda _change: self._show_list(), "value")
        return chooser

    def _shown(self) -> list[str]:
        return [key for key, item in self._items.items() if self._passes_filters(item)]

    def _passes_filters(self, item: Item) -> bool:
        kind, stars, _core = catalogue.traits(item.exercise)
        lesson = catalogue.lesson_name(item.exercise.lesson)
        in_lesson = item.file is not None or self.lesson.value in ("", lesson)
        return in_lesson and self.kind.value in ("", kind) and self.stars.value in ("", stars)

    def _show_list(self) -> None:
        rows = [self._row(key) for key in self._shown()]
        self.list.children = rows or [w.Label(_("No exercise fits this choice."))]

    def _row(self, key: str) -> w.HBox:
        if key not in self._rows:
            self._rows[key] = self._new_row(key)
        return self._rows[key]

    def _new_row(self, key: str) -> w.HBox:
        exercise = self._items[key].exercise
        title = str(exercise.title)
        kind, stars, core = catalogue.traits(exercise)
        tick = w.Checkbox(description=title, tooltip=title, indent=False)
        tick.layout = w.Layout(flex="1 1 0", width="auto")
        traits = " · ".join(filter(None, (core, kind, stars)))
        facts = w.HTML(f"<small>{escape(traits)}</small>", layout=w.Layout(flex="0 0 auto"))
        points = number_field("1", _("Points for it"))
        tooltip = _("Preview: {title}").format(title=title)
        look = button("", lambda: self._show_preview(key), icon="eye", tooltip=tooltip)

        def changed(_change: object) -> None:
            self.chosen.pop(key, None)
            if tick.value:
                self.chosen[key] = points.value
            self._summarise()

        tick.observe(changed, "value")
        points.observe(changed, "value")
        return w.HBox([tick, facts, points, look])

    def _show_preview(self, key: str) -> None:
        self.preview.value = preview_html(self._items[key].exercise)

    def _tick(self, keys: list[str], ticked: bool) -> None:
        for key in keys:
            self._row(key).children[0].value = ticked

    def _tick_core(self) -> None:
        self._tick([key for key in self._shown() if self._items[key].exercise.core], True)

    def _add_own(self, path: Path | None) -> None:
        if path is None:
            return
        key = str(path)
        try:
            self._items[key] = catalogue.named_item(key)
        except LifeError as error:
            self.messages.show_error(error)
            return
        self._show_preview(key)
        self.messages.clear()
        self._tick([key], True)
        self._show_list()

    def _summarise(self) -> None:
        chosen = [item for key, item in self._items.items() if key in self.chosen]
        titles = " · ".join(str(item.exercise.title) for item in chosen)
        try:
            total = number_text(sum(map(as_points, self.chosen.values())))
        except LifeError as error:
            self.summary.value = alert(str(error))
            return
        text = _("Exercises chosen: {count}. Points in all: {points}.")
        head = text.format(count=len(self.chosen), points=total)
        self.summary.value = f"<b>{escape(head)}</b> {escape(titles)}"


def _option(label: str, ticked: bool) -> w.Checkbox:
    return w.Checkbox(
        ticked, description=label, indent=False, layout=w.Layout(width="auto", min_width="290px")
    )


def _exists(written: Written) -> bool:
    return all(path.exists() for path in written.files)
