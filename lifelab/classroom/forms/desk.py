"""The teacher's desk: the forms for assigning and grading, on two tabs."""

import ipywidgets as w

from lifelab.classroom.forms.assign import AssignForm
from lifelab.classroom.forms.grade import GradeForm
from lifelab.classroom.forms.parts import STYLE
from lifelab.language import _


class Desk(w.VBox):
    def __init__(self, assigning: AssignForm, grading: GradeForm) -> None:
        self.assigning, self.grading = assigning, grading
        tabs = w.Tab([assigning, grading], titles=[_("Assign exercises"), _("Grade hand-ins")])
        tabs.observe(lambda change: tabs.children[change.new].refresh(), "selected_index")
        super().__init__([w.HTML(STYLE, layout=w.Layout(display="none")), tabs])
        self.add_class("lifelab-desk")
