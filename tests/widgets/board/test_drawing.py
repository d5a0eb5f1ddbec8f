"""Pointer, keys and what is painted."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Button, ToggleButton

from lifelab import Board, LifeError, pattern, random_grid, side_by_side
from tests.widgets.board.boards import (
    GLIDER,
    control,
    grid_of,
    live,
    pixels,
    point,
    press,
    stroke,
    text,
    widgets,
    written,
)


def test_a_new_board_is_empty_and_paused():
    board = Board()
    assert (board.grid.shape, board.grid.sum(), board.generation) == ((60, 100), 0, 0)
    assert board.running is False


def test_a_board_shares_no_memory_with_its_input_or_output():
    grid = np.array(grid_of(GLIDER), np.uint8)
    board = Board(grid)
    grid[:] = board.grid[:] = 1
    assert live(board.grid) == GLIDER


def test_a_pattern_is_centred_brings_its_rule_and_grows_the_board():
    assert live(Board(pattern("block"), rows=6, cols=8).grid) == {(2, 3), (2, 4), (3, 3), (3, 4)}
    seeds = Board(type(pattern("block"))([[1, 1]], "B2/S"), rows=6, cols=6)
    control(seeds, "Step").click()
    assert seeds.grid.sum() == 4
    gun = Board(pattern("gosper glider gun"), rows=20, cols=20)
    assert (gun.grid.shape, gun.grid.sum()) == ((20, 56), 36)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"rows": 0}, "rows"),
        ({"rows": 1025, "cols": 1024}, "1024"),
        ({"grid": np.zeros((1100, 1100))}, "1024"),
        ({"grid": [[0, 1], [1]]}, "1"),
        ({"grid": {(1, 2, 3)}}, r"\(1, 2, 3\)"),
        ({"grid": {(1, 2)}, "rule": "B0/S"}, "B0"),
        ({"step": [[0]]}, "step"),
        ({"colour": "red"}, "colour"),
        ({"edges": "klein"}, "klein"),
        ({"speed": 0}, "speed"),
        ({"view": "all"}, "view"),
        ({"rule": "B9"}, "B9"),
    ],
)
def test_bad_arguments_are_named(language, arguments, named):
    with pytest.raises(LifeError, match=named):
        Board(**arguments)


def test_assigning_a_grid_begins_anew_and_a_bad_one_changes_nothing():
    board = Board()
    press(board, "n")
    board.grid = grid_of(GLIDER)
    for bad in ([[2]], None, {(1, 1)}):
        with pytest.raises(LifeError):
            board.grid = bad
    assert (live(board.grid), board.generation, pixels(board).shape) == (GLIDER, 0, (400, 400, 3))


def test_a_fast_stroke_has_no_gaps_and_is_undone_at_once():
    board = Board(rows=8, cols=8)
    stroke(board, (7, 7))
    stroke(board, (1, 0), (1, 3), (1, 20))
    assert live(board.grid) == {(7, 7)} | {(1, col) for col in range(8)}
    control(board, "Undo").click()
    assert live(board.grid) == {(7, 7)}


def test_a_stroke_from_a_live_cell_erases_unless_the_board_runs():
    board = Board(grid_of(GLIDER))
    stroke(board, (2, 0), (2, 4))
    assert live(board.grid) == {(0, 1), (1, 2)}
    board.running = True
    stroke(board, (0, 1), (0, 2))
    assert live(board.grid) == {(0, 1), (0, 2), (1, 2)}
    control(board, "Eraser").value = True
    stroke(board, (0, 0), (0, 7))
    assert live(board.grid) == {(1, 2)}


def test_a_stamp_shows_where_it_lands_turns_and_stays_whole_at_the_edge():
    board = Board(rows=8, cols=8)
    control(board, "Glider").value = True
    point(board, "hover", 0, 0)
    assert live(pixels(board)[25::50, 25::50, 1]) == GLIDER
    stroke(board, (0, 0))
    assert live(board.grid) == GLIDER
    press(board, "c", "r", "f")
    stroke(board, (0, 0))
    assert live(board.grid) == {(col, row) for row, col in GLIDER}


def test_drawing_by_keyboard():
    board = Board(rows=8, cols=8)
    press(board, "left", "left", "enter", "up")
    press(board, "right", "right", shift=True)
    assert live(board.grid) == {(4, 3), (3, 3), (3, 4), (3, 5)}
    press(board, *["up"] * 9, "enter")
    assert (0, 5) in live(board.grid)


def test_a_held_key_repeats_a_step_but_not_the_pause():
    board = Board(grid_of(GLIDER))
    press(board, "n", "n", "n", "b", "space", "c", repeat=True)
    assert (board.generation, board.running, board.grid.sum()) == (2, False, 5)


def test_the_classic_board_has_squares_of_nine_pixels_on_black():
    image = pixels(Board(grid_of({(1, 2), (1, 3)}, 60, 100), running=True))
    expected = np.zeros((600, 1000, 3))
    expected[10:19, 20:29, 0] = expected[10:19, 30:39, 0] = 255
    assert np.array_equal(image, expected)


def test_a_lone_cell_fades_through_the_classic_reds():
    board, reds = Board(grid_of({(0, 0)}), fading=True), []
    for _ in range(17):
        press(board, "n")
        reds.append(pixels(board)[5, 5, 0])
    assert reds == [231, 210, 191, 174, 158, 143, 130, 118, 108, 98, 89, 81, 73, 67, 61, 55, 0]


def test_one_cell_in_the_largest_world_is_seen_and_can_be_zoomed_to():
    board = Board(rows=1024, cols=1024)
    stroke(board, (512, 512))
    (cell,) = live(board.grid)
    assert (pixels(board)[..., 0] > 100).sum() == 9
    press(board, *"+" * 10)
    stroke(board, (500, 500), (505, 490), shift=True)
    stroke(board, cell)
    assert board.grid.sum() == 0


def test_counts_respect_the_edges():
    torus, dead = (
        written(Board(grid_of(GLIDER), view="counts", edges=e)) for e in ("torus", "dead")
    )
    assert (torus[1, 1], torus[7, 1], dead[7, 1], len(dead)) == ("5", "1", "0", 64)
    assert written(Board(random_grid(), view="counts"))


def test_the_preview_marks_births_and_deaths_by_shape():
    marks = written(Board(grid_of(GLIDER), view="preview"))
    assert marks == {(1, 0): "+", (3, 1): "+", (0, 1): "×", (2, 0): "×"}


@pytest.mark.parametrize(
    ("cell", "de", "ru"),
    [
        ((0, 1), "1 lebenden Nachbarn. Sie stirbt an Einsamkeit", "1 живой сосед. Она умрёт от од"),
        ((1, 0), "3 lebende Nachbarn. Sie wird geboren", "3 живых соседа. Она оживёт"),
        ((1, 1), "5 lebende Nachbarn. Sie bleibt tot", "5 живых соседей. Она останется"),
        ((2, 2), "2 lebende Nachbarn. Sie überlebt", "2 живых соседа. Она выживет"),
    ],
)
def test_a_chosen_cell_is_explained_and_not_changed(language, cell, de, ru):
    board = Board(grid_of(GLIDER), view="preview")
    stroke(board, cell)
    assert {"de": de, "ru": ru}[language] in text(board, "lifelab-explanation")
    assert live(board.grid) == GLIDER


def test_boards_side_by_side_share_the_drawing_and_then_part():
    pair = side_by_side(grid_of(set()), {"<b>": "dead", "torus": "torus"})
    stroke(pair, (0, 2), (0, 4), lane=1)
    assert "the same" in text(pair, "lifelab-verdict")
    press(pair, "n")
    assert [world.population for world in pair._player.game.now.worlds] == [2, 3]
    assert "differ in 1 cell." in text(pair, "lifelab-verdict")
    assert "&lt;b&gt;" in pair.children[1].children[0].children[0].children[0].value


def test_fading_boards_are_compared_by_their_live_cells():
    pair = side_by_side([[1]], {"trail": "dead", "none": lambda _health: [[0]]}, fading=True)
    press(pair, "n")
    assert "The same cells are alive." in text(pair, "lifelab-verdict")


@pytest.mark.parametrize("steps", [None, {"a": "dead"}, {"a": "dead", "b": "sphere"}])
def test_side_by_side_refuses_what_it_cannot_run(language, steps):
    with pytest.raises(LifeError, match="torus"):
        side_by_side(None, steps)


@settings(max_examples=25)
@given(st.data())
def test_no_sequence_of_clicks_and_keys_breaks_a_board(data):
    makers = [
        lambda: Board(rows=1, cols=1, view="preview"),
        lambda: Board(random_grid(7, 400, seed=1), fading=True),
        lambda: Board(GLIDER),
        lambda: side_by_side(GLIDER, {"a": "dead", "b": lambda cells: cells}),
    ]
    board = data.draw(st.sampled_from(makers))()
    for panel in ("Patterns", "File", "Chart", "View"):
        control(board, panel).value = True
    buttons = [each for each in widgets(board) if isinstance(each, Button | ToggleButton)]
    keys = [*"nbcrf+-----", "undo", "enter", "left", "down"]
    spots = st.tuples(st.integers(-30, 420), st.integers(-30, 420)) | st.just((0, 0))
    for action in data.draw(st.lists(st.sampled_from(buttons + keys) | spots, min_size=15)):
        if isinstance(action, Button):
            action.click()
        elif isinstance(action, ToggleButton):
            action.value = not action.value
        elif isinstance(action, str):
            press(board, action)
        else:
            stroke(board, action, action[::-1])
        assert "Error" not in text(board, "lifelab-problems")
    board.close()
