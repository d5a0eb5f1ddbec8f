"""The course fits its periods."""

import pytest

from lifelab.exercises.registry import find_exercise
from notebooks.load import EXTRA_HEADINGS, periods, words
from tests.lessons.built_lesson import BuiltLesson

LESSONS = range(1, 14)
# The most words that each period may have in German. Russian says the same in fewer.
WORDS = {
    1: (506, 466),
    2: (475, 367),
    3: (535,),
    4: (505,),
    5: (549,),
    6: (539,),
    7: (489,),
    8: (378, 365),
    9: (546, 549),
    10: (459, 496),
    11: (432, 422),
    12: (496,),
    13: (475, 662),
}


def test_words_leave_out_pictures_code_blocks_and_addresses():
    text = "## Two `a + b` <img alt='no no'> [three](04.ipynb) | 4\n```python\nno no\n```"
    assert words(text) == 4


@pytest.mark.parametrize("number", LESSONS)
def test_each_period_keeps_to_its_words_and_to_about_30_minutes(number, language):
    load = periods(BuiltLesson(number, language).path)
    for period, words_allowed in zip(load, WORDS[number], strict=True):
        assert period.words <= words_allowed
    assert max(period.minutes for period in load) <= (31 if number <= 8 else 35)


@pytest.mark.parametrize("number", LESSONS)
def test_the_extras_stand_at_the_end(number, language):
    cells = BuiltLesson(number, language).cells
    headings = [n for n, cell in enumerate(cells) if cell.source.startswith("## ")]
    assert cells[headings[-1]].source.startswith(EXTRA_HEADINGS)
    for n, cell in enumerate(cells):
        if exercise := cell.metadata.get("lifelab", {}).get("exercise"):
            assert find_exercise(exercise).core == (n < headings[-1]), exercise
