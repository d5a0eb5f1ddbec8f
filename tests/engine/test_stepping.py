import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import count_neighbours, pattern, picture, random_grid, step
from lifelab.engine import to_text
from tests.engine.reference import (
    MOORE,
    VON_NEUMANN,
    edge_kinds,
    grids,
    plain_counts,
    plain_step,
    rules,
)


@given(grids, rules, edge_kinds, st.integers(0, 5))
def test_step_equals_plain_loops(grid, rule, edges, generations):
    result = step(grid, rule=rule, edges=edges, generations=generations)
    assert result.dtype == np.uint8
    assert result.tolist() == plain_step(grid, rule, edges, generations)


@pytest.mark.parametrize("count", range(9))
def test_each_digit_of_a_rule_counts(count):
    grid = np.random.default_rng(0).random((60, 60)) < np.linspace(0, 1, 60)
    matching = count_neighbours(grid) == count
    assert (matching & grid).any() and (matching & ~grid).any()
    assert np.array_equal(step(grid, rule=f"B{count}/S"), matching & ~grid)
    assert np.array_equal(step(grid, rule=f"B/S{count}"), matching & grid)


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 200_000), (600_000, 1), (3, 9001), (1100, 1030)])
def test_boards_of_any_shape(shape, edges):
    expected = grid = random_grid(*shape, seed=1)
    for _ in range(3):
        counts = count_neighbours(expected, edges=edges)
        expected = (counts == 3) | ((counts == 2) & (expected == 1))
    assert np.array_equal(step(grid, edges=edges, generations=3), expected)


@given(grids, edge_kinds)
def test_neighbour_counts_equal_plain_loops(grid, edges):
    for name, around in [("moore", MOORE), ("von-neumann", VON_NEUMANN)]:
        counts = count_neighbours(grid, edges=edges, neighbourhood=name)
        assert counts.tolist() == plain_counts(grid, edges, around)


@given(grids, rules, st.tuples(st.integers(-9, 9), st.integers(-9, 9)))
def test_a_shift_on_the_torus_commutes_with_a_step(grid, rule, shift):
    shifted = step(np.roll(grid, shift, (0, 1)), rule=rule)
    assert np.array_equal(shifted, np.roll(step(grid, rule=rule), shift, (0, 1)))


@given(grids, rules, edge_kinds, st.sampled_from([np.rot90, np.flipud, np.transpose]))
def test_turning_and_mirroring_commute_with_a_step(grid, rule, edges, turn):
    turned = step(turn(grid), rule=rule, edges=edges)
    assert np.array_equal(turned, turn(step(grid, rule=rule, edges=edges)))


@pytest.mark.parametrize("side", [8, 200])
@pytest.mark.parametrize("generations", [0, 1, 40])
def test_the_input_is_never_changed_or_shared(side, generations):
    grid = random_grid(side, side, seed=2)
    grid.flags.writeable = False
    result = step(grid, generations=generations)
    assert result.flags.writeable and not np.shares_memory(result, grid)


def test_the_glider_on_eight_by_eight():
    start = np.pad(pattern("glider").cells, (0, 5))
    after = [step(start, edges="dead", generations=n) for n in range(25)]
    assert np.array_equal(after[4], np.roll(start, (1, 1), (0, 1)))
    assert [int(grid.sum()) for grid in after[20:]] == [5, 4, 3, 4, 4]
    assert to_text(after[23][6:, 6:]) == "##\n##"
    assert np.array_equal(step(start, generations=32), start)


def test_lists_booleans_floats_and_patterns_are_grids():
    glider = picture(".#.\n..#\n###")
    expected = plain_step(glider, "B3/S23", "dead")
    arrays = [np.array(glider, dtype) for dtype in (bool, float, np.int64, np.uint16, object)]
    lists = [form for array in arrays for form in (array.tolist(), list(array))]
    for grid in [*arrays, *lists, tuple(map(tuple, glider)), pattern("glider")]:
        assert step(grid, edges="dead").tolist() == expected


def test_a_large_board_takes_at_most_four_bytes_a_cell():
    grid = random_grid(4096, 4096, seed=1)
    tracemalloc.start()
    step(grid, edges="dead", generations=3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 4 * grid.size
