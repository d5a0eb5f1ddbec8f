"""An assignment on paper: its exercises, a test for groups A and B, and the keys."""

from collections.abc import Sequence

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.assign.group_questions import group_questions
from lifelab.classroom.assign.questions import Question, question_of
from lifelab.classroom.files import TEMPLATES
from lifelab.exercises.model import CodeExercise
from lifelab.language import _
from lifelab.templating import render

PRINT, PRINT_KEY, TEST_A, TEST_B, TEST_KEY = PAGES = (
    "print.html", "print-key.html", "test-a.html", "test-b.html", "test-key.html",
)  # fmt: skip
ALL_LESSONS = 99
Sheet = tuple[str, Sequence[Question]]  # with its heading


def print_pages(assignment: Assignment) -> dict[str, bytes]:
    sheet = assignment.title, [question_of(assignment, item) for item in assignment.items]
    pages = {PRINT: _page(PRINT, sheet), PRINT_KEY: _page(PRINT_KEY, sheet)}
    if assignment.test:
        a, b = _groups(assignment)
        pages |= {
            TEST_A: _page(PRINT, a),
            TEST_B: _page(PRINT, b),
            TEST_KEY: _page(PRINT_KEY, a, b),
        }
    return pages


def _last_lesson(assignment: Assignment) -> int:
    """How far the class is taken to have come."""
    lessons = (item.exercise.lesson for item in assignment.items)
    return max(filter(None, lessons), default=ALL_LESSONS)


def _groups(assignment: Assignment) -> list[Sheet]:
    """New boards take the place of the chosen puzzles, whose boards the pupils know."""
    coded = [item for item in assignment.items if isinstance(item.exercise, CodeExercise)]
    shared = [question_of(assignment, item) for item in coded]
    groups = zip(*group_questions(assignment.seed, _last_lesson(assignment)), strict=True)
    return [
        (f"{assignment.title} · {name}", [*own, *shared])
        for name, own in zip((_("Group A"), _("Group B")), groups, strict=True)
    ]


def _page(template: str, *sheets: Sheet) -> bytes:
    return b"".join(render(TEMPLATES, template, sheets=sheets))
