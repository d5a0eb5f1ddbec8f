"""The set-based step and HashLife of lesson 12, on the notebook's own code."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import pattern, step
from tests.lessons.built_lesson import BuiltLesson

DEFINITIONS = ("def cells_of", "def around", "def next_cells", "class Square", "def future")

worlds = st.sets(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), max_size=25)


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(12)
    lesson.run(*DEFINITIONS, "def jump")
    lesson.run("def grid_of", edit=("range(7, 31)", "[7]"))
    return lesson


def by_engine(cells, radius, generations):
    """The square of this radius around (0, 0), some generations later."""
    grid = np.zeros((2 * radius, 2 * radius), np.uint8)
    for row, col in cells:
        grid[radius + row, radius + col] = 1
    return step(grid, edges="dead", generations=generations)


@given(worlds)
def test_the_set_step_is_life(lesson, cells):
    expected = {(row - 5, col - 5) for row, col in np.argwhere(by_engine(cells, 5, 1))}
    assert lesson.names.next_cells(cells) == expected


@settings(max_examples=20)
@given(worlds, st.integers(4, 6))
def test_hashlife_is_life_cell_for_cell(lesson, cells, power):
    world = lesson.names.jump(cells, power)
    half = 2**power
    expected = by_engine(cells, 2 * half, 2**power)
    assert np.array_equal(lesson.names.grid_of(world), expected[half:-half, half:-half])
    assert world.population == expected.sum()


def test_a_jump_that_would_lose_cells_is_refused(lesson):
    with pytest.raises(ValueError, match="power"):
        lesson.names.jump(lesson.names.GUN, 6)


def test_the_gun_has_174804_cells_in_generation_two_to_the_twenty(language):
    printed = BuiltLesson(12, language).run(*DEFINITIONS, "def jump")
    assert printed.splitlines()[-2].endswith(": 174804")


@pytest.mark.parametrize("power", [30, 100])
def test_the_longer_jumps_add_a_glider_every_30_generations(lesson, power):
    gliders, phase = divmod(2**power - 60, 30)
    young_gun = by_engine(lesson.names.GUN, 64, 60 + phase).sum()
    assert lesson.names.jump(lesson.names.GUN, power).population == int(young_gun) + 5 * gliders


def test_the_first_board_holds_the_r_pentomino(lesson):
    cells = lesson.names.cells_of(pattern("r-pentomino").cells)
    assert str(sorted(cells))[1:-1] in lesson.source("Board({")


def test_the_pictured_mail(lesson):
    lesson.run("mail.update")
    rows = [[lesson.names.mail[row, col] for col in range(-1, 3)] for row in (-1, 0, 1)]
    assert rows == [[1, 2, 2, 1], [1, 1, 1, 1], [1, 2, 2, 1]]


def test_the_cache_saves_fibonacci_calls(lesson):
    assert lesson.run("def fibonacci").endswith(": 26\n")
    assert lesson.run("def fibonacci", edit=("@cache", "")).endswith(": 242785\n")


def test_a_million_million_cells_take_under_a_hundred_squares():
    lesson = BuiltLesson(12)
    lesson.run("def cells_of")
    cells, alive, squares = map(int, re.findall(r"\d+", lesson.run("class Square")))
    assert (cells > 10**12, alive, squares < 100) == (True, 36, True)


def test_the_race_agrees_and_the_acorn_takes_over_20_times_the_squares(lesson):
    printed = lesson.run("def race")
    assert re.findall(r"Population (\d+)", printed) == ["221", "221", "468", "468"]
    gun, acorn = map(int, re.findall(r"Quadrate: (\d+)", printed))
    assert 20 < acorn / gun < 30


def test_the_postcard_shows_what_is_left_around_the_start(lesson):
    printed = lesson.run("def grid_of")
    assert str(2**30) in printed
    # The default initials have settled long before, into ash of period 2 and gliders.
    settled = by_engine(lesson.names.cells_of(lesson.names.initials), 320, 1024)
    assert np.array_equal(lesson.names.grid_of(lesson.names.middle), settled[256:384, 256:384])
    assert lesson.names.world.population == settled.sum()
