import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, count_neighbours, fade_step, picture, random_grid, step
from lifelab.engine import parse_rule, to_text
from lifelab.language import speaking
from tests.engine.reference import grids, rules

NAN = float("nan")
REFUSED = {
    "Row 1 has length 1, but row 0 has length 2": lambda: step([[0, 1], [1]]),
    "Row 1 has length 1, but row 0 has length 0": lambda: step([[], [1]]),
    "holds 2 at [1][0]": lambda: step([[0, 1], [2, 0]]),
    "holds -1 at [0][1]": lambda: count_neighbours([[0, -1]]),
    "holds 256 at [0][0]": lambda: step(np.array([[256]], np.uint16)),
    "holds 0.5 at": lambda: step([[0.5]]),
    "holds nan at [0][1]. A cell": lambda: step([[1, NAN]]),
    "holds None at": lambda: step([[None]]),
    "holds '1' at [0][1]": lambda: step([[0, "1"]]),
    "holds '#' at": lambda: step(np.array([["#"]])),
    "holds [1] at": lambda: step([[[1]]]),
    "holds 1j at": lambda: step([[1j]]),
    "holds 2**5000… at": lambda: step([[2**5000]]),
    "picture(text)": lambda: step(".#."),
    "Row 0 of the grid is '.#.'": lambda: step([".#."]),
    "Row 0 of the grid is 1": lambda: step(np.array([1, 0])),
    "list of rows, such as [[0, 1], [1, 0]], not None": lambda: step(None),
    "not {(0, 1)}": lambda: step({(0, 1)}),
    "The grid is empty": lambda: step([]),
    "at least one row with one cell": lambda: step(np.zeros((3, 0))),
    "100000 rows × 100000 columns": lambda: step([[0] * 100_000] * 100_000),
    "25 million cells": lambda: step(np.broadcast_to(0, (5001, 5000))),
    "1000000 rows × 1000000 columns": lambda: random_grid(np.int32(10**6), np.int32(10**6)),
    "rule 'B9/S23' is unknown": lambda: step([[1]], rule="B9/S23"),
    "rule 23 is unknown": lambda: fade_step([[0]], rule=23),
    'edges has to be "torus" or "dead", not \'wrap\'': lambda: step([[1]], edges="wrap"),
    '"dead", not None': lambda: count_neighbours([[1]], edges=None),
    '"moore" or "von-neumann"': lambda: count_neighbours([[1]], neighbourhood="hex"),
    "generations has to be a whole number from 0 up, not -1": lambda: step([[1]], generations=-1),
    "not 1.5": lambda: step([[1]], generations=1.5),
    "not True": lambda: step([[1]], generations=True),
    "rows has to be a whole number from 1 up, not 0": lambda: random_grid(0, 5),
    "for 15 %, not 15": lambda: random_grid(density=15),
    "not nan": lambda: random_grid(density=NAN),
    "not '0,5'": lambda: random_grid(density="0,5"),
    "seed has to be": lambda: random_grid(seed=-1),
    "holds 1001 at [0][0]. Health": lambda: fade_step([[1001]]),
    "holds nan at [0][0]. Health": lambda: fade_step([[NAN]]),
    "greater than 1, such as 1.1, not 1": lambda: fade_step([[0]], divisor=1),
    "Row 1 of the picture holds 'o'": lambda: picture("##\n.o"),
    "Row 1 has length 0": lambda: picture("##\n\n##"),
    "picture needs a text": lambda: picture([[1]]),
}


def complaint(call):
    with pytest.raises(LifeError) as caught:
        call()
    return str(caught.value)


@pytest.mark.parametrize("words", REFUSED)
def test_bad_input_is_explained_in_every_language(words):
    assert words in complaint(REFUSED[words])
    messages = set()
    for language in ("en", "de", "ru"):
        with speaking(language):
            messages.add(complaint(REFUSED[words]))
    assert len(messages) == 3


scalars = st.integers(0, 1) | st.integers() | st.floats() | st.none() | st.text(max_size=2)


@given(st.recursive(scalars, st.lists) | st.lists(st.lists(scalars, min_size=2, max_size=2)))
def test_anything_is_a_grid_or_a_life_error(anything):
    try:
        result = step(anything, generations=0)
    except LifeError:
        return
    assert result.tolist() == anything and result.max() <= 1


@pytest.mark.parametrize(
    "text", ["b3/s23", "23/3", "S23/B3", "B3S23", "Life", " B3 / S32", "В3/S23"]
)
def test_spellings_of_life(text):
    assert str(parse_rule(text)) == "B3/S23"


@given(rules, grids)
def test_rules_and_pictures_round_trip(rule, grid):
    assert str(parse_rule(rule)) == rule
    assert picture(to_text(grid)) == grid.tolist()


def test_a_picture_may_be_indented():
    assert picture("\n    .#\n    #.\n  ") == [[0, 1], [1, 0]]


def test_random_grids():
    grid = random_grid(seed=1)
    assert (grid.shape, grid.dtype) == ((60, 100), np.uint8)
    assert np.array_equal(grid, random_grid(seed=1))
    assert not np.array_equal(grid, random_grid(seed=2))
    assert not np.array_equal(random_grid(), random_grid())
    assert random_grid(1100, 1100, density=0.15, seed=1)[-100:].mean() == pytest.approx(0.15, 0.03)
    assert random_grid(density=1).all() and not random_grid(density=0).any()
