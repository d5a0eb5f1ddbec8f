"""The playground's variants and the folded panels."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from lifelab import Board, fade_step, parse_pattern, pattern, playground, random_grid, step
from lifelab.widgets.board.panels.files import FileAccess
from lifelab.widgets.board.panels.gallery import Gallery
from lifelab.widgets.board.panels.rules import PRESETS
from tests.widgets.board.boards import (
    GLIDER,
    control,
    grid_of,
    live,
    opened,
    pixels,
    press,
    stroke,
    text,
    widgets,
)

NAMES = ["Instant death", "Glider on an empty board", "Sparse seeding", "Green life", "Slow motion"]
CLASSIC_GLIDER = {(row, col) for col, row in [(11, 10), (12, 11), (10, 12), (11, 12), (12, 12)]}


def colours(board):
    return set(map(tuple, pixels(board)[::10, ::10].reshape(-1, 3).tolist()))


def test_the_playground_starts_half_full_and_running():
    board = playground()
    assert board.running
    assert 0.45 < board.grid.mean() < 0.55
    assert not any(control(board, name).value for name in NAMES)


def test_instant_death_wipes_the_trails():
    board = playground()
    press(board, "n", "n")
    before = board.grid
    assert len(colours(board)) > 2
    control(board, "Instant death").value = True
    assert colours(board) == {(0, 0, 0), (255, 0, 0)}
    assert np.array_equal(board.grid, before)


@pytest.mark.parametrize("order", list(permutations(NAMES))[::29])
def test_variants_combine_in_any_order_and_reset(order):
    board = playground()
    for name in order:
        control(board, name).value = True
    assert all(control(board, name).value for name in NAMES)
    assert live(board.grid) == CLASSIC_GLIDER
    assert colours(board) == {(0, 0, 0), (0, 255, 140)}
    assert (control(board, "Speed").value, control(board, "Density").value) == (4, 0.15)
    control(board, "Reset all").click()
    assert not any(control(board, name).value for name in NAMES)
    assert 0.45 < board.grid.mean() < 0.55


def test_settings_and_variants_mirror_each_other():
    board = playground()
    control(board, "Glider on an empty board").value = True
    control(board, "Density").value = 0.15
    assert 0.1 < board.grid.mean() < 0.2
    assert [control(board, name).value for name in NAMES] == [False, False, True, False, False]
    control(board, "Instant death").value = True
    control(board, "Fading").value = 2
    press(board, "n")
    assert not control(board, "Instant death").value
    assert (127, 0, 0) in colours(board)


def test_each_variant_shows_a_line_of_lesson_07():
    lesson = (Path(__file__).parents[3] / "notebooks/src/07-try-it.md").read_text(encoding="utf-8")
    assert [each.code for each in playground()._variants.all() if each.code not in lesson] == []


def test_the_gallery_stamps_what_was_chosen(language):
    board = Board(rows=20, cols=20)
    gallery = opened(board, "Patterns", Gallery)
    names = [name for name, _svg in gallery.items]
    assert len(names) >= 30
    gallery._handle_custom_msg({"index": names.index(pattern("pulsar").name)}, [])
    stroke(board, (10, 10))
    assert np.array_equal(board.grid[4:17, 4:17], pattern("pulsar").cells)


def test_a_stamp_that_is_too_large_is_refused_but_can_grow_the_board():
    board = Board(grid_of(GLIDER))
    gallery = opened(board, "Patterns", Gallery)
    names = [name for name, _svg in gallery.items]
    gallery._handle_custom_msg({"index": names.index(pattern("pulsar").name)}, [])
    stroke(board, (4, 4))
    assert "larger than the board" in text(board, "lifelab-problems")
    control(board, "Alone on the board").click()
    assert board.grid.sum() == 48
    control(board, "Undo").click()
    assert board.grid.tolist() == grid_of(GLIDER)


def test_a_pasted_pattern_brings_its_rule_and_comes_back_as_rle():
    board = opened(Board(), "File")
    source = "#N <b>\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!"
    control(board, "Pattern as text").value = source
    control(board, "Put on the board").click()
    assert not any(
        "<b>" in str(getattr(each, "value", ""))
        for each in widgets(board.children[-1])
        if "lifelab-note" in each._dom_classes
    )
    control(board, "Drawing as RLE").click()
    assert parse_pattern(control(board, "Pattern as text").value) == parse_pattern(source)


@pytest.mark.parametrize(
    "content",
    [
        [],
        [b"\x00\xff\x13"],
        [b"x = 2000, y = 2000, rule = B3/S23:T2000,2000\no1999$1999bo!"],
        [b"x = 1, y = 1, rule = Wire\no!"],
    ],
)
def test_a_bad_upload_is_explained_and_costs_no_drawing(language, content):
    board = Board(grid_of(GLIDER))
    opened(board, "File", FileAccess)._handle_custom_msg({}, content)
    assert "Error" not in text(board, "lifelab-problems") != ""
    assert board.grid.tolist() == grid_of(GLIDER)


@pytest.mark.parametrize("rule", PRESETS)
def test_a_preset_rules_the_board(rule):
    start = random_grid(12, 12, seed=3)
    board = opened(Board(start), "Rule")
    control(board, "Known rules").value = rule
    press(board, "n")
    assert control(board, "Rule").value == rule
    assert np.array_equal(board.grid, step(start, rule=rule))


def test_the_rule_editor_switches_counts_and_refuses_nonsense():
    board = opened(Board(), "Rule")
    control(board, "3").value = False
    assert (control(board, "Rule").value, control(board, "Known rules").value) == ("B3/S2", "")
    control(board, "Rule").value = "B9"
    assert "B9" in text(board, "lifelab-problems")
    assert control(board, "Rule").value == "B3/S2"


def test_the_chart_follows_the_game_forth_and_back():
    board = opened(Board(grid_of(GLIDER)), "Chart")
    press(board, "n", "n", "n", "b")
    assert len(text(board, "lifelab-chart").split('points="')[1].split('"')[0].split()) == 3


def test_generations_a_frame():
    board = opened(Board(grid_of(GLIDER)), "View")
    control(board, "Generations a frame").value = 16
    assert board._player.game.stride == 16
    control(board, "Step").click()
    assert board.generation == 1


def test_steady_fading_reaches_the_engine_and_outlasts_a_reset():
    health = np.where(random_grid(9, 9, seed=1), 1000, 500)
    board = Board(health, fading=True, steady=True)
    control(board, "Step").click()
    assert np.array_equal(board._player.game.world.values, fade_step(health, steady=True))
    classic = playground(steady=True)
    control(classic, "Reset all").click()
    assert classic._player.game.steppers[0].steady
