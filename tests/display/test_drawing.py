import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from lifelab import LifeError, pattern, show
from lifelab.display.drawing import grid_svg


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=9)))
def test_the_picture_holds_exactly_the_live_cells(grid):
    painted = np.zeros_like(grid)
    for path in ElementTree.fromstring(grid_svg(grid)).findall("{*}path[@fill='#f00']"):
        for start, row, end in re.findall(r"M(\d+) (\d+)H(\d+)", path.get("d")):
            painted[int(row), int(start) : int(end)] = True
    assert (painted == grid).all()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ([[0, 1], [True, False]], ".#\n#.\n"),
        (pattern("glider"), ".#.\n..#\n###\n"),
        ([[1000, 909.09], [0, 3]], "1000  909\n   0    3\n"),
    ],
)
def test_outside_a_notebook_show_prints(value, text, capsys):
    show(value)
    assert capsys.readouterr().out == text


@pytest.mark.parametrize("value", [[[1], [1, 0]], None, [["a"]], [[]], np.zeros((2000, 2000))])
def test_what_cannot_be_shown_is_refused(value):
    with pytest.raises(LifeError):
        show(value)
