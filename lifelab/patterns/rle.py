"""The body of a run-length encoded file, such as `bo$2bo$3o!`."""

import io
import re
from bisect import bisect
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lifelab.engine import Grid, runs
from lifelab.language import N_
from lifelab.patterns.assembly import LiveRuns, assemble
from lifelab.patterns.source import (
    DIGITS,
    SPACE,
    Numbers,
    check_digits,
    check_signs,
    numbers_in,
    pieces,
    signs_of,
)

LINE_WIDTH = 70

_STRANGE = N_("{sign} does not belong in RLE, which has numbers, b (dead), o (alive), $ and !.")


def read_rle(body: str, history: bool) -> tuple[Grid, int, int]:
    """The box of live cells in a body without its `!`, with its top row and left column."""
    dead, alive = ("b.BDF", "oxyzACE") if history else ("b.", "oxyzA")
    check_signs(body, DIGITS + dead + alive + "$" + SPACE, _STRANGE)
    plain = dict.fromkeys(dead, "b") | dict.fromkeys(alive, "o") | dict.fromkeys(SPACE, " ")
    items = body.translate(str.maketrans(plain))
    check_digits(items.replace(" ", ""), partial(_place_among_spaces, items))  # they split no count
    return assemble(partial(live_runs, items.rstrip(DIGITS + " ")))


def live_runs(items: str) -> Iterator[LiveRuns]:
    """Walks through counts, spaces and the tags b, o and $: each $ leads down, the others right.

    Running sums take the place of a loop over the items, which would need ten seconds to find
    that the last of 20 million is too far out. For `b2o$3o` they are:

        item     b  2o   $  3o
        rows     0   0   1   1
        walked   1   3   3   6
        cols     1   3   0   3    the column just behind the item
    """
    row = col = 0
    for start, piece in pieces(items.rstrip(), "[bo$]"):
        places = _tag_indices(piece)
        tags, counts = signs_of(piece)[places], _counts(piece.replace(" ", ""))
        ends_row = tags == ord("$")
        rows = row + np.cumsum(counts * ends_row)
        walked = col + np.cumsum(counts * ~ends_row)
        cols = walked - np.maximum.accumulate(walked * ends_row)  # since the last $
        live = np.flatnonzero(tags == ord("o"))
        if len(live):
            yield LiveRuns(rows[live], (cols - counts)[live], counts[live], start + places[live])
        row, col = rows[-1], cols[-1]


def _counts(items: str) -> Numbers:
    """The count before each tag. It is 1 where none stands, and Golly reads 0 as 1 too."""
    has_count = np.diff(_tag_indices(items), prepend=-1) > 1  # a gap after the tag before
    counts = np.ones(len(has_count), np.int64)
    counts[has_count] = numbers_in(items.translate(str.maketrans("bo$", "   ")))
    return np.maximum(counts, 1)


def _tag_indices(items: str) -> NDArray[np.intp]:
    signs = signs_of(items)
    return np.flatnonzero((signs == ord("b")) | (signs == ord("o")) | (signs == ord("$")))


def _place_among_spaces(text: str, index: int) -> int:
    """Where the sign stands that has this index when the spaces are left out."""
    return bisect(range(len(text)), index, key=lambda end: end + 1 - text.count(" ", 0, end + 1))


def encode_cells(cells: Grid) -> str:
    """The body for a grid, in lines that break only between items."""
    body = io.StringIO()
    row = col = 0
    rows, cols, lengths, _values = (map(int, numbers) for numbers in runs(cells))
    for run_row, start, length in zip(rows, cols, lengths, strict=True):
        if run_row > row:
            body.write(_item(run_row - row, "$"))
            row, col = run_row, 0
        body.write(_item(start - col, "b") + _item(length, "o"))
        col = start + length
    return "\n".join(re.findall(rf".{{0,{LINE_WIDTH - 1}}}\D", body.getvalue() + "!"))


def _item(count: int, tag: str) -> str:
    return f"{count}{tag}" if count > 1 else tag * count
