"""The start page names things as the pupil finds them, and its glossary is true to the lessons."""

import re

import pytest

from lifelab import course_map
from lifelab.language import _
from tests.lessons.built_lesson import BuiltLesson


@pytest.mark.parametrize("label", ["Start", "Pause", "Clear", "Green life", "Slow motion", "Check"])
def test_lifelabs_buttons_are_called_by_their_labels(language, label):
    assert f"**{_(label)}**" in BuiltLesson(0, language).prose()


def test_each_term_of_the_glossary_is_in_the_lesson_that_it_names(language):
    entries = re.findall(r"^\| (.+?) \|.*\| (\d) \|$", BuiltLesson(0, language).prose(), re.M)
    lessons = [BuiltLesson(number, language).prose().lower() for number in range(9)]
    assert len(entries) >= 20
    for term, number in entries:
        word = term.lower().split()[0]
        stem = word[: max(3, len(word) - 3)]  # without the ending
        assert stem in lessons[int(number)], term


def test_the_map_parts_the_course_from_the_further_topics(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    course_map()
    *lines, _total = capsys.readouterr().out.splitlines()
    assert [line.split(" · ")[0] for line in lines] == [
        "The course",
        *map(str, range(1, 9)),
        "Further topics",
        *map(str, range(9, 14)),
    ]
