"""The body of a run-length encoded file, such as `bo$2bo$3o!`."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.engine import Grid
from lifelab.language import N_
from lifelab.patterns.scanning import (
    BLANKS,
    MAX_DIGITS,
    PART,
    Runs,
    numbers_before,
    sign_kinds,
    sign_table,
    too_long,
)

LINE_WIDTH = 70

_BLANK, _DIGIT, _ROW_END, _DEAD, _ALIVE = range(1, 6)
_TWO_STATES = sign_table(BLANKS + b"\n", b"0123456789", b"$", b"b.", b"oxyzA")
_HISTORY = sign_table(BLANKS + b"\n", b"0123456789", b"$", b"b.BDF", b"oxyzACE")
_STRANGE = N_("{sign} does not belong in RLE, which has numbers, b (dead), o (alive), $ and !.")


def scan_rle(text: bytes, start: int, history: bool) -> Iterator[Runs]:
    """The runs of live cells from `start` to the `!`."""
    row = col = np.int64(0)
    for signs, kinds, places in _whole_items(text, start, _HISTORY if history else _TWO_STATES):
        tags = np.flatnonzero(kinds != _DIGIT)
        kinds, places = kinds[tags], places[tags]
        digits = np.diff(tags, prepend=-1) - 1
        counts = np.maximum(numbers_before(signs, tags, digits, places), 1)  # Golly reads 0 as 1
        row_ends = kinds == _ROW_END
        down = counts * row_ends
        rows = row + down.cumsum()
        cols = col + (counts - down).cumsum()
        cols -= np.maximum.accumulate(cols * row_ends)
        row, col = rows[-1], cols[-1]
        live = np.flatnonzero(kinds == _ALIVE)
        lengths = counts[live]
        yield Runs(rows[live], cols[live] - lengths, lengths, places[live])


def _whole_items(text: bytes, start: int, table: bytes) -> Iterator[tuple[np.ndarray, ...]]:
    """Parts without blanks that never end inside a count: signs, their kinds and their places."""
    end = text.find(b"!", start) if b"!" in text[start:] else len(text)
    everything = np.frombuffer(text, np.uint8)
    waiting = np.zeros(0, np.intp)  # places of digits whose tag is still to come
    for first in range(start, end, PART):
        kinds = sign_kinds(text, first, min(first + PART, end), table, _STRANGE)
        filled = np.flatnonzero(kinds != _BLANK)
        places = np.concatenate([waiting, filled + first])
        kinds = np.concatenate([np.full(len(waiting), _DIGIT, np.uint8), kinds[filled]])
        whole = len(kinds.tobytes().rstrip(bytes([_DIGIT])))
        waiting = places[whole:]
        if whole:
            yield everything[places[:whole]], kinds[:whole], places[:whole]
        if len(waiting) > MAX_DIGITS:
            raise too_long(waiting[0])


def encode_cells(cells: Grid) -> str:
    """The body for a grid, in lines that break only between items."""
    body = "".join(_encoded_parts(cells)) + "!"
    return "\n".join(re.findall(rf".{{0,{LINE_WIDTH - 1}}}\D", body))


def _encoded_parts(cells: Grid) -> Iterator[str]:
    cols = cells.shape[1]
    band = max(1, 2**20 // (cols + 1))
    row = col = 0
    for top in range(0, len(cells), band):
        changes = np.flatnonzero(np.diff(cells[top : top + band], prepend=0, append=0))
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
