"""Lesson 11's race runs the right functions, and its pictures are true."""

from itertools import combinations

import numpy as np
import pytest

from lifelab import Board, picture, random_grid, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson
from tests.widgets.board.boards import press


def at_the_start(arrays):
    """The lesson after the pupil has run the "starter" or the "solution" of the array step."""
    lesson = BuiltLesson(11)
    exec(getattr(find_exercise("array-step"), arrays), vars(lesson.names))
    lesson.run("def loops(")
    return lesson


@pytest.mark.parametrize("arrays", ["starter", "solution"])
def test_the_pupils_own_function_races_once_it_is_right(arrays):
    names = at_the_start(arrays).names
    assert names.arrays is (names.array_step if arrays == "solution" else step)
    grid = random_grid(9, 14, seed=1).tolist()
    assert np.array_equal(names.loops(grid), step(grid))
    assert np.array_equal(names.arrays(np.array(grid)), step(grid))


def test_the_race_can_be_plotted_on_a_log_axis_and_the_carpet_is_woven_by_the_pupil():
    lesson = at_the_start("solution")
    lesson.run("def milliseconds(")
    table = lesson.run("factor =", edit=("log=False", "log=True"))
    assert "Schleifen, meine Arrays" in table
    assert len(table.splitlines()) == 1 + len(lesson.names.sides)
    lesson.run("cells[100, 50:250]")
    cells = lesson.names.cells
    assert np.flatnonzero(cells[100]).tolist() == list(range(50, 250))
    board = Board(cells, step=lesson.names.arrays)
    press(board, "n")
    assert np.array_equal(board.grid, step(cells))


def test_the_pictures_of_rolling():
    cells = picture(".#...\n..#..\n###..\n.....")
    assert np.roll(cells, 1, axis=0).tolist() == picture(".....\n.#...\n..#..\n###..")
    assert np.roll(cells, 1, axis=1).tolist() == picture("..#..\n...#.\n.###.\n.....")
    puzzle = find_exercise("roll-right")
    assert np.array_equal(np.roll(puzzle.start, 1, axis=1), puzzle.solution)


def test_every_tile_of_four_cells_makes_a_still_wallpaper():
    for chosen in combinations(range(9), 4):
        wallpaper = np.tile(np.isin(np.arange(9), chosen).reshape(3, 3), (2, 2))
        assert np.array_equal(step(wallpaper), wallpaper)
