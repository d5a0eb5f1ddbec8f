"""What lesson 2 and its exercises say is true."""

import random

import numpy as np
import pytest

from lifelab import check, picture, step
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture
def lesson():
    lesson = BuiltLesson(2)
    lesson.names.Board = lambda grid, **options: None
    lesson.names.random = random.Random(2)
    lesson.run("face = [", "def empty_grid", "def filled_grid")
    return lesson


def test_the_address_in_the_picture(lesson):
    printed = lesson.run("grid[1][3]")
    assert lesson.names.grid == picture(".....\n...#.\n##...")
    assert printed.splitlines()[-2:] == ["Zeile 1, Spalte 3: 1", "3 Zeilen, 5 Spalten"]


def test_a_change_under_the_second_name_shows_under_the_first(lesson):
    assert lesson.run("second = first") == "[0, 1, 0, 0, 0]\n"


def test_one_change_shows_three_times_in_the_trap_and_once_in_a_proper_grid(lesson):
    lesson.run("trap = ", "def empty_grid")
    assert (np.sum(lesson.names.trap), np.sum(lesson.names.grid)) == (3, 1)


def test_the_three_addresses():
    grid = [[0] * 6 for row in range(5)]
    grid[1][3] = grid[2][1] = grid[4][2] = 1
    assert check("three-addresses", grid).passed


def test_random_filling_gives_the_density(lesson):
    assert np.mean(lesson.names.filled_grid(60, 100, 0.3)) == pytest.approx(0.3, abs=0.02)


@pytest.mark.parametrize("density", [0.05, 0.9])
def test_thin_and_crowded_worlds_empty_quickly(lesson, density):
    grid = lesson.names.filled_grid(30, 50, density)
    assert step(grid, generations=3).sum() < np.sum(grid) / 4


def test_the_printed_face_is_the_grid(lesson):
    assert picture(lesson.run("def line_text")) == lesson.names.face


def test_the_worked_example_marks_frost(lesson):
    assert lesson.run("def weather_text") == "o**oo*o\n"


def test_only_symmetry_in_the_main_diagonal_hides_swapped_indices():
    corner = np.array(picture("####.\n#....\n#....\n#....\n....."))
    assert check("hidden-swap", corner).passed
    assert not check("hidden-swap", corner[::-1]).passed
