"""The teacher's desk: the forms for assigning and grading, on two tabs."""

from pathlib import Path

import ipywidgets as w

from lifelab.classroom.forms.assign import AssignForm
from lifelab.classroom.forms.grade import GradeForm
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, _, current_language

STYLE = Path(__file__).with_name("desk.css").read_text(encoding="utf-8")


class Desk(w.VBox):
    def __init__(self) -> None:
        self.assigning, self.grading = AssignForm(), GradeForm()
        titles = [_("Assign exercises"), _("Grade hand-ins")]
        tabs = w.Tab([self.assigning, self.grading], titles=titles)
        tabs.observe(lambda change: tabs.children[change.new].refresh(), "selected_index")
        super().__init__([w.HTML(f"<style>{STYLE}</style>", layout=w.Layout(display="none")), tabs])
        self.add_class("lifelab-desk")


def teacher_desk() -> Desk:
    """Forms to assign exercises and to grade hand-ins, for a teacher's notebook."""
    if current_language() not in COURSE_LANGUAGES:
        raise LifeError(_('Call set_language("de") or set_language("ru") first.'))
    return Desk()
