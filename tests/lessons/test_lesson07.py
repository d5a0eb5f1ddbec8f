"""Lesson 7: each marked line, changed as the text says, gives the variant that it promises."""

import re

import numpy as np
import pytest

from lifelab import random_grid, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson

GLIDER = [(10, 11), (11, 12), (12, 10), (12, 11), (12, 12)]
VARIANTS = {
    "def health_rule": ("health = health / 1.1", "health = 0"),
    "random_grid(60, 100)": ("cells = []", f"cells = {GLIDER}"),
    "random_grid(density=density)": ("density = 0.5", "density = 0.15"),
    "def cell_colour": ("(int(255 * h), 0, 0)", "(0, int(255 * h), int(140 * h))"),
    "fading=True, speed=speed": ("speed = 15", "speed = 4"),
}


def board_from(marker, edit=("", "")):
    """The arguments that a cell gives to Board."""
    lesson, given = BuiltLesson(7), {}
    lesson.names.Board = lambda grid, **options: given.update(options, grid=np.array(grid))
    lesson.run("def apply_everywhere")
    lesson.run(marker, edit=edit)
    return given


@pytest.fixture(params=["alone", "in the whole program"])
def variant(request):
    """The board of the nth variant, before and after the change."""

    def boards(number):
        marker, edit = list(VARIANTS.items())[number - 1]
        marker = marker if request.param == "alone" else "def my_step"
        return board_from(marker), board_from(marker, edit)

    return boards


def test_instant_death(variant):
    lone = np.pad([[1000]], 1).tolist()
    assert [int(board["step"](lone)[1][1]) for board in variant(1)] == [909, 0]


def test_glider_on_an_empty_board_flies_down_and_right(variant):
    original, glider = (board["grid"] for board in variant(2))
    assert original.sum() > 100
    assert list(map(tuple, np.argwhere(glider))) == GLIDER
    assert np.array_equal(step(glider, generations=4), np.roll(glider, (1, 1), axis=(0, 1)))


def test_sparse_seeding(variant):
    assert [board["grid"].mean() for board in variant(3)] == pytest.approx([0.5, 0.15], abs=0.1)


def test_green_life(variant):
    assert [board["colour"](1000) for board in variant(4)] == [(255, 0, 0), (0, 255, 140)]


def test_slow_motion(variant):
    assert [board["speed"] for board in variant(5)] == [15, 4]


@pytest.mark.parametrize("language", ["de", "ru"])
def test_each_marked_line_keeps_its_original_in_the_comment(language):
    lesson = BuiltLesson(7, language)
    code = "\n".join(lesson.source(marker) for marker in [*VARIANTS, "def my_step"])
    marked = re.findall(r"^ *(?:return )?(.*)  # ← \w+: (.*)$", code, flags=re.MULTILINE)
    assert sorted(marked) == sorted(2 * [(old, old) for old, _new in VARIANTS.values()])


@pytest.mark.parametrize("seed", range(5))
def test_a_thin_sowing_lives_on_and_the_extremes_do_not(seed):
    left = {
        density: step(random_grid(density=density, seed=seed), generations=50).sum()
        for density in (0.02, 0.15, 0.9)
    }
    assert left[0.15] > 200
    assert left[0.02] < 60
    assert left[0.9] < 60


def test_the_sabotaged_glider_is_gone_in_generation_4():
    grid = find_exercise("one-cell-kills").solution
    assert [step(grid, edges="dead", generations=n).any() for n in (3, 4)] == [True, False]
