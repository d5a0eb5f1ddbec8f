"""An assignment on paper: its exercises, a test for groups A and B, and the keys."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.early_tests import early_items
from lifelab.classroom.assign.questions import Question, question_of
from lifelab.classroom.assign.twins import twin_items
from lifelab.classroom.files import TEMPLATES
from lifelab.language import _
from lifelab.templating import render

PRINT, PRINT_KEY, TEST_A, TEST_B, TEST_KEY = PAGES = (
    "print.html", "print-key.html", "test-a.html", "test-b.html", "test-key.html",
)  # fmt: skip


class Sheet(NamedTuple):
    title: str
    group: str
    questions: Sequence[Question]
    total: float
    marks: dict[str, float]  # from how many points on


def print_pages(assignment: Assignment) -> dict[str, bytes]:
    sheet = _sheet(assignment, "", assignment.items)
    pages = {PRINT: _page(PRINT, sheet), PRINT_KEY: _page(PRINT_KEY, sheet)}
    if assignment.test:
        pairs = early_items(assignment) if assignment.early_test else twin_items(assignment)
        for_a, for_b = zip(*pairs, strict=True)
        a, b = _sheet(assignment, _("Group A"), for_a), _sheet(assignment, _("Group B"), for_b)
        pages |= {TEST_A: _page(PRINT, a), TEST_B: _page(PRINT, b)}
        pages[TEST_KEY] = _page(PRINT_KEY, a, b)
    return pages


def _sheet(assignment: Assignment, group: str, items: Sequence[Item]) -> Sheet:
    total = round(sum(item.points for item in items), 2)
    marks = {mark: math.ceil(round(total * least / 50, 6)) / 2 for mark, least in assignment.scale}
    questions = [question_of(assignment, item, items, group) for item in items]
    is_untitled_test = group and assignment.title == _("Worksheet: Game of Life")
    title = _("Test: Game of Life") if is_untitled_test else assignment.title
    return Sheet(title, group, questions, total, marks)


def _page(template: str, *sheets: Sheet) -> bytes:
    return b"".join(render(TEMPLATES, template, sheets=sheets))
