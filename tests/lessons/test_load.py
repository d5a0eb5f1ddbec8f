"""The course fits its periods."""

import pytest

from lifelab.exercises.registry import find_exercise
from notebooks.load import EXTRA_HEADINGS, periods, words
from tests.lessons.built_lesson import BuiltLesson

LESSONS = range(1, 14)
ONE_PERIOD = {3, 4, 5, 6, 7, 12}  # as the guides plan them; the others take two


def test_words_leave_out_pictures_code_blocks_and_addresses():
    text = "## Two `a + b` <img alt='no no'> [three](04.ipynb) | 4\n```python\nno no\n```"
    assert words(text) == 4


@pytest.mark.parametrize("number", LESSONS)
def test_no_period_has_more_than_700_words_or_about_30_minutes(number, language):
    load = periods(BuiltLesson(number, language).path)
    assert len(load) == (1 if number in ONE_PERIOD else 2)
    assert max(period.words for period in load) <= 700
    assert max(period.minutes for period in load) <= (31 if number <= 8 else 35)


@pytest.mark.parametrize("number", LESSONS)
def test_the_extras_stand_at_the_end(number, language):
    cells = BuiltLesson(number, language).cells
    headings = [n for n, cell in enumerate(cells) if cell.source.startswith("## ")]
    assert cells[headings[-1]].source.startswith(EXTRA_HEADINGS)
    for n, cell in enumerate(cells):
        if exercise := cell.metadata.get("lifelab", {}).get("exercise"):
            assert find_exercise(exercise).core == (n < headings[-1]), exercise
