"""The teacher's form for making a worksheet."""

from collections.abc import Callable
from html import escape
from pathlib import Path

import ipywidgets as w

from lifelab.classroom.assign import catalogue, effort, own_files
from lifelab.classroom.assign.assignment import Assignment, new_seed
from lifelab.classroom.assign.lesson_pages import write_lesson_pages
from lifelab.classroom.assign.scale import USUAL_SCALES
from lifelab.classroom.assign.twins import fresh
from lifelab.classroom.assign.worksheets import WORKSHEET, create_assignment, update_assignment
from lifelab.classroom.files import Written
from lifelab.classroom.forms import nearby
from lifelab.classroom.forms.exercise_list import ExerciseList
from lifelab.classroom.forms.link import link_box
from lifelab.classroom.forms.parts import Messages, alert, labelled, offer, option, row
from lifelab.classroom.forms.scale import ScaleField
from lifelab.errors import LifeError
from lifelab.exercises.families import instance_of
from lifelab.exercises.model import Exercise, Text
from lifelab.language import _, current_language, number_text
from lifelab.text import one_line
from lifelab.widgets.controls import button

# An image that fails to load runs its handler. A link is ready once JupyterLab has resolved it.
FOLLOW_LINK = """<img hidden alt="" src="data:," onerror="const wait = setInterval(() => {
const link = [...document.querySelectorAll('.lifelab-desk a')].find(a => a.text == 'NAME');
const isReady = link && link.getAttribute('href') != 'NAME';
if (isReady || !this.isConnected) { clearInterval(wait); link?.click(); } }, 100)">"""


class AssignForm(w.VBox):
    def __init__(self) -> None:
        self._made: tuple[object, Written] | None = None  # the last choices, and their files
        self._pages: Written | None = None
        self.options = {  # by their names in an assignment
            "hints": option(_("Pupils may open hints"), True),
            "follow_through": option(_("A mistake carried forward costs nothing"), True),
            "skeletons": option(_("Start from code with gaps")),
            "shuffled": option(_("On paper: shuffled lines to put in order")),
            "test": option(_("Also a test on paper, groups A and B")),
        }
        self.list = ExerciseList(self._usual_points, self._summarise)
        self.summary = w.HTML()
        models = [(str(Text(each["label"])), name) for name, each in own_files.TEMPLATES.items()]
        models.append((_("the exercise in the preview, to reword"), ""))
        self.model = labelled(w.Dropdown(options=models), _("New exercise of your own"))
        self.own = labelled(w.Dropdown(), _("Add your own exercise"))
        self.title = labelled(w.Text(_("Worksheet: Game of Life")), _("Worksheet title"))
        self.folder = labelled(w.Text(nearby.free_folder()), _("New folder"))
        self.scale = ScaleField()
        self.earlier = labelled(w.Dropdown(), _("Earlier worksheet"))
        self.start = button(_("Create and open"), lambda: self._try(self._start_own))
        self.apply = button(_("Apply my changes"), lambda: self._try(self._update))
        self.pages = button(_("Pages for the lessons"), lambda: self._try(self._write_pages))
        self.make = button(_("Make the worksheet"), lambda: self._try(self._make), primary=True)
        self.messages, self.link = Messages(), w.Box()
        super().__init__([
            self.list,
            self.summary,
            row(self.model, self.start),
            row(self.own, button(_("Look for files again"), self.refresh)),
            self.title,
            self.folder,
            self.scale,
            w.HBox([w.Box(layout=w.Layout(flex="0 0 178px")), row(*self.options.values())]),
            row(self.make, self.pages),
            row(self.earlier, self.apply),
            self.messages,
            self.link,
        ])  # fmt: skip
        self.own.observe(lambda change: self._try(self._add_own, change.new), "value")
        for each in self.options.values():
            each.observe(self._option_changed, "value")
        self.refresh()

    def refresh(self) -> None:
        self.own.value = None  # so that a mended file can be chosen again
        offer(self.own, nearby.own_exercises(), _("– choose a .toml file –"))
        offer(self.earlier, nearby.assignments(), "–")
        self._try(self.list.refresh)
        self._summarise()

    def _make(self) -> None:
        self.list.refresh()
        if self._made is None or self._made[0] != self._choices() or not _exists(self._made[1]):
            written = self._create()
            self.folder.value = nearby.free_folder()
            self._made = (self._choices(), written)  # so that a double click makes just one
            self.refresh()
        self._show(self._made[1])

    def _update(self) -> None:
        if not self.earlier.value:
            raise LifeError(_("Choose the worksheet whose files you have changed."))
        self._show(update_assignment(self.earlier.value))

    def _write_pages(self) -> None:
        if not (self._pages and _exists(self._pages)):
            self._pages = write_lesson_pages(current_language(), Path(_("lesson-pages")))
        self._show(self._pages)

    def _start_own(self) -> None:
        model = own_files.template(self.model.value) if self.model.value else self.list.previewed
        if not model:
            raise LifeError(_("Click on the eye of the exercise that you want to reword."))
        self._add_own(path := own_files.start_own_exercise(model, Path()))
        self._show(Written({path: _("your exercise: change it, save it, and come back")}, []))
        self.link.children = [w.HTML(FOLLOW_LINK.replace("NAME", path.name))]

    def _add_own(self, path: Path | None) -> None:
        if path:
            self.list.add_own(catalogue.named_item(str(path)))
            self.messages.clear()

    def _try(self, action: Callable[..., None], *arguments: Path) -> None:
        try:
            action(*arguments)
        except LifeError as error:
            self.link.children = ()
            self.messages.show_error(error)

    def _show(self, written: Written) -> None:
        sheet = next((path for path in written.files if path.name == WORKSHEET), None)
        self.messages.show_files(written, sheet and sheet.parent)
        self.link.children = [link_box(sheet)] if sheet else []

    def _choices(self) -> object:
        items = [(item.exercise.entries, item.points) for item in self.list.chosen()]
        fields = (self.title, self.folder, *self.options.values())
        return [field.value for field in fields], items, self.scale.get()

    def _create(self) -> Written:
        title, seed = one_line(self.title.value, 200) or _("Worksheet: Game of Life"), new_seed()
        items = tuple(fresh(i, seed) if instance_of(i.id) else i for i in self.list.chosen())
        options = {name: tick.value for name, tick in self.options.items()}
        options |= {"seed": seed, "scale": self.scale.get()}
        folder = Path(self.folder.value.strip() or nearby.free_folder()).expanduser()
        return create_assignment(Assignment(current_language(), title, items, **options), folder)

    def _on(self, *names: str) -> bool:
        return any(self.options[name].value for name in names)

    def _usual_points(self, exercise: Exercise) -> float:
        return effort.usual_points(exercise, self._on("test"), self._on("skeletons", "shuffled"))

    def _option_changed(self, change: dict[str, object]) -> None:
        if change["owner"] is self.options["test"] and change["new"] and not self.scale.limits:
            self.scale.set(USUAL_SCALES[current_language()])
        self.refresh()

    def _summarise(self) -> None:
        try:
            items = self.list.chosen()
            total = number_text(sum(item.points for item in items))
            text = _("Exercises chosen: {count}. Points in all: {points}.")
            head = text.format(count=len(items), points=total)
            titles = " · ".join(str(item.exercise.title) for item in items)
            self.summary.value = f"<b>{escape(head)}</b> {escape(titles)}"
            if self._on("test"):
                effort.check_length(items, self._on("skeletons", "shuffled"))
        except LifeError as error:
            self.summary.value = alert(str(error))


def _exists(written: Written) -> bool:
    return all(path.exists() for path in written.files)
