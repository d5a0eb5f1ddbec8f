"""Time, memory and the view window, on the plain model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, fade_step, random_grid, step
from lifelab.engine import Rule, runs
from lifelab.game.state import history
from lifelab.game.state.game import Game
from lifelab.game.state.initial_world import Home
from lifelab.game.state.moment import Setup
from lifelab.game.state.stepper import Stepper
from lifelab.game.state.worlds import FARTHEST, Area, Field, as_plane
from lifelab.game.view.input import key_name, line
from lifelab.game.view.viewport import MAX_SQUARES, Viewport
from tests.widgets.board.boards import GLIDER, live

small = st.integers(-6, 6)
cells = st.tuples(small, small)
shapes = st.tuples(st.integers(1, 1024), st.integers(1, 1024))


def soup_game(rows=12, cols=16):
    return Game(Field(random_grid(rows, cols, seed=1)), Setup((Stepper(),)), Home(rows, cols))


@given(st.integers(1, 40), st.sampled_from(["torus", "dead"]))
def test_a_frame_of_many_generations_equals_the_engine(generations, edges):
    start = random_grid(9, 14, seed=generations)
    game = Game(Field(start), Setup((Stepper(edges=edges),)), Home(9, 14))
    game.advance(generations)
    assert 0 < game.now.generation <= generations  # fewer only where the machine stalls
    assert np.array_equal(
        game.world.grid(), step(start, edges=edges, generations=game.now.generation)
    )


def test_fading_follows_the_engine_and_instant_death_leaves_no_trail():
    health = random_grid(9, 14, seed=2) * 1000.0
    assert np.array_equal(
        Stepper(divisor=1.5).apply(Field(health)).values, fade_step(health, divisor=1.5)
    )
    assert set(np.unique(Stepper(divisor=None).apply(Field(health), 3).values)) == {0, 1000}


@given(st.sets(cells), st.frozensets(st.integers(1, 8)), st.frozensets(st.integers(0, 8)))
def test_the_plane_steps_like_a_field_with_room(start, birth, survival):
    rule, grid = Rule(birth, survival), np.zeros((21, 21), np.uint8)
    for row, col in start:
        grid[row + 10, col + 10] = 1
    expected = {(row - 10, col - 10) for row, col in live(step(grid, rule=rule, generations=2))}
    assert Stepper(rule).apply(as_plane(start), 2).grid() == expected


def test_the_plane_keeps_far_cells_exact():
    far = {(-FARTHEST, FARTHEST), (FARTHEST, -FARTHEST), (0, -1)}
    assert as_plane(far).grid() == far
    with pytest.raises(LifeError, match="whole numbers"):
        as_plane({(0, FARTHEST + 1)})


@given(st.lists(st.sampled_from(["step", "back", "undo", "restart", "clear", "draw"]), max_size=30))
def test_going_back_only_reaches_states_that_were_there(actions):
    game, seen = soup_game(), set()
    for number, action in enumerate(actions):
        seen.add((game.now.generation, game.world.values.tobytes()))
        before = game.now.generation
        if action == "draw":
            game.draw(np.array([[number % 12, 3]]), True)
        else:
            getattr(game, action)()
        if action in ("back", "undo", "restart"):
            assert (game.now.generation, game.world.values.tobytes()) in seen
        if action == "back":
            assert game.now.generation == max(before - 1, 0) or not game.steps
        assert game.populations[-1] == (game.now.generation, game.world.population)


def test_restart_returns_to_the_drawing_after_the_history_has_run_out():
    game = soup_game()
    game.draw(np.array([[0, 0]]), True)
    drawing = game.world.grid()
    for _ in range(history.MAX_MOMENTS + 5):
        game.advance()
    assert len(game.steps) == history.MAX_MOMENTS
    game.restart()
    assert np.array_equal(game.world.grid(), drawing)
    assert game.now.generation == 0


def test_the_history_of_the_largest_world_stays_within_its_bytes():
    game = soup_game(1024, 1024)
    for _ in range(40):
        game.advance()
        game.draw(np.array([[1, 1]]), True)
    for stack in (game.steps, game.edits):
        assert len(stack) == history.MAX_BYTES // 2**20


@given(shapes, st.lists(st.tuples(st.integers(-3, 3), st.integers(-900, 900)), max_size=6))
def test_the_window_stays_inside_the_world_and_within_the_drawing_budget(shape, moves):
    whole = Area(0, 0, *shape)
    viewport = Viewport(shape, whole)
    assert viewport.area == whole
    for notches, pixels in moves:
        viewport.zoom_by(notches, 100, 50)
        viewport.pan(pixels, -pixels)
        top, left, rows, cols = viewport.area
        assert whole.holds(top, left)
        assert whole.holds(top + rows - 1, left + cols - 1)
        assert viewport.cell_at(*viewport.origin) == (top, left)
        assert rows * cols / viewport.zoom.block**2 <= MAX_SQUARES
    viewport.fit(whole)
    assert viewport.area == whole


@given(st.integers(150, 1024), st.integers(150, 1024))
def test_a_large_world_fills_most_of_its_canvas(rows, cols):
    viewport = Viewport((rows, cols), Area(0, 0, rows, cols))
    assert max(rows / viewport.height, cols / viewport.width) * viewport.zoom.scale > 0.74


def test_zooming_keeps_the_cell_under_the_pointer():
    viewport = Viewport((1024, 1024), Area(0, 0, 1024, 1024))
    viewport.zoom_by(5)
    before = viewport.cell_at(700, 200)
    viewport.zoom_by(4, 700, 200)
    assert np.abs(np.subtract(viewport.cell_at(700, 200), before)).max() <= 1


@pytest.mark.parametrize("start", [GLIDER, GLIDER | {(-9, -9), (-9, -8), (-8, -9), (-8, -8)}])
def test_the_window_follows_a_pattern_on_the_plane(start):
    world = as_plane(start)
    viewport = Viewport(None, world.extent)
    for _ in range(300):
        world = Stepper().apply(world, 4)
        viewport.follow(world.extent)
        assert viewport.area.holds(*world.cells.T).all()


@given(st.integers(1, 9), st.integers(1, 9), st.integers(1, 12))
def test_blocks_count_every_live_cell_once(rows, cols, block):
    field = Field(random_grid(rows, cols, seed=block))
    counts = field.counts_in(field.extent, block)
    assert np.array_equal(counts, as_plane(live(field.grid())).counts_in(field.extent, block))
    assert counts.sum() == field.population


@given(st.lists(st.lists(st.integers(0, 2), min_size=5, max_size=5), min_size=1))
def test_runs_rebuild_their_table(table):
    rebuilt = np.zeros_like(table)
    for row, col, length, value in zip(*runs(np.array(table)), strict=True):
        rebuilt[row, col : col + length] = value
    assert rebuilt.tolist() == table


@given(cells, cells)
def test_a_line_has_no_gaps(start, end):
    points = np.array([start, *line(start, end)])
    assert tuple(points[-1]) == end
    assert (np.abs(np.diff(points, axis=0)).max(axis=1) == 1).all()


def test_keys_have_one_name_on_every_layout():
    names = [key_name(key) for key in ("c", "C", "с", "С", " ", "ArrowUp", "т")]
    assert names == ["c", "c", "c", "c", "space", "up", "n"]
