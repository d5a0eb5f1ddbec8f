"""The teacher's form for grading a class."""

import asyncio
from html import escape
from pathlib import Path

import ipywidgets as w

from lifelab.classroom.files import file_name
from lifelab.classroom.forms import nearby
from lifelab.classroom.forms.parts import Messages, labelled, offer, row
from lifelab.classroom.run import sandbox
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.widgets.controls import button


class GradeForm(w.VBox):
    def __init__(self) -> None:
        self._task: asyncio.Future[None] | None = None
        self.assignment = labelled(w.Dropdown(), _("Assignment folder"))
        self.handins = labelled(w.Dropdown(), _("Hand-ins"))
        self.elsewhere = labelled(
            w.Text(placeholder=_("path to a folder or ZIP file")), _("or from")
        )
        self.sheet = labelled(w.Dropdown(), _("Moodle's worksheet"))
        self.start = button(_("Grade now"), self.submit, primary=True)
        self.cancel = button(_("Cancel grading"), lambda: self._task and self._task.cancel())
        self.bar, self.count = w.IntProgress(), w.Label()
        self._running = row(self.bar, self.count, self.cancel)
        self.messages = Messages()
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
            w.HTML(f"<p{warning}>{'' if is_confined else '⚠ '}{escape(notice)}</p>"),
            row(self.start, self._running),
            self.messages,
        ])  # fmt: skip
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

    async def _run(self) -> None:
        from lifelab.classroom.grading import grade_folder  # nbclient takes seconds to import

        typed = self.elsewhere.value.strip().strip('"')  # Windows copies paths with quotes
        self.messages.clear()
        try:
            handins = Path(typed).expanduser() if typed else self.handins.value
            if not (self.assignment.value and handins):
                raise LifeError(_("Choose the assignment and the hand-ins first."))
            place = self.assignment.value
            out = place / _("results-{name}").format(name=file_name(handins.stem))  # one per class
            written = await grade_folder(
                place, [handins], out, self.sheet.value, progress=self._step
            )
            self.messages.show_files(written.files, written.notes)
        except asyncio.CancelledError:
            self.messages.show_error(
                LifeError(_("Grading was cancelled. No results were written."))
            )
        except Exception as error:  # a task's errors would show nowhere
            self.messages.show_error(error)
        finally:
            self._set_running(False)

    def _step(self, done: int, total: int) -> None:
        self.bar.max, self.bar.value = total, done
        self.count.value = _("{count} of {all}").format(count=done, all=total)

    def _set_running(self, running: bool) -> None:
        self.start.disabled = running
        self._running.layout.display = "flex" if running else "none"
        self.bar.value, self.count.value = 0, ""
