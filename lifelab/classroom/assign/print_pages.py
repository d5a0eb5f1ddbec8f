"""An assignment on paper: its exercises, a test for groups A and B, and the keys."""

import math
from collections.abc import Sequence

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.questions import question_of
from lifelab.classroom.assign.twins import early_items, twin_items
from lifelab.classroom.files import TEMPLATES
from lifelab.language import N_, _
from lifelab.templating import render

PAGES = {
    "print.html": N_("the page to print, for a period without computers"),
    "print-key.html": N_("its key"),
    "test-a.html": N_("the test for group A"),
    "test-b.html": N_("the test for group B"),
    "test-key.html": N_("the key for both groups"),
}


def print_pages(assignment: Assignment) -> dict[str, bytes]:
    sheet = _sheet(assignment, "", assignment.items)
    pages = [page("print.html", sheet=sheet), page("print-key.html", sheets=[sheet])]
    if assignment.test:
        pairs = early_items(assignment) if assignment.early_test else twin_items(assignment)
        groups = zip((_("Group A"), _("Group B")), zip(*pairs, strict=True), strict=True)
        sheets = [_sheet(assignment, group, items) for group, items in groups]
        pages += [page("print.html", sheet=each) for each in sheets]
        pages.append(page("print-key.html", sheets=sheets))
    return dict(zip(PAGES, pages, strict=False))


def page(template: str, **values: object) -> bytes:
    return b"".join(render(TEMPLATES, template, **values))


def _sheet(assignment: Assignment, group: str, items: Sequence[Item]) -> dict[str, object]:
    total = round(sum(item.points for item in items), 2)
    is_untitled_test = group and assignment.title == _("Worksheet: Game of Life")
    return {
        "title": _("Test: Game of Life") if is_untitled_test else assignment.title,
        "group": group,
        "questions": [question_of(assignment, item, items, group) for item in items],
        "total": total,
        # From how many points on each mark is given, in half points.
        "marks": {m: math.ceil(round(total * least / 50, 6)) / 2 for m, least in assignment.scale},
    }
