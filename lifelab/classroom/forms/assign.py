"""The teacher's form for choosing exercises and making a worksheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as w

from lifelab.classroom.forms.parts import Messages, button, labelled, offer, row
from lifelab.errors import LifeError
from lifelab.language import _, number_text


@dataclass(frozen=True)
class Offer:
    """An exercise as the form lists it."""

    key: str
    title: str
    lesson: str
    kind: str
    stars: str
    core: str  # empty for an extra
    preview: Callable[[], str]  # HTML


class AssignForm(w.VBox):
    def __init__(
        self,
        offers: Sequence[Offer],
        *,
        title: str,
        own_files: Callable[[], list[Path]],
        load_own: Callable[[Path], Offer],
        free_folder: Callable[[], str],
        create: Callable[[dict[str, float], str, bool, str], Any],
    ) -> None:
        """`create(points by key, title, hints, folder)` returns the `.files` and `.notes`."""
        self._own_files, self._load_own = own_files, load_own
        self._free_folder, self._create = free_folder, create
        self._offers = {each.key: each for each in offers}
        self._rows: dict[str, w.HBox] = {}  # made when first shown
        self.chosen: dict[str, float] = {}

        self.lesson = self._filter(_("all lessons"), (each.lesson for each in offers))
        self.kind = self._filter(_("all kinds"), (each.kind for each in offers))
        self.stars = self._filter(_("any difficulty"), sorted({o.stars for o in offers})[::-1])
        pane = {"height": "290px", "overflow": "hidden auto", "margin": "2px"}
        self.list = w.VBox(layout=w.Layout(flex="3 1 480px", **pane))
        self.preview = w.HTML(escape(_("Click on the eye to see a task and its solution.")))
        beside = w.VBox([self.preview], layout=w.Layout(flex="2 1 280px", padding="0 8px", **pane))
        self.summary = w.HTML()
        self.own = labelled(w.Dropdown(), _("Add your own exercise"))
        self.title = labelled(w.Text(title), _("Worksheet title"))
        self.folder = labelled(w.Text(free_folder()), _("New folder"))
        self.hints = w.Checkbox(True, description=_("Pupils may open hints"), indent=False)
        self.messages = Messages()
        ticks = row(
            button(_("Tick all"), lambda: self._tick(self._shown(), True)),
            button(_("Tick core exercises"), lambda: self._tick_core()),
            button(_("Untick everything"), lambda: self._tick(list(self.chosen), False)),
        )
        super().__init__([
            row(self.lesson, self.kind, self.stars, ticks),
            row(self.list.add_class("lifelab-desk-frame"), beside.add_class("lifelab-desk-frame")),
            self.summary,
            row(self.own, button(_("Look for files again"), self.refresh)),
            self.title,
            self.folder,
            row(w.Box(layout=w.Layout(width="178px")), self.hints),
            row(button(_("Make the worksheet"), self.submit, primary=True)),
            self.messages,
        ])  # fmt: skip
        self.lesson.index = 1
        self.own.observe(lambda change: self._add_own(change.new), "value")
        self.refresh()
        self._summarise()

    def refresh(self) -> None:
        self.own.value = None  # so that a mended file can be chosen again
        offer(self.own, self._own_files(), _("– choose a .toml file –"))

    def submit(self) -> None:
        points = {key: self.chosen[key] for key in self._offers if key in self.chosen}
        try:
            written = self._create(points, self.title.value, self.hints.value, self.folder.value)
        except LifeError as error:
            self.messages.show_error(error)
            return
        self.messages.show_files(written.files, written.notes)
        self.folder.value = self._free_folder()

    def _filter(self, everything: str, values: Any) -> w.Dropdown:
        options = [(everything, ""), *((value, value) for value in dict.fromkeys(values))]
        chooser = w.Dropdown(options=options, tooltip=everything, layout=w.Layout(width="auto"))
        chooser.observe(lambda _change: self._show_list(), "value")
        return chooser

    def _shown(self) -> list[str]:
        return [
            each.key
            for each in self._offers.values()
            if self.lesson.value in ("", each.lesson) or not each.lesson
            if self.kind.value in ("", each.kind) and self.stars.value in ("", each.stars)
        ]

    def _show_list(self) -> None:
        rows = [self._row(key) for key in self._shown()]
        self.list.children = rows or [w.Label(_("No exercise fits this choice."))]

    def _row(self, key: str) -> w.HBox:
        if key not in self._rows:
            self._rows[key] = self._new_row(self._offers[key])
        return self._rows[key]

    def _new_row(self, each: Offer) -> w.HBox:
        tick = w.Checkbox(description=each.title, tooltip=each.title, indent=False)
        tick.layout = w.Layout(flex="1 1 0", width="auto")
        traits = " · ".join(filter(None, (each.core, each.kind, each.stars)))
        facts = w.HTML(f"<small>{escape(traits)}</small>", layout=w.Layout(flex="0 0 auto"))
        points = w.BoundedFloatText(1, min=0, max=1000, step=0.5, tooltip=_("Points for it"))
        points.layout = w.Layout(width="58px", flex="0 0 auto")
        look = button("", lambda: setattr(self.preview, "value", self._offers[each.key].preview()))
        look.icon, look.tooltip = "eye", _("Preview: {title}").format(title=each.title)

        def changed(_change: object) -> None:
            self.chosen.pop(each.key, None)
            if tick.value:
                self.chosen[each.key] = points.value
            self._summarise()

        tick.observe(changed, "value")
        points.observe(changed, "value")
        return w.HBox([tick, facts, points, look])

    def _tick(self, keys: list[str], ticked: bool) -> None:
        for key in keys:
            self._row(key).children[0].value = ticked

    def _tick_core(self) -> None:
        self._tick([key for key in self._shown() if self._offers[key].core], True)

    def _add_own(self, path: Path | None) -> None:
        if path is None:
            return
        try:
            own = self._load_own(path)
        except LifeError as error:
            self.messages.show_error(error)
            return
        self._offers[own.key] = own
        self.preview.value = own.preview()
        self.messages.clear()
        self._tick([own.key], True)
        self._show_list()

    def _summarise(self) -> None:
        titles = " · ".join(each.title for key, each in self._offers.items() if key in self.chosen)
        total = number_text(sum(self.chosen.values()))
        text = _("Exercises chosen: {count}. Points in all: {points}.")
        head = text.format(count=len(self.chosen), points=total)
        self.summary.value = f"<b>{escape(head)}</b> {escape(titles)}"
