"""The course fits its periods."""

import pytest

from lifelab.exercises.registry import find_exercise
from notebooks.load import EXTRA_HEADINGS, periods, words
from tests.lessons.built_lesson import BuiltLesson

PERIODS = {1: 2, 2: 2, 3: 1, 4: 1, 5: 1, 6: 1, 7: 1, 8: 2}  # as the guides plan them


def test_words_leave_out_pictures_code_blocks_and_addresses():
    text = "## Two `a + b` <img alt='no no'> [three](04.ipynb) | 4\n```python\nno no\n```"
    assert words(text) == 4


@pytest.mark.parametrize("number", PERIODS)
def test_no_period_has_more_than_700_words_or_about_30_minutes(number, language):
    load = periods(BuiltLesson(number, language).path)
    assert len(load) == PERIODS[number]
    assert [each for each in load if each.words > 700 or each.minutes > 32] == []


@pytest.mark.parametrize("number", range(1, 9))
def test_the_extras_stand_at_the_end(number, language):
    cells = BuiltLesson(number, language).cells
    headings = [n for n, cell in enumerate(cells) if cell.source.startswith("## ")]
    assert cells[headings[-1]].source.startswith(EXTRA_HEADINGS)
    for n, cell in enumerate(cells):
        if exercise := cell.metadata.get("lifelab", {}).get("exercise"):
            assert find_exercise(exercise).core == (n < headings[-1]), exercise
