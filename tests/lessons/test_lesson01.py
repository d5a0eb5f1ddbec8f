"""What lesson 1 and its exercises say is true."""

from itertools import product

import numpy as np
import pytest

from lifelab import check, count_neighbours, pattern, picture, random_grid, step
from tests.lessons.built_lesson import BuiltLesson


def on_a_board(rows):
    """An 8×8 board with these rows, given as in "##/##", near its middle."""
    cells = np.array(picture(rows.replace("/", "\n")))
    return np.pad(cells, [(2, 6 - side) for side in cells.shape])


def test_the_opening_pattern_has_five_cells_and_is_far_from_done_after_a_minute():
    start = np.pad(pattern("r-pentomino").cells, [(28, 29), (48, 49)])
    assert start.sum() == 5
    assert step(start, generations=15 * 60).sum() > 50


@pytest.mark.parametrize(
    ("rows", "neighbours", "lives"),
    [("#../..#/.#.", 3, 1), ("#../.#./..#", 2, 1), (".../.#./#..", 1, 0), ("#.#/.##/.#.", 4, 0)],
)
def test_the_picture_of_each_rule(rows, neighbours, lives):
    board = on_a_board(rows)
    assert (count_neighbours(board)[3, 3], step(board)[3, 3]) == (neighbours, lives)


def test_the_worked_example_becomes_a_block():
    board = on_a_board("##/#.")
    counts = count_neighbours(board)[1:5, 1:5].tolist()
    assert counts == [[1, 2, 2, 1], [2, 2, 2, 1], [2, 2, 3, 1], [1, 1, 1, 0]]
    block = step(board)
    assert np.array_equal(block, on_a_board("##/##"))
    assert np.array_equal(step(block), block)
    assert set(count_neighbours(block)[block == 1]) == {3}


def test_four_in_a_row_become_a_rectangle_and_then_a_beehive():
    row = on_a_board("..../####")
    assert np.array_equal(step(row), on_a_board(".##/.##/.##"))
    beehive = step(row, generations=2)
    assert np.array_equal(beehive, on_a_board(".##./#..#/.##."))
    counts = count_neighbours(beehive)
    assert set(counts[beehive == 1]) == {2}
    assert sorted(counts[beehive == 0])[-3:] == [2, 5, 5]


def test_the_glider_moves_one_down_and_one_right_in_four_steps():
    glider = on_a_board(".#./..#/###")
    assert np.array_equal(step(glider, generations=4), np.roll(glider, (1, 1), axis=(0, 1)))


@pytest.mark.parametrize(
    ("rows", "passes"),
    [
        (".##./#..#/.##.", True),
        ("##./#.#/.##", True),
        ("##.#/#.##", True),
        (".#../#.#./.#.#/..#.", True),
        ("##../#..#/..##", True),
        ("##/##", False),
        ("###/###", False),
        ("##./#.#/.#.", False),
    ],
)
def test_every_still_life_of_six_cells_passes(rows, passes):
    assert check("still-life-six", on_a_board(rows)).passed == passes


@pytest.mark.parametrize(
    ("rows", "passes"),
    [
        ("#/#/#", True),
        (".###/###.", True),
        ("##../##../..##/..##", True),
        ("##/##", False),
        ("##", False),
        (".#./..#/###", False),
    ],
)
def test_any_oscillator_of_period_two_passes(rows, passes):
    assert check("period-two", on_a_board(rows)).passed == passes


def test_no_values_make_all_three_questions_true():
    lesson = BuiltLesson(1)
    for alive, neighbours in product((True, False), range(9)):
        edit = ("alive = True\nneighbours = 5", f"alive = {alive}\nneighbours = {neighbours}")
        assert "False" in lesson.run("print(not alive)", edit=edit)


def test_what_the_example_functions_print():
    assert BuiltLesson(1).run("def is_crowded", "def may_ride").split() == ["True", "False"] * 2


def test_in_the_maze_what_has_grown_mostly_stays():
    maze = step(random_grid(seed=1), rule="B3/S12345", generations=30)
    assert (maze & step(maze, rule="B3/S12345", generations=30)).sum() > 0.95 * maze.sum() > 2000
