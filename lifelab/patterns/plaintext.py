"""Files that draw their cells: plaintext `.cells`, and Life 1.05 with its `#P` blocks."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.language import N_, _
from lifelab.patterns.scanning import (
    BLANKS,
    ERASED,
    MAX_DIGITS,
    PART,
    Fault,
    Numbers,
    Runs,
    check_sections,
    sign_kinds,
    sign_table,
    starts_line,
    walk,
)

_BLANK, _ROW_END, _DEAD, _ALIVE = range(1, 5)
_LIVE_SIGNS = b"O*oXx#"
_DOTTED = sign_table(BLANKS, b"\n", b".", _LIVE_SIGNS)
_SPACED = sign_table(ERASED, b"\n", BLANKS.replace(ERASED, b""), _LIVE_SIGNS)
_STRANGE = N_("{sign} is not a cell. This format has . (dead) and O or * (alive).")

_BLOCK = re.compile(rb"#P(?![a-zA-Z])(.*)")
_OFFSET = re.compile(
    rb"\s*+(?:([-+]?\d{1,%d})[\s,]++([-+]?\d{1,%d})\s*+)?" % (MAX_DIGITS, MAX_DIGITS)
)


def find_blocks(text: bytes, body: bytes) -> Numbers:
    """For each block its byte, and what to add to the rows and columns of the `body` after it."""
    blocks = [(0, 0, 0)]
    rows_before = 0
    for number, block in enumerate(_BLOCK.finditer(text)):
        place = block.start()
        check_sections(number, place)
        if not starts_line(text, place):
            continue  # only mentioned in a comment
        offset = _OFFSET.fullmatch(block[1])
        if not offset:
            raise Fault(place, _("After #P come a column and a row, such as #P -1 2."))
        rows_before += body.count(b"\n", blocks[-1][0], place)
        blocks.append((place, int(offset[2] or 0) - rows_before, int(offset[1] or 0)))
    return np.array(blocks, np.int64).T.copy()


def scan_drawing(body: bytes, blocks: Numbers) -> Iterator[Runs]:
    """The live cells of a drawing. Blanks are indentation, or dead cells if it has no dots."""
    table = _DOTTED if b"." in body else _SPACED
    starts, row_offsets, col_offsets = blocks
    row = col = 0
    for first in range(0, len(body), PART):
        kinds = sign_kinds(body, first, first + PART, table, _STRANGE)
        live, row_ends = np.flatnonzero(kinds == _ALIVE), np.flatnonzero(kinds == _ROW_END)
        rows, cols, row, col = walk(kinds != _BLANK, row_ends, live, row, col)
        places = live + first
        here = slice(starts.searchsorted(first, "right") - 1, starts.searchsorted(first + PART))
        in_block = np.diff(places.searchsorted(starts[here]), append=len(live))
        rows += row_offsets[here].repeat(in_block)
        cols += col_offsets[here].repeat(in_block)
        yield Runs(rows, cols, np.broadcast_to(np.int64(1), len(live)), places)
