"""Lesson 7: each variant does what its title promises."""

import re

import numpy as np
import pytest

from lifelab import random_grid, step
from lifelab.exercises.registry import find_exercise
from notebooks.load import core_path
from tests.lessons.built_lesson import BuiltLesson

GLIDER = [(10, 11), (11, 12), (12, 10), (12, 11), (12, 12)]


def board_after(edit):
    """The arguments that the program gives to Board."""
    lesson, given = BuiltLesson(7), {}
    lesson.names.Board = lambda grid, **options: given.update(options, grid=np.array(grid))
    lesson.run("def apply_everywhere", "def my_step", edit=edit)
    return given


def variant(number):
    """The board before and after the nth variant's change."""
    (edit,) = BuiltLesson(7).variants()[number - 1]
    return board_after(("", "")), board_after(edit)


def test_instant_death():
    lone = np.pad([[1000]], 1).tolist()
    assert [int(board["step"](lone)[1][1]) for board in variant(1)] == [909, 0]


def test_glider_on_an_empty_board_flies_down_and_right():
    original, glider = (board["grid"] for board in variant(2))
    assert original.sum() > 100
    assert list(map(tuple, np.argwhere(glider))) == GLIDER
    assert np.array_equal(step(glider, generations=4), np.roll(glider, (1, 1), axis=(0, 1)))


def test_sparse_seeding():
    assert [board["grid"].mean() for board in variant(3)] == pytest.approx([0.5, 0.15], abs=0.1)


def test_green_life():
    assert [board["colour"](1000) for board in variant(4)] == [(255, 0, 0), (0, 255, 140)]


def test_slow_motion():
    assert [board["speed"] for board in variant(5)] == [15, 4]


@pytest.mark.parametrize("seed", range(5))
def test_a_sparse_start_lives_on_and_the_extremes_do_not(seed):
    left = {
        density: step(random_grid(density=density, seed=seed), generations=50).sum()
        for density in (0.02, 0.15, 0.9)
    }
    assert left[0.15] > 200
    assert left[0.02] < 60
    assert left[0.9] < 60


def test_the_model_for_a_variant_of_ones_own_grows(language):
    exercise, given = find_exercise("own-variant"), {}
    (changes,) = re.findall("```python\n(.*?)```", str(exercise.solution), re.DOTALL)
    program = exercise.starter.replace("speed = 15", f"speed = 15\n{changes}").replace("Board,", "")
    exec(program, {"Board": lambda grid, **options: given.update(options)})
    start = random_grid(30, 50, density=0.04, seed=1)
    assert step(start, rule=given["rule"], generations=100).sum() > 5 * start.sum()


def test_the_lesson_ends_with_the_pupils_own_variant():
    marks = [cell.metadata.get("lifelab", {}) for cell in core_path(BuiltLesson(7).cells)]
    assert [mark["exercise"] for mark in marks if "exercise" in mark][-1] == "own-variant"


def test_the_sabotaged_glider_is_gone_in_generation_4():
    grid = find_exercise("one-cell-kills").solution
    assert [step(grid, edges="dead", generations=n).any() for n in (3, 4)] == [True, False]
