"""The boards and hints under a check, without a browser."""

from dataclasses import replace
from html import escape

import pytest
from bs4 import BeautifulSoup

from lifelab import check
from lifelab.exercises.judging.references import define
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.exercises.worksheet import settings
from lifelab.widgets.feedback import hints
from lifelab.widgets.feedback.answer_boards import board_offer, showcase

USED = [e for e in all_exercises() if isinstance(e, CodeExercise) and e.use]


@pytest.mark.parametrize("exercise", USED, ids=lambda exercise: exercise.id)
def test_a_solved_function_is_put_on_a_board(exercise):
    _caption, board = showcase(check(exercise.id, define(exercise.solution, exercise.function)))
    board.running = False
    board._player.act(board._player.game.advance)
    assert board.generation == 1
    board.close()


@pytest.mark.parametrize(
    "exercise", [e for e in USED if e.use in ("step", "rule")], ids=lambda e: e.id
)
def test_a_wrong_step_opens_beside_the_right_one(exercise):
    checked = check(exercise.id, lambda first, *rest: first)
    assert showcase(checked) == []
    _label, make = board_offer(checked)
    boards = make()
    game = boards._player.game
    game.advance()
    assert len({str(world.grid()) for world in game.now.worlds}) == 2
    boards.close()


@pytest.mark.parametrize(
    ("with_hints", "with_solutions", "pages"),
    [(True, True, 4), (True, False, 3), (False, False, 0)],
)
def test_pages_open_one_at_a_time(with_hints, with_solutions, pages, monkeypatch):
    monkeypatch.setattr(settings, "hints", with_hints)
    monkeypatch.setattr(settings, "solutions", with_solutions)
    monkeypatch.setattr(hints, "_opened", hints.Counter())
    panel, opened = hints.Hints(find_exercise("life-step"), "wrong"), 0
    solution = escape(find_exercise("life-step").solution)
    while panel.button.layout.display != "none":
        assert solution not in panel.text.value
        panel.button.click()
        opened += 1
    assert opened == pages
    assert (solution in panel.text.value) == with_solutions


def opened_pages(exercise, state):
    panel = hints.Hints(exercise, state)
    while panel.button.layout.display != "none":
        panel.button.click()
    return panel.text.value


def test_the_solution_opens_only_after_an_attempt(monkeypatch):
    monkeypatch.setattr(hints, "_opened", hints.Counter())
    exercise = find_exercise("life-step")
    untouched = check(exercise.id, define(exercise.starter, exercise.function))
    before = opened_pages(exercise, untouched.state)
    assert "Hint 3 of 3" in before
    assert "<strong>Solution</strong>" not in before
    assert "once you have checked an attempt" in before
    after = hints.Hints(exercise, check(exercise.id, lambda grid: grid).state)
    assert after.button.description == "Show the solution"


def test_the_last_hint_offers_the_skeleton_as_text(monkeypatch):
    monkeypatch.setattr(hints, "_opened", hints.Counter())
    skeleton = 'def life_step(grid):\n    return "<b>" if 1 < ___ else ___'
    page = BeautifulSoup(
        opened_pages(replace(find_exercise("life-step"), skeleton=skeleton), "open"), "html.parser"
    )
    assert page.select_one("button.lifelab-skeleton")["data-code"] == skeleton
    assert page.select("pre")[-1].text.strip() == skeleton
