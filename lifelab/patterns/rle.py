"""The body of a run-length encoded file, such as `bo$2bo$3o!`."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from lifelab.engine import Grid
from lifelab.language import N_
from lifelab.patterns.scanning import (
    MAX_DIGITS,
    PART,
    SPACE,
    Fault,
    Runs,
    assemble,
    numbers_before,
    sign_kinds,
    sign_table,
    too_long,
    walk,
)

LINE_WIDTH = 70

_DIGITS = b"0123456789"
_DIGIT, _ROW_END, _DEAD, _ALIVE = range(1, 5)
_TWO_STATES = sign_table(_DIGITS, b"$", b"b.", b"oxyzA")
_HISTORY = sign_table(_DIGITS, b"$", b"b.BDF", b"oxyzACE")
_STRANGE = N_("{sign} does not belong in RLE, which has numbers, b (dead), o (alive), $ and !.")


def decode_cells(text: bytes, start: int, history: bool) -> tuple[Grid, int, int]:
    """The box of live cells from `start` to the `!`, with its top row and left column."""
    items = text[start:].partition(b"!")[0].translate(None, SPACE)
    try:
        return assemble(partial(_scan, items, _HISTORY if history else _TWO_STATES))
    except Fault as fault:
        raise Fault(_place_among_spaces(text, start, fault.place), fault.cause) from None


def _scan(items: bytes, table: bytes) -> Iterator[Runs]:
    start = row = col = 0
    while start < len(items):
        part = items[start : start + PART].rstrip(_DIGITS)  # never end inside a count
        if not part:
            if len(items) - start > MAX_DIGITS:
                raise too_long(start)
            return
        kinds = sign_kinds(items, start, start + len(part), table, _STRANGE)
        tags = np.flatnonzero(kinds != _DIGIT)
        counts = np.ones(len(tags), np.int64)
        counted = np.flatnonzero(kinds.take(tags - 1) == _DIGIT)
        ends = tags.take(counted)
        digits = ends - np.where(counted, tags.take(counted - 1), -1) - 1
        numbers = numbers_before(np.frombuffer(part, np.uint8), ends, digits, start)
        counts[counted] = np.maximum(numbers, 1)  # Golly reads 0 as 1
        kinds = kinds.take(tags)
        live = np.flatnonzero(kinds == _ALIVE)
        rows, cols, row, col = walk(counts, np.flatnonzero(kinds == _ROW_END), live, row, col)
        yield Runs(rows, cols, counts.take(live), tags.take(live) + start)
        start += len(part)


def _place_among_spaces(text: bytes, start: int, index: int) -> int:
    """The byte of the sign that has this index when the spaces after `start` are left out."""
    while index >= (signs := len(text[start : start + PART].translate(None, SPACE))):
        start, index = start + PART, index - signs
    part = enumerate(text[start : start + PART], start)
    return [place for place, sign in part if sign not in SPACE][index]


def encode_cells(cells: Grid) -> str:
    """The body for a grid, in lines that break only between items."""
    body = "".join(_encoded_parts(cells)) + "!"
    return "\n".join(re.findall(rf".{{0,{LINE_WIDTH - 1}}}\D", body))


def _encoded_parts(cells: Grid) -> Iterator[str]:
    cols = cells.shape[1]
    band = max(1, 2**20 // (cols + 1))
    row = col = 0
    for top in range(0, len(cells), band):
        changes = np.flatnonzero(np.diff(np.pad(cells[top : top + band], ((0, 0), (1, 1)))))
        rows, starts = np.divmod(changes[::2], cols + 1)
        ends = changes[1::2] % (cols + 1)
        items = []
        for run_row, start, end in zip(
            (rows + top).tolist(), starts.tolist(), ends.tolist(), strict=True
        ):
            if run_row > row:
                items.append(_item(run_row - row, "$"))
                row, col = run_row, 0
            items.append(_item(start - col, "b") + _item(end - start, "o"))
            col = end
        yield "".join(items)


def _item(count: int, tag: str) -> str:
    return f"{count}{tag}" if count > 1 else tag * count
