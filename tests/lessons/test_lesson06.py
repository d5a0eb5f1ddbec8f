"""The claims of lesson 6, on the notebook's own code."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import count_neighbours, fade_step, random_grid, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def names():
    lesson = BuiltLesson(6)
    lesson.run("ALIVE = ", "def dimmed", "def health_rule", "def fire_colour")
    exec(find_exercise("thaw-trail").solution, vars(lesson.names))
    lesson.run("def thawed_step")
    return lesson.names


def after(fading_step, cells, generations):
    grid = (1000 * np.array(cells, dtype=int)).tolist()
    for _ in range(generations):
        grid = fading_step(grid)
    return np.array(grid)


@given(st.integers(3, 8), st.integers(3, 8), st.integers(0, 999))
def test_both_steps_match_the_engine_and_leave_the_living_to_plain_life(names, rows, cols, seed):
    cells = random_grid(rows, cols, seed=seed)
    for fading_step, steady in [(names.fading_step, False), (names.thawed_step, True)]:
        before, health = after(fading_step, cells, 3), after(fading_step, cells, 4)
        assert np.allclose(health, fade_step(before, steady=steady))
        assert np.array_equal(health == 1000, step(cells, generations=4))


def test_a_lone_cell_glows_with_217_6_at_step_16_and_is_out_at_17(names):
    trail = [after(names.fading_step, np.pad([[1]], 1), n)[1, 1] for n in range(1, 18)]
    assert [round(trail[n], 1) for n in (0, 1, 15, 16)] == [909.1, 826.4, 217.6, 0]
    reds = [231, 210, 191, 174, 158, 143, 130, 118, 108, 98, 89, 81, 73, 67, 61, 55, 0]
    assert [names.ember_colour(health) for health in trail] == [(red, 0, 0) for red in reds]
    assert names.ember_colour(500) == (127, 0, 0)


def test_without_a_limit_148_is_left_after_20_steps():
    assert "20 | 148 | " in BuiltLesson(6).run("ALIVE = ").splitlines()[-1]


@pytest.mark.parametrize("generation", [50, 100])
def test_the_suspect_leaves_a_tub_and_four_frozen_cells_that_the_mend_thaws(names, generation):
    frozen = after(names.fading_step, names.SUSPECT, generation)
    alive = frozen == 1000
    assert count_neighbours(alive)[alive].tolist() == [2] * 4
    assert count_neighbours(alive)[(frozen > 0) & ~alive].tolist() == [2] * 4
    assert np.array_equal(after(names.thawed_step, names.SUSPECT, generation), 1000 * alive)


def test_fire_goes_from_white_to_dark_red_and_loses_blue_first(names):
    assert names.fire_colour(1000) == (255, 255, 255)
    assert names.fire_colour(218) == (55, 2, 0)
    red, green, blue = names.fire_colour(909)
    assert red > green > 2 * blue


def test_the_cell_in_the_drawing_exercise_really_freezes(names):
    health = after(names.fading_step, find_exercise("freeze-a-cell").solution, 40)
    assert 0 < health[4, 4] < 1000


def test_the_worksheet_gives_the_helper_of_the_lesson():
    assert find_exercise("thaw-trail").helpers in BuiltLesson(6).source("def dimmed")
