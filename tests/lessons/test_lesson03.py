"""What lesson 3 and its exercises say is true."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import check, count_neighbours, picture, random_grid
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(3)
    lesson.run("def count_around", "def live_neighbours")
    return lesson


def test_the_double_loop_prints_nine_addresses_with_the_cell_in_the_middle(lesson):
    lines = lesson.run("print(row + dr, col + dc)").splitlines()
    assert (len(lines), lines[4]) == (9, "4 7")


def test_counting_without_a_bounds_check(lesson):
    grid, count_around = lesson.names.grid, lesson.names.count_around
    assert count_around(grid, 2, 2) == lesson.names.counts[2][2] == 3
    assert (count_around(grid, 0, 0), lesson.names.counts[0][0]) == (2, 0)
    with pytest.raises(IndexError):
        count_around(grid, 4, 4)


def test_corners_have_three_neighbours_and_edges_five():
    counts = count_neighbours(np.ones((3, 3), int), edges="dead")
    assert counts[0].tolist() == [3, 5, 3]


@given(rows=st.integers(1, 5), cols=st.integers(1, 5), seed=st.integers(0, 999))
def test_the_lessons_count_equals_the_engines(lesson, rows, cols, seed):
    grid = random_grid(rows, cols, seed=seed)
    for (row, col), count in np.ndenumerate(count_neighbours(grid, edges="dead")):
        assert lesson.names.live_neighbours(grid.tolist(), row, col) == count


def test_with_four_neighbours_the_glider_is_extinct_after_three_steps():
    grid = np.pad(picture(".#.\n..#\n###"), 3)
    populations = []
    for _ in range(3):
        counts = count_neighbours(grid, neighbourhood="von-neumann")
        grid = (counts == 3) | ((grid == 1) & (counts == 2))
        populations.append(grid.sum())
    assert populations.index(0) == 2


def test_the_broken_program_finds_one_neighbour():
    names = {}
    exec(find_exercise("mend-neighbour-places").starter, names)
    assert names["neighbour_places"](4, 7) == [(3, 6)]


def test_minesweeper_takes_exactly_the_drawings_with_the_given_counts():
    grid = np.array(picture("###..\n#.#..\n##...\n#.#..\n....#"))
    assert check("minesweeper", grid).passed
    for cell in np.ndindex(grid.shape):
        changed = grid.copy()
        changed[cell] ^= 1
        assert not check("minesweeper", changed).passed
