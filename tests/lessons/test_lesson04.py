"""The claims of lesson 4, on the notebook's own code."""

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
    lesson.run("GLIDER =", "def new_cell", "def hasty_step", "def all_counts", "def synchronous")
    return lesson.names


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 999))
def test_the_synchronous_step_is_life_with_dead_edges(names, rows, cols, seed):
    grid = np.array(random_grid(rows, cols, seed=seed)).tolist()
    assert names.synchronous_step(grid) == step(grid, edges="dead").tolist()


def test_three_of_eighteen_cases_live(names):
    assert sum(names.new_cell(alive, n) for alive in (0, 1) for n in range(9)) == 3


def test_the_hasty_step_loses_the_blinker_with_the_counts_in_the_pictures(names, monkeypatch):
    count, seen = names.live_neighbours, {}
    monkeypatch.setattr(
        names, "live_neighbours", lambda grid, *cell: seen.setdefault(cell, count(grid, *cell))
    )
    blinker = picture(".....\n..#..\n..#..\n..#..\n.....")
    right = count_neighbours(blinker, edges="dead")
    assert not np.any(names.hasty_step(blinker))
    framed = [(1, 2), (2, 1), (2, 2), (3, 2)]
    assert [(seen[cell], right[cell]) for cell in framed] == [(1, 1), (2, 3), (1, 2), (0, 1)]


def test_the_hasty_glider_is_wrong_at_1_and_a_block_at_2(names):
    first = names.hasty_step(np.array(names.GLIDER).tolist())
    assert first != names.synchronous_step(names.GLIDER)
    assert np.argwhere(names.hasty_step(first)).tolist() == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_the_hasty_blinker_exercise_has_the_hasty_result(names):
    exercise = find_exercise("hasty-blinker")
    assert np.array_equal(names.hasty_step(np.array(exercise.start).tolist()), exercise.solution)


def test_the_glider_has_moved_one_cell_down_and_right_at_generation_4(names):
    grid = names.GLIDER
    for _ in range(4):
        grid = names.synchronous_step(grid)
    assert np.array_equal(grid, np.roll(names.GLIDER, (1, 1), axis=(0, 1)))


def test_the_toad_keeps_two_tips_and_loses_four_crowded_cells():
    toad = np.array(find_exercise("toad-by-hand").start, dtype=bool)
    assert sorted(count_neighbours(toad)[toad]) == [2, 2, 4, 4, 4, 4]
    assert step(toad)[~toad].sum() == 4
    assert np.array_equal(step(toad, generations=2), toad)
