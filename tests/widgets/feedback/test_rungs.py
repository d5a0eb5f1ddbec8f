"""The shuffled lines stand below the skeleton in the last hint, and never on a worksheet."""

import json
from collections import Counter

from bs4 import BeautifulSoup

from lifelab.exercises.registry import find_exercise
from lifelab.exercises.shuffle import shuffled
from lifelab.exercises.worksheet import settings
from lifelab.widgets.feedback import hints

EXERCISE = find_exercise("row-text")


def buttons_by_hint(monkeypatch):
    monkeypatch.setattr(hints, "_opened", Counter())
    shown = hints.Hints(EXERCISE, "open")
    for _hint in EXERCISE.hints:
        shown.button.click()
        yield BeautifulSoup(shown.text.value, "html.parser").select("button")


def test_the_last_hint_offers_the_skeleton_and_then_the_lines(monkeypatch):
    *earlier, (skeleton, lines) = buttons_by_hint(monkeypatch)
    assert not any(earlier)
    assert skeleton["data-code"] == EXERCISE.skeleton
    assert json.loads(lines["data-shuffle"])["lines"] == shuffled(EXERCISE).lines


def test_a_worksheet_with_hints_keeps_the_solutions_lines_back(monkeypatch):
    monkeypatch.setattr(settings, "solutions", False)
    *_earlier, (skeleton,) = buttons_by_hint(monkeypatch)
    assert "___" in skeleton["data-code"]
