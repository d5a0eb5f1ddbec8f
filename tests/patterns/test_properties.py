"""Round trips, and fuzzing of the readers."""

import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import LifeError, Pattern, parse_pattern, random_grid
from lifelab.engine import to_text
from tests.engine.reference import grids, rules
from tests.patterns.test_formats import CLEAN

PIECES = [
    *'bo$!#.O*ABx-+,=: \t\n\r0129\0\vё;[]"',
    *["\n", "\n", "10", "9999999", "9" * 13, "#P ", "#R ", "#r ", "#N ", "#CXRLE Pos=", "!Name:"],
    *["#Life 1.05\n", "#Life 1.06\n", "x = 3, y = 3", ", rule = ", "B3/S23", ":T", ":P4,4"],
]
soups = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@st.composite
def damaged_files(draw):
    text = draw(st.sampled_from([*CLEAN.values(), CLEAN["rle"].replace("S23", "S23:T9,8")]))
    for _ in range(draw(st.integers(1, 3))):
        place = draw(st.integers(0, len(text)))
        text = (
            text[:place] + draw(st.sampled_from(PIECES)) + text[place + draw(st.integers(0, 3)) :]
        )
    return text


@settings(max_examples=600)
@given(soups | damaged_files() | st.text() | st.binary())
def test_any_input_gives_a_pattern_or_names_a_line(text):
    try:
        found = parse_pattern(text)
    except LifeError as error:
        line = re.match(r"Line (\d+): \S", str(error))
        assert 1 <= int(line[1]) <= len(text) + 1 if line else "gzip" in str(error)
    else:
        assert parse_pattern(found.to_rle()) == found


@given(grids, rules, st.sampled_from(["", ":T20,13", ":P13,17"]), st.text(), st.text())
def test_rle_round_trips(grid, rule, suffix, name, comment):
    written = Pattern(grid, rule + suffix, name, comments=[comment])
    found = parse_pattern(written.to_rle())
    assert found == written and found.cells.sum() == grid.sum()
    assert found.name == written.name and len(found.comments) == 1


@given(grids, st.integers(-500, 500), st.randoms(use_true_random=True))
def test_the_other_formats_hold_the_same_cells(grid, offset, rng):
    rows = to_text(grid).replace("#", "*").split()
    blocks = [f"#P {offset} {offset + row}\n{cells}\n" for row, cells in enumerate(rows)]
    pairs = [f"{col + offset} {row - offset}\n" for row, col in np.argwhere(grid)]
    rng.shuffle(blocks)
    rng.shuffle(pairs)
    for text in [
        "!\n" + "\n".join(row.rstrip(".") for row in rows),
        "#Life 1.05\n" + "".join(blocks),
        "#Life 1.06\n" + "".join(pairs),
        repr(grid.tolist()),
        "\n".join(";".join(str(cell or "") for cell in row) + ";" for row in grid.tolist()),
    ]:
        assert parse_pattern(text) == Pattern(grid)


def test_a_large_pattern_round_trips_in_short_lines():
    grid = random_grid(800, 700, density=0.05, seed=1)
    grid[500:520], grid[600:700] = 1, 0
    text = Pattern(grid).to_rle()
    assert np.array_equal(parse_pattern(text).cells, grid)
    assert all(len(line) <= 70 and line[-1] in "bo$!" for line in text.splitlines()[1:])
