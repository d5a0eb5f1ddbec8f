import numpy as np
import pytest

from lifelab import random_grid, step
from tests.engine.golly import golly_board, require_bgolly, write_board


@pytest.mark.parametrize("edges", ["torus", "dead"])
@pytest.mark.parametrize(
    ("rule", "shape", "generations"),
    [
        ("B3/S23", (60, 100), 300),
        ("B3/S23", (7, 65), 20),
        ("B3/S23", (131, 257), 101),
        ("B3/S23", (140, 8001), 34),  # more than one tile
        ("B36/S23", (33, 63), 50),
        ("B2/S", (64, 64), 30),
        ("B3678/S34678", (150, 129), 70),
        ("B1357/S02468", (129, 130), 33),
    ],
)
def test_step_equals_golly(tmp_path, rule, shape, generations, edges):
    require_bgolly()
    grid = random_grid(*shape, density=0.5 if shape[1] < 1000 else 0.1, seed=5)
    write_board(tmp_path / "board.rle", grid, rule, edges)
    expected = golly_board(tmp_path / "board.rle", shape, generations, tmp_path)
    assert expected.any()
    assert np.array_equal(step(grid, rule=rule, edges=edges, generations=generations), expected)
