"""The claims of lesson 5, on the notebook's own code."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import picture, random_grid, step
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(5)
    lesson.run("GLIDER = ", "def doughnut_step")
    return lesson


@given(st.integers(3, 9), st.integers(3, 9), st.integers(0, 999))
def test_the_doughnut_step_is_life_on_a_torus(lesson, rows, cols, seed):
    grid = np.array(random_grid(rows, cols, seed=seed)).tolist()
    assert lesson.names.doughnut_step(grid) == step(grid).tolist()


@pytest.mark.parametrize(
    ("generation", "corner"),
    [
        (20, ".... ..#. ...# .###"),
        (21, ".... .... .#.# ..##"),
        (22, ".... .... ...# ..##"),
        (23, ".... .... ..## ..##"),
    ],
)
def test_the_glider_breaks_on_the_corner_as_pictured(lesson, generation, corner):
    grid = step(lesson.names.GLIDER, edges="dead", generations=generation)
    assert np.array_equal(grid, np.pad(picture(corner.replace(" ", "\n")), (4, 0)))
    assert np.array_equal(grid, step(lesson.names.GLIDER, generations=generation)) == (
        generation == 20
    )


def test_the_glider_is_home_every_32_generations(lesson):
    assert re.findall(r"\d+", lesson.run("if grid == GLIDER")) == ["32", "64", "96"]


def test_only_the_ring_sees_the_neighbour_beyond_the_edge(lesson):
    assert lesson.run("def count_in_ring").split() == ["1", "2"]


@pytest.mark.parametrize("seed", range(5))
def test_differences_creep_in_from_the_edge_one_cell_a_generation_at_most(seed):
    grid = random_grid(24, 32, seed=seed)
    for n in range(1, 12):
        differs = step(grid, generations=n) != step(grid, edges="dead", generations=n)
        assert differs.any()
        assert not differs[n:-n, n:-n].any()
