"""What lesson 3 and its exercises say is true."""

import numpy as np
import pytest

from lifelab import check, count_neighbours, picture
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(3)
    lesson.run("def draw_ring")
    return lesson


def test_the_worked_example_refuses_both_ends(lesson):
    assert lesson.run("def in_list").split()[1::2] == ["False", "True", "True", "False"]


def test_a_ring_without_a_bounds_check(lesson):
    def ring(row, col):
        return lesson.names.draw_ring([[0] * 5 for _ in range(5)], row, col)

    assert ring(2, 2) == picture(".....\n.###.\n.#.#.\n.###.\n.....")
    assert ring(0, 0) == picture(".#..#\n##..#\n.....\n.....\n##..#")
    with pytest.raises(IndexError):
        ring(4, 4)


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


def test_minesweepers_clues_are_the_counts_of_its_solution():
    exercise = find_exercise("minesweeper")
    clues = np.array([list(row) for row in exercise.clues])
    counts = count_neighbours(exercise.solution, edges="dead")
    assert clues[clues != "."].astype(int).tolist() == counts[clues != "."].tolist() == [7, 2, 4, 2]
