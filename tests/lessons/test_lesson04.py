"""The claims of lesson 4, on the notebook's own code."""

import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import count_neighbours, picture, random_grid, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def names():
    lesson = BuiltLesson(4)
    lesson.run("GLIDER =", "# Bausteine", "def hasty_rain", "def hasty_step", "def next_generation")
    return lesson.names


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_the_synchronous_step_is_life_with_dead_edges(names, rows, cols, seed):
    grid = np.array(random_grid(rows, cols, seed=seed)).tolist()
    assert names.next_generation(grid) == step(grid, edges="dead").tolist()


def test_the_program_to_take_home_needs_only_python_and_prints_the_glider(names, language):
    program = BuiltLesson(4, language).source("def next_generation")
    assert "import" not in program
    command = [sys.executable, "-I", "-S", "-X", "utf8", "-"]
    printed = subprocess.check_output(command, input=program, encoding="utf-8")
    generations = [picture(text.split("\n", 1)[1]) for text in printed.strip().split("\n\n")]
    assert generations == [
        step(names.GLIDER, edges="dead", generations=n).tolist() for n in range(5)
    ]


def test_the_worksheet_gives_the_helpers_of_the_lesson():
    lesson = BuiltLesson(4)
    helpers = find_exercise("life-step").helpers
    assert helpers in lesson.source("def next_generation")
    assert helpers in re.sub("  #.*", "", lesson.source("# Bausteine"))


def test_only_the_copy_of_each_day_survives():
    first, second = BuiltLesson(4).run("week = ").splitlines()
    assert ("frei" in first, "frei" in second) == (True, False)


def test_the_hasty_functions_lose_the_drop_and_the_blinker(names):
    assert not np.any(names.hasty_rain([[0, 0], [1, 0], [0, 0], [0, 0]]))
    assert not np.any(names.hasty_step([[0, 1, 0], [0, 1, 0], [0, 1, 0]]))


def test_the_hasty_glider_is_wrong_at_1_and_a_block_at_2(names):
    first = names.hasty_step(np.array(names.GLIDER).tolist())
    assert first != names.next_generation(names.GLIDER)
    assert np.argwhere(names.hasty_step(first)).tolist() == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_the_hasty_blinker_exercise_has_the_hasty_result(names):
    exercise = find_exercise("hasty-blinker")
    assert np.array_equal(names.hasty_step(np.array(exercise.start).tolist()), exercise.solution)


def test_the_glider_has_moved_one_cell_down_and_right_at_generation_4(names):
    grid = names.GLIDER
    for _ in range(4):
        grid = names.next_generation(grid)
    assert np.array_equal(grid, np.roll(names.GLIDER, (1, 1), axis=(0, 1)))


def test_the_toad_keeps_two_tips_and_loses_four_crowded_cells():
    toad = np.array(find_exercise("toad-by-hand").start, dtype=bool)
    assert sorted(count_neighbours(toad)[toad]) == [2, 2, 4, 4, 4, 4]
    assert step(toad)[~toad].sum() == 4
    assert np.array_equal(step(toad, generations=2), toad)
