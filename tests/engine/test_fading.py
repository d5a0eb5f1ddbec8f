import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lifelab import fade_step, step
from tests.engine.reference import edge_kinds, grids, plain_counts, rules


def test_a_lone_cell_fades_in_seventeen_steps():
    health, values = [[1000]], []
    for _ in range(17):
        health = fade_step(health, edges="dead")
        values.append(float(health[0, 0]))
    assert [round(v, 1) for v in values[:3] + values[-3:]] == [909.1, 826.4, 751.3, 239.4, 217.6, 0]
    reds = [231, 210, 191, 174, 158, 143, 130, 118, 108, 98, 89, 81, 73, 67, 61, 55, 0]
    assert [int(255 * value / 1000) for value in values] == reds


def test_a_cell_beside_a_block_freezes_unless_steady():
    health = np.array([[1000.0, 1000, 550], [1000, 1000, 0]])
    assert np.array_equal(fade_step(health, edges="dead"), health)
    assert fade_step(health, edges="dead", steady=True).tolist() == [
        [1000, 1000, 550 / 1.1],
        [1000, 1000, 0],
    ]
    assert health[0, 2] == 550


def test_the_divisor_and_the_faintest_value():
    assert fade_step([[400, 399]], divisor=2).tolist() == [[200, 0]]
    assert fade_step([[1000]], edges="dead", divisor=float("inf")).tolist() == [[0]]


@given(grids, edge_kinds)
def test_fading_equals_the_loop_of_the_lesson(grid, edges):
    health = grid * 1000.0
    for _ in range(6):
        counts = np.array(plain_counts(health == 1000, edges))
        expected = np.select([counts == 3, counts == 2], [1000, health], health / 1.1)
        health = fade_step(health, edges=edges)
        assert np.array_equal(health, np.where(expected < 200, 0, expected))


@given(grids, rules, edge_kinds, st.booleans())
def test_live_cells_follow_the_plain_rule(grid, rule, edges, steady):
    health = grid * 1000.0
    for _ in range(5):
        health = fade_step(health, rule=rule, edges=edges, steady=steady)
    assert np.array_equal(health == 1000, step(grid, rule=rule, edges=edges, generations=5))
