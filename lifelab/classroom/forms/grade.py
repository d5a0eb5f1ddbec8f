"""The teacher's form for grading a class."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import ipywidgets as w

from lifelab.classroom.assign.assignment import read_scale, write_scale
from lifelab.classroom.assign.scale import Scale
from lifelab.classroom.files import file_name
from lifelab.classroom.forms import nearby
from lifelab.classroom.forms.drop import Drop
from lifelab.classroom.forms.owners import Owners
from lifelab.classroom.forms.parts import Messages, alert, done, labelled, offer, row
from lifelab.classroom.forms.review import Review
from lifelab.classroom.forms.scale import ScaleField
from lifelab.classroom.grading import GradedClass, grade_class
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.widgets.controls import Action, button


class GradeForm(w.VBox):
    def __init__(self) -> None:
        self._task: asyncio.Future[None] | None = None
        self._graded: GradedClass | None = None
        self._shown_scale: Scale = ()  # as it stood in the file
        self.drop, self.dropped = Drop(self._on_files), w.HTML()
        self.assignment = labelled(w.Dropdown(), _("Assignment folder"))
        self.handins = labelled(w.Dropdown(), _("Hand-ins"))
        self.sheet = labelled(w.Dropdown(), _("Moodle's worksheet"))
        self.scale = ScaleField(self._on_change)
        self.start = button(_("Grade now"), self.submit, primary=True)
        self.cancel = button(_("Cancel grading"), lambda: self._task and self._task.cancel())
        self.bar, self.count = w.IntProgress(), w.Label()
        self._running = row(self.bar, self.count, self.cancel)
        self.messages, self.review = Messages(), w.VBox()
        self.update = button(_("Update the results"), self._write, primary=True)
        self.outdated = w.HTML()
        self._updating = row()
        super().__init__([
            self.drop,
            self.dropped,
            self.assignment,
            row(self.handins, button(_("Look for files again"), self.refresh)),
            self.sheet,
            self.scale,
            row(self.start, self._running),
            self.review,
            self._updating,
            self.messages,
        ])  # fmt: skip
        self.assignment.observe(lambda _change: self._on_assignment(), "value")
        for chooser in (self.assignment, self.handins, self.sheet):
            chooser.observe(lambda _change: self._show_class(None), "value")
        self._set_running(False)
        self.refresh()

    def refresh(self) -> None:
        offer(self.assignment, nearby.assignments(), _("– please choose –"))
        offer(self.handins, nearby.handins(), _("– please choose –"))
        offer(self.sheet, nearby.sheets(), _("– none –"))
        if len(self.assignment.options) == 2:
            self.assignment.index = 1

    def submit(self) -> None:
        if not self.start.disabled:
            self._set_running(True)
            self._task = asyncio.ensure_future(self._run())

    @contextmanager
    def _telling(self) -> Iterator[None]:
        """Shows what goes wrong, since the errors of a task or a button would show nowhere."""
        try:
            yield
        except asyncio.CancelledError:
            self.messages.show_error(_("Grading was cancelled. No results were written."))
        except Exception as error:
            self.messages.show_error(error)

    def _on_files(self, stored: Iterator[tuple[Path, int]]) -> None:
        with self._telling():
            for path, count in stored:
                self.refresh()
                is_sheet = path.suffix.lower() == ".csv"
                chooser = self.assignment if path.is_dir() else self.handins
                (self.sheet if is_sheet else chooser).value = path
                text = _("{file} is chosen. Files taken in: {n}.").format(file=path, n=count)
                self.dropped.value = done(text)

    def _on_assignment(self) -> None:
        self._shown_scale = ()
        with suppress(LifeError):  # grading will name the cause
            self._shown_scale = read_scale(self.assignment.value) if self.assignment.value else ()
        self.scale.set(self._shown_scale)

    def _saved_place(self) -> Path:
        """The chosen assignment. Its scale is saved only if changed here: the file may be newer."""
        if not (place := self.assignment.value):
            raise LifeError(_("Choose the assignment and the hand-ins first."))
        if (scale := self.scale.get()) != self._shown_scale:
            write_scale(place, scale)
        self._shown_scale = read_scale(place)
        self.scale.set(self._shown_scale)
        return Path(place)

    async def _run(self) -> None:
        self._show_class(None)
        with self._telling():
            place, handins = self._saved_place(), self.handins.value
            if not handins:
                raise LifeError(_("Choose the assignment and the hand-ins first."))
            out = place / _("results-{name}").format(name=file_name(handins.stem))  # one per class
            graded = await grade_class(place, [handins], out, self.sheet.value, progress=self._step)
            self.drop.pile.clear()
            self._graded = graded
            self._write()
        self._set_running(False)

    def _show_class(self, graded: GradedClass | None) -> None:
        self._graded = graded
        self.messages.clear()
        self._updating.children = [self.update, self.outdated] if graded else []
        parts = [Owners(graded, self._decide), Review(graded, self._on_change)] if graded else []
        self.review.children = parts

    def _decide(self, decision: Action) -> None:
        assert self._graded
        with self._telling():
            decision()
            self._graded.update()
            self._show_class(self._graded)
            self._on_change()

    def _on_change(self) -> None:
        """No link may give results that are out of date."""
        self.messages.clear()
        text = _("Your changes reach the report and the tables when you update the results.")
        self.outdated.value = alert(text)

    def _write(self) -> None:
        assert self._graded
        with self._telling():
            self._saved_place()
            self._graded.update()
            self._show_class(self._graded)
            self.messages.show_files(self._graded.write(), self._graded.folder)
            self.outdated.value = ""

    def _step(self, done: int, total: int) -> None:
        self.bar.max, self.bar.value = total, done
        self.count.value = _("{count} of {all}").format(count=done, all=total)

    def _set_running(self, running: bool) -> None:
        self.start.disabled = self.assignment.disabled = running
        self._running.layout.display = "flex" if running else "none"
        self.bar.value, self.count.value = 0, _("Python is being prepared …")
