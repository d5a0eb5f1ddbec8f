"""The pupil's own functions on a board."""

from functools import partial

import numpy as np
import pytest

from lifelab import Board, count_neighbours, random_grid, side_by_side, step
from tests.widgets.board.boards import GLIDER, grid_of, live, pixels, press, text


def test_the_function_gets_lists_and_may_spoil_them():
    def invert(grid):
        assert type(grid) is list
        assert type(grid[0][0]) is int
        grid[0][0] = not grid[0][0]
        return grid

    board = Board(rows=2, cols=3, step=invert)
    press(board, "n")
    assert live(board.grid) == {(0, 0)}
    press(board, "b")
    assert live(board.grid) == set()


def test_an_array_that_the_function_reuses_does_not_rewrite_the_past():
    shared = np.zeros((1, 2), np.uint8)

    def flip(_grid):
        shared[0, 0] ^= 1
        return shared

    board = Board(rows=1, cols=2, step=flip)
    press(board, "n", "n", "b")
    assert board.grid.tolist() == [[1, 0]]


def test_an_error_pauses_and_shows_the_pupils_line_as_text(language):
    def too_far(grid):
        print("<img>", len(grid))
        return grid[99]

    board = Board(grid_of(GLIDER), step=too_far, running=True)
    board._player.act(board._player.game.advance)
    assert "return grid[99]" in text(board, "lifelab-problems")
    assert "&lt;img&gt; 8" in board.children[4].value
    assert (board.running, board.generation, live(board.grid)) == (False, 0, GLIDER)


@pytest.mark.parametrize(
    ("result", "named"), [(None, "return"), ([[0]], "1 × 1"), ([[7] * 8] * 8, "7"), (5, "5")]
)
def test_a_wrong_result_is_explained(language, result, named):
    board = Board(grid_of(GLIDER), step=lambda _grid: result)
    press(board, "n")
    assert named in text(board, "lifelab-problems")
    assert live(board.grid) == GLIDER
    press(board, "c")
    assert text(board, "lifelab-problems") == ""


def test_an_endless_loop_is_cut_off():
    def endless(_grid):
        while True:
            pass

    board = Board(rows=3, cols=3, step=endless)
    press(board, "n")
    assert "never ends" in text(board, "lifelab-problems")


def test_a_failure_names_its_board_and_holds_both():
    pair = side_by_side(grid_of(GLIDER), {"right": "dead", "mine": lambda _grid: None})
    press(pair, "n")
    assert "mine: " in text(pair, "lifelab-problems")
    assert (pair.generation, live(pair.grid)) == (0, GLIDER)


def test_with_fading_the_function_works_on_health():
    board = Board([[1, 0]], fading=True, step=lambda health: np.array(health) / 2)
    press(board, "n")
    assert pixels(board)[5, 5].tolist() == [127, 0, 0]


def test_on_the_plane_the_function_works_on_sets():
    board = Board(GLIDER, step=lambda cells: {(row - 1000, col) for row, col in cells})
    press(board, "n")
    assert board.grid == {(row - 1000, col) for row, col in GLIDER}
    assert (pixels(board) == (255, 0, 0)).all(axis=2).sum() == 5 * 15**2


def test_the_colour_function_paints_every_health():
    board = Board([[1000, 500, 0]], fading=True, colour=lambda health: (9, health // 4, 7.5))
    assert pixels(board)[5, 5::56].tolist() == [[9, 250, 7], [9, 125, 7], [9, 0, 7]]


def test_many_healths_are_painted_in_few_colours():
    health = np.linspace(0, 1000, 6000).reshape(60, 100)
    reds = pixels(Board(health, fading=True))[::10, ::10, 0]
    assert len(np.unique(reds)) <= 64
    assert np.abs(reds - health * 0.255).max() < 4
    assert (reds[0, 0], reds[-1, -1]) == (0, 255)


@pytest.mark.parametrize("colour", [lambda h: (h, 0, 0), lambda h: "red", lambda h: 1 / 0])
def test_a_bad_colour_is_explained_and_the_game_goes_on_in_red(language, colour):
    start = random_grid(8, 8, seed=1)
    board = Board(start, colour=colour)
    press(board, "n")
    problem = text(board, "lifelab-problems")
    assert "255" in problem or "ZeroDivisionError" in problem
    assert live(pixels(board)[25::50, 25::50, 0] == 255) == live(step(start))


def neighbours_of(cells):
    shifts = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
    return sum(np.roll(cells, shift, (0, 1)) for shift in shifts)


def alive(cells):
    return cells == 1


def by_comparing(cells):
    counts = neighbours_of(cells)
    return ((counts == 3) | (alive(cells) & (counts == 2))).astype(int)


def by_a_copy(cells):
    old, counts = cells.copy(), count_neighbours(cells)
    return np.where(old != 0, (counts == 2) | (counts == 3), counts == 3).tolist()


def by_masks(cells):
    counts = neighbours_of(cells)
    cells[counts == 3] = 1
    cells[(counts < 2) | (counts > 3)] = 0
    return cells


def by_lists(grid):
    counts, new = count_neighbours(grid), [row[:] for row in grid]
    for row, col in np.ndindex(counts.shape):
        new[row][col] = counts[row][col] == 3 or grid[row][col] + counts[row][col] == 3
    assert isinstance(grid, list) and grid == grid[:] != new
    return np.array(new)


@pytest.mark.parametrize(
    "function", [by_comparing, by_a_copy, by_masks, by_lists, partial(by_comparing)]
)
@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist])
def test_a_function_gets_what_it_was_written_for(function, form):
    start = random_grid(12, 16, seed=1)
    board = Board(form(start), step=function)
    press(board, "n", "n", "n")
    assert np.array_equal(board.grid, step(start, generations=3))


@pytest.mark.parametrize("invert", [lambda cells: 1 - cells, lambda cells: cells == 0])
def test_a_function_for_arrays_need_not_name_numpy(invert):
    board = Board([[1, 0]], step=invert)
    press(board, "n")
    assert board.grid.tolist() == [[0, 1]]


def test_a_function_for_lists_is_called_once_a_generation():
    calls = []

    def counted(grid):
        calls.append(type(grid))
        return step(grid)

    press(Board(random_grid(5, 5), step=counted), "n", "n")
    assert calls == [list, list]


def test_the_error_of_a_function_for_arrays_is_its_own():
    def misspelt(cells):
        rows, _cols = cells.shape
        return cells[rows]

    board = Board(grid_of(GLIDER), step=misspelt)
    press(board, "n")
    assert "return cells[rows]" in text(board, "lifelab-problems")
