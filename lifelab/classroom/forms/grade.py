"""The teacher's form for grading a class."""

import asyncio
from contextlib import suppress
from html import escape
from pathlib import Path

import ipywidgets as w
from traitlets import Bunch

from lifelab.classroom.assign.assignment import read_scale, write_scale
from lifelab.classroom.assign.scale import Scale
from lifelab.classroom.files import file_name
from lifelab.classroom.forms import nearby
from lifelab.classroom.forms.parts import Messages, labelled, offer, row
from lifelab.classroom.forms.review import Review
from lifelab.classroom.forms.scale import ScaleField
from lifelab.classroom.grading import GradedClass, grade_class
from lifelab.classroom.run import sandbox
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.widgets.controls import button


class GradeForm(w.VBox):
    def __init__(self) -> None:
        self._task: asyncio.Future[None] | None = None
        self._graded: GradedClass | None = None
        self._shown_scale: Scale = ()  # as it stood in the file
        self.assignment = labelled(w.Dropdown(), _("Assignment folder"))
        self.handins = labelled(w.Dropdown(), _("Hand-ins"))
        self.elsewhere = labelled(
            w.Text(placeholder=_("path to a folder or ZIP file")), _("or from")
        )
        self.sheet = labelled(w.Dropdown(), _("Moodle's worksheet"))
        self.scale = ScaleField()
        self.start = button(_("Grade now"), self.submit, primary=True)
        self.cancel = button(_("Cancel grading"), lambda: self._task and self._task.cancel())
        self.bar, self.count = w.IntProgress(), w.Label()
        self._running = row(self.bar, self.count, self.cancel)
        self.messages = Messages()
        self.review = w.VBox()
        self.update = button(_("Update the results"), self._write_again, primary=True)
        self.outdated = w.HTML()
        advice = _(
            "Drag Moodle's ZIP file, and its grading worksheet, into the file list on the left."
        )
        notice, is_confined = sandbox.confinement_notice(), sandbox.confinement_works()
        warning = "" if is_confined else ' class="alert alert-warning" role="alert"'
        super().__init__([
            row(w.HTML(escape(advice)), button(_("Look for files again"), self.refresh)),
            self.assignment,
            self.handins,
            self.elsewhere,
            self.sheet,
            self.scale,
            w.HTML(f"<p{warning}>{'' if is_confined else '⚠ '}{escape(notice)}</p>"),
            row(self.start, self._running),
            self.messages,
            self.review,
        ])  # fmt: skip
        self.assignment.observe(lambda _change: self._on_assignment(), "value")
        for source in (self.handins, self.elsewhere):
            source.observe(self._on_chosen, "value")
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

    def _on_chosen(self, change: Bunch) -> None:
        """Only one source of hand-ins shows at a time: the one chosen last."""
        if change.new and change.owner is self.handins:
            self.elsewhere.value = ""
        elif change.new:
            self.handins.value = None

    def _on_assignment(self) -> None:
        self._shown_scale = ()
        with suppress(LifeError):  # grading will name the cause
            self._shown_scale = read_scale(self.assignment.value) if self.assignment.value else ()
        self.scale.set(self._shown_scale)

    def _save_scale(self) -> None:
        """Only if it was changed here, since `assignment.toml` may have been edited meanwhile."""
        if (scale := self.scale.get()) != self._shown_scale:
            write_scale(self.assignment.value, scale)
        self._on_assignment()

    async def _run(self) -> None:
        typed = self.elsewhere.value.strip().strip('"')  # Windows copies paths with quotes
        self.messages.clear()
        self.review.children = []
        try:
            place = self.assignment.value
            handins = Path(typed).expanduser() if typed else self.handins.value
            if not (place and handins):
                raise LifeError(_("Choose the assignment and the hand-ins first."))
            self._save_scale()
            out = place / _("results-{name}").format(name=file_name(handins.stem))  # one per class
            graded = await grade_class(place, [handins], out, self.sheet.value, progress=self._step)
            self._graded, self.outdated.value = graded, ""
            if any(pupil.marks for pupil in graded.results.pupils):
                review = Review(graded, self._on_correction)
                self.review.children = [review, row(self.update, self.outdated)]
            self.messages.show_files(graded.write())
        except asyncio.CancelledError:
            self.messages.show_error(
                LifeError(_("Grading was cancelled. No results were written."))
            )
        except Exception as error:  # a task's errors would show nowhere
            self.messages.show_error(error)
        finally:
            self._set_running(False)

    def _on_correction(self) -> None:
        text = _("Your changes reach the report and the tables when you update the results.")
        self.outdated.value = f"<b>⚠ {escape(text)}</b>"
        self.messages.disable_links()

    def _write_again(self) -> None:
        assert self._graded
        try:
            if self.assignment.value == self._graded.folder:
                self._save_scale()
            self.messages.show_files(self._graded.write())
        except LifeError as error:
            self.messages.show_error(error)
            return
        self.outdated.value = ""

    def _step(self, done: int, total: int) -> None:
        self.bar.max, self.bar.value = total, done
        self.count.value = _("{count} of {all}").format(count=done, all=total)

    def _set_running(self, running: bool) -> None:
        self.start.disabled = running
        self._running.layout.display = "flex" if running else "none"
        self.bar.value, self.count.value = 0, ""
