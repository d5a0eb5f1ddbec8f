"""Rule, edges, size, density and name are one state with the cells."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import (
    Board,
    Pattern,
    parse_pattern,
    pattern,
    playground,
    random_grid,
    read_pattern,
    side_by_side,
    step,
)
from lifelab.widgets.board.panels.files import FileAccess, file_name
from lifelab.widgets.board.panels.gallery import Gallery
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

GOLLY = Path("/usr/share/golly/Patterns")
HIGHLIFE = "#N Replicator\nx = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"
ON_TORUS = "#N Ship\nx = 5, y = 4, rule = B3/S23:T72,48\no2bo$4bo$o3bo$b4o!"
WALLED = "x = 3, y = 3, rule = B3/S23:P7,6\nbo$2bo$3o!"


def upload(board, content, name="file.rle"):
    opened(board, "File", FileAccess)._handle_custom_msg({"name": name}, [content.encode()])
    return board


def saved(board):
    """The name and the text of the file that the save button sends."""
    files, button = [], control(opened(board, "File"), "Save as a file")
    button.send = lambda message, buffers: files.append((message["name"], buffers[0].decode()))
    button.click()
    (file,) = files
    return file


def put_alone(board, name):
    gallery = opened(board, "Patterns", Gallery)
    names = [label for label, _svg in gallery.items]
    gallery._handle_custom_msg({"index": names.index(pattern(name).name)}, [])
    control(board, "Alone on the board").click()


def world(board):
    return text(board, "lifelab-world").replace("<span>", "").replace("</span>", "")


def run(board, generations):
    """Step in frames of up to 8 generations, as a running board does."""
    goal = board.generation + generations
    while board.generation < goal:
        frame = min(8, goal - board.generation)
        board._player.act(lambda frame=frame: board._player.game.advance(frame))
        assert not board._player.game.problem
    return board.grid


def cells_seen(board):
    player = board._player
    return int(player.game.world.alive_in(player.viewport.area).sum())


def golly_file(name):
    return next(GOLLY.rglob(name), None) or pytest.skip("Golly's patterns are not installed")


def test_each_save_gives_the_present_board_under_its_name():
    board = upload(Board(), ON_TORUS)
    first = saved(board)
    stroke(board, (0, 0))
    name, content = saved(board)
    assert name == first[0] == "Ship.rle"
    assert live(parse_pattern(content).cells) == live(parse_pattern(first[1]).cells) | {(0, 0)}
    control(board, "Name").value = "Мой корабль"
    assert saved(board)[0] == "Мой корабль.rle"
    assert saved(upload(board, "3o!", "blink.rle.gz"))[0] == "blink.rle"
    control(board, "Reseed").click()
    assert saved(board)[0] == "pattern.rle"


def test_a_saved_file_keeps_the_comments_of_the_one_that_was_opened():
    board = upload(Board(), "#N Row\n#C found in 1970\n3o!")
    stroke(board, (0, 0))
    assert parse_pattern(saved(board)[1]).comments == ("found in 1970",)
    control(board, "Reseed").click()
    assert parse_pattern(saved(board)[1]).comments == ()


def test_a_name_stays_text():
    assert file_name("../c/2: <b>?") == "c-2- -b.rle"
    board = upload(Board(), "#N <img>\n3o!")
    assert not any(
        "<img>" in str(getattr(each, "value", "")) for each in widgets(board.children[1])
    )


@pytest.mark.parametrize("source", [ON_TORUS, WALLED, HIGHLIFE])
def test_a_saved_board_has_the_same_future_on_another(source):
    first = upload(Board(), source)
    run(first, 70 if source == ON_TORUS else 3)  # the ship is now across the seam
    second = upload(Board(rows=9, cols=9, rule="B2/S", edges="dead"), saved(first)[1])
    assert world(second) == world(first)
    assert Pattern(run(second, 40)) == Pattern(run(first, 40))


def test_a_catalogue_pattern_keeps_the_chosen_rule_which_is_in_view():
    board = opened(Board(edges="dead"), "Rule")
    control(board, "Known rules").value = "B36/S23"
    put_alone(board, "glider")
    assert world(board) == "glider · <b>B36/S23</b> · <b>dead edges</b> · 60 × 100"
    control(board, "Undo").click()
    control(board, "Undo").click()
    assert (board.rule, control(board, "Rule").value) == ("B3/S23", "B3/S23")


@pytest.mark.parametrize("source", [ON_TORUS, WALLED, HIGHLIFE])
def test_undo_takes_back_all_that_a_file_brought(source):
    board = Board(grid_of(GLIDER), rule="B3/S238")
    before = world(board)
    assert world(upload(board, source)) != before
    control(board, "Undo").click()
    assert (world(board), board.grid.tolist()) == (before, grid_of(GLIDER))


def test_one_drawing_can_be_tried_by_two_rules():
    board = Board(grid_of(GLIDER))
    press(board, "n", "n")
    board.rule = "B2/S"
    control(board, "To the start").click()
    assert (board.rule, live(board.grid)) == ("B2/S", GLIDER)
    assert control(board, "To the start").disabled
    press(board, "undo")
    assert (board.rule, live(board.grid)) == ("B3/S23", GLIDER)


def test_what_is_given_wins():
    walled = parse_pattern(WALLED.replace("B3/", "B36/"))
    assert world(Board(walled)) == "<b>B36/S23</b> · <b>dead edges</b> · 6 × 7"
    assert world(Board(walled, rule="B3/S23", edges="torus")) == "B3/S23 · torus · 6 × 7"
    assert Board(walled, rows=60, cols=100).grid.shape == (60, 100)
    assert Board(walled, rows=4).grid.shape == (4, 7)
    assert Board(grid_of(GLIDER), cols=12).grid.shape == (8, 12)
    assert world(Board(GLIDER, edges="dead")) == "B3/S23 · <b>dead edges</b> · 24 × 40"
    board = Board(parse_pattern(HIGHLIFE), rule="B3/S23", edges="torus")
    expected = step(board.grid, generations=30)
    assert np.array_equal(run(board, 30), expected)


@pytest.mark.parametrize(
    ("start", "density"),
    [(random_grid(density=each, seed=1), each) for each in (0.04, 0.1, 0.7, 1)]
    + [(None, 0.5), (grid_of(GLIDER, 60, 100), 0.5), (pattern("pulsar"), 0.5)],
)
def test_reseeding_keeps_the_density_that_the_board_began_with(start, density):
    board = Board(start)
    press(board, "n", "c")
    control(board, "Reseed").click()
    assert board.grid.mean() == pytest.approx(density, rel=0.35)
    assert abs(board.grid.mean() - density) < 0.05


def test_undo_restores_the_playgrounds_settings():
    board = playground()
    control(board, "Density").value = 0.15
    control(board, "Instant death").value = True
    upload(board, HIGHLIFE)
    assert "<b>no fading</b>" in world(board)
    press(board, "undo", "undo", "undo")
    assert (control(board, "Density").value, control(board, "Instant death").value) == (0.5, False)
    upload(board, HIGHLIFE)
    control(board, "Reset all").click()
    assert world(board) == "B3/S23 · torus · 60 × 100"


@pytest.mark.parametrize(
    "open_it", [lambda rle: upload(Board(), rle), lambda rle: Board(parse_pattern(rle))]
)
def test_a_file_without_bounds_behaves_as_on_the_endless_plane(open_it):
    gun = pattern("gosper glider gun")
    board = open_it(gun.to_rle())
    assert "<b>no edges</b>" in world(board)
    assert np.array_equal(board.grid, Board(gun).grid)
    assert run(board, 1000).sum() == 213


def test_gollys_gun_is_not_wrecked_by_its_gliders():
    board = Board(read_pattern(golly_file("period-52-glider-gun.rle")))
    populations = [run(board, 520).sum() for _ in range(3)]
    assert np.diff(populations).tolist() == [50, 50]


def test_a_board_that_cannot_be_a_files_world_says_so():
    board = upload(Board(step=lambda grid: grid), HIGHLIFE)
    assert "B36/S23" in text(board, "lifelab-problems")
    assert "no edges" in text(board, "lifelab-problems")
    pair = upload(side_by_side(None, {"a": "dead", "b": "torus"}), HIGHLIFE)
    assert world(pair).count("<b>B36/S23</b>") == 2
    assert "no edges" in text(pair, "lifelab-problems")
    assert "no edges" in text(upload(Board(), "x = 1, y = 1, rule = B0/S\no!"), "lifelab-problems")


@pytest.mark.parametrize("options", [{}, {"step": lambda grid: grid}])
def test_a_small_pattern_after_a_large_one_is_no_speck(options):
    board = upload(Board(**options), "o340$700bo!")
    upload(board, pattern("acorn").to_rle())
    assert cells_seen(board) == 7
    control(board, "Show all").click()
    assert (pixels(board)[..., 0] == 255).sum() >= 7 * 81


@pytest.mark.parametrize("keys", ["+", "++++++", "---", "--++++++"])
@pytest.mark.parametrize(
    "start", [GLIDER, GLIDER | {(-40, -40), (-40, -39), (-39, -40), (-39, -39)}]
)
def test_the_view_keeps_following_after_a_zoom(start, keys):
    board = Board(start)
    press(board, *keys)
    zoom = board._player.viewport.zoom
    for _ in range(40):
        assert cells_seen(board) >= 4
        run(board, 8)
    assert board._player.viewport.zoom == zoom


def test_zooming_into_a_field_keeps_its_pattern_in_view():
    board = Board(grid_of(GLIDER, 60, 100))
    press(board, *"++++++")
    assert cells_seen(board) == 5


def test_gliders_that_fly_far_do_not_shrink_the_rest_to_a_speck():
    block = {(-9, -9), (-9, -8), (-8, -9), (-8, -8)}
    board = Board(GLIDER | block)
    run(board, 2800)
    viewport = board._player.viewport
    assert viewport.zoom.block <= 4
    assert cells_seen(board) >= 4


def test_undo_does_not_go_behind_a_grid_that_code_assigned():
    board = Board()
    stroke(board, (0, 0))
    board.grid = grid_of(GLIDER)
    press(board, "undo")
    assert board.grid.tolist() == grid_of(GLIDER)


ACTIONS = [
    *(lambda board, each=each: upload(board, each) for each in (HIGHLIFE, ON_TORUS, WALLED)),
    *(lambda board, key=key: press(board, key) for key in ("n", "b", "c", "+", "undo")),
    *(
        lambda board, pair=pair: setattr(control(board, pair[0]), "value", pair[1])
        for pair in [("Rule", "B2/S"), ("Rule", "B0/S1"), ("Name", "Tier")]
        + [("Edges", edges) for edges in ("torus", "dead", "endless")]
    ),
    lambda board: control(board, "Reseed").click(),
    lambda board: control(board, "To the start").click(),
    lambda board: put_alone(board, "pulsar"),
    lambda board: stroke(board, (3, 3), (3, 5)),
]


@settings(max_examples=30, derandomize=True)
@given(st.sampled_from([None, random_grid(9, 12, seed=1), GLIDER]), st.data())
def test_after_any_steps_undo_restores_all_and_a_saved_file_has_the_same_future(start, data):
    board = opened(opened(Board(start), "File"), "Rule")
    game = board._player.game

    def state():
        tooltip = control(board, "Reseed").tooltip
        return world(board), tooltip, board.generation, live(board.grid)

    for action in data.draw(st.lists(st.sampled_from(ACTIONS), min_size=4, max_size=10)):
        before, edits = state(), len(game.edits)
        action(board)
        assert "Error" not in text(board, "lifelab-problems")
        assert (control(board, "Rule").value, control(board, "Edges").value) == (
            board.rule,
            game.edges(),
        )
        if len(game.edits) > edits and data.draw(st.booleans()):
            went_back = game.edits._moments[-1].generation < before[2]
            press(board, "undo")
            assert state()[:2] == before[:2]
            assert went_back or state() == before
    if game.world.population:
        other = upload(Board(rows=5, cols=5, rule="B1/S"), saved(board)[1], "")
        assert world(other) == world(board)
        run(board, 5)
        run(other, 5)
        worlds = game.world, other._player.game.world
        assert np.array_equal(*(each.alive_in(each.extent) for each in worlds))
        other.close()
    board.close()
