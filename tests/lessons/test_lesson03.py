"""What lesson 3 and its exercises say is true."""

import numpy as np
import pytest

from lifelab import check, count_neighbours, picture
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(3)
    lesson.run("def count_around")
    return lesson


def test_the_worked_example_refuses_both_ends(lesson):
    assert lesson.run("def in_list").split()[1::2] == ["False", "True", "True", "False"]


def test_counting_without_a_bounds_check(lesson):
    grid, count_around = lesson.names.grid, lesson.names.count_around
    counts = count_neighbours(grid, edges="dead")
    assert count_around(grid, 2, 2) == counts[2, 2] == 3
    assert (count_around(grid, 0, 0), counts[0, 0]) == (2, 0)
    with pytest.raises(IndexError):
        count_around(grid, 4, 4)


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
