"""No syntax and no built-in is used before it is taught."""

import re

import pytest

from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import find_exercise
from notebooks.load import core_path
from tests.lessons.built_lesson import BuiltLesson
from tests.lessons.constructs import explained_in, taught_by, used_in

PROJECTS = {"de": "projekte", "ru": "proekty"}


def untaught(cells, known):
    """What the cells use too early, by the code's first line. What they teach joins `known`."""
    found = {}

    def read(code, also=frozenset()):
        known.update(explained_in(code))
        if missing := used_in(code) - known - also:
            found[code.strip().splitlines()[0]] = sorted(missing)

    for cell in cells:
        about = cell.metadata.get("lifelab", {})
        if cell.cell_type == "markdown":
            known.update(taught_by(cell.source))
            for block in re.findall("```python\n(.*?)```", cell.source, re.DOTALL):
                read(block)
        elif cell.cell_type == "code" and about.get("role") != "check":
            read(cell.source)
        if about.get("role") == "answer":
            exercise = find_exercise(about["exercise"])
            if isinstance(exercise, CodeExercise):  # not every pupil opens the hints
                read(exercise.solution, taught_by(" ".join(map(str, exercise.hints))))
    return found


def known_after(lessons, language):
    """Extras are for some pupils only, so no later lesson may count on them."""
    known = set()
    for number in lessons:
        untaught(core_path(BuiltLesson(number, language).cells), known)
    return known


@pytest.mark.parametrize("number", range(1, 14))
def test_a_lesson_uses_only_what_is_taught(number, language):
    known = known_after(range(1, number), language)
    assert untaught(BuiltLesson(number, language).cells, known) == {}


def test_the_projects_need_only_the_first_eight_lessons(language):
    known = known_after(range(1, 9), language)
    assert untaught(BuiltLesson(PROJECTS[language], language).cells, known) == {}


@pytest.mark.parametrize(
    ("code", "construct"),
    [
        ("while x < 3:\n    x += 1", "While"),
        ("[[0 for c in row] for row in grid]", "nested comprehension"),
        ("random.choices([0, 1])", "choices"),
        ("sorted(cells)", "sorted"),
        ("text.upper()", "upper"),
        ("1 if alive else 0", "IfExp"),
    ],
)
def test_what_the_first_seven_lessons_do_not_teach_is_found(code, construct):
    assert construct in used_in(code) - known_after(range(1, 8), "de")
