"""Files that draw their cells: plaintext `.cells`, and Life 1.05 with its `#P` blocks."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.engine import Grid
from lifelab.language import N_, _
from lifelab.patterns.assembly import LiveRuns, assemble
from lifelab.patterns.rle import live_runs
from lifelab.patterns.source import (
    BLANKS,
    ERASED,
    MAX_DIGITS,
    SPACE,
    Fault,
    check_sections,
    check_signs,
    starts_line,
)

_ALIVE = "O*oXx#"
_STRANGE = N_("{sign} is not a cell. This format has . (dead) and O or * (alive).")
_BLOCK = re.compile(r"#P(?![a-zA-Z])(.*)")
_NUMBER = rf"[-+]?\d{{1,{MAX_DIGITS}}}"
_OFFSET = re.compile(rf"\s*+(?:({_NUMBER})[\s,]++({_NUMBER})\s*+)?", re.ASCII)


def read_drawing(text: str, body: str) -> Grid:
    """The box of the drawn cells. `body` is `text` with its comments and `#P` lines erased."""
    blocks = _blocks(text, body)
    starts, row_offsets, col_offsets = np.array(blocks, np.int64).T.copy()
    check_signs(body, _ALIVE + "." + SPACE, _STRANGE)
    items = _as_rle(body)

    def moved_runs() -> Iterator[LiveRuns]:
        for runs in live_runs(items):
            first, last = starts.searchsorted(runs.places[[0, -1]], "right")
            here = slice(first - 1, last)  # the blocks that these runs lie in
            per_block = np.diff(runs.places.searchsorted(starts[here]), append=len(runs.places))
            rows = runs.rows + row_offsets[here].repeat(per_block)
            cols = runs.cols + col_offsets[here].repeat(per_block)
            yield runs._replace(rows=rows, cols=cols)

    return assemble(moved_runs)[0]


def _as_rle(body: str) -> str:
    """A drawing is RLE without counts. Blanks are indentation, or dead cells if it has no dots."""
    tags = dict.fromkeys(BLANKS, " " if "." in body else "b") | dict.fromkeys(_ALIVE, "o")
    return body.translate(str.maketrans(tags | {".": "b", "\n": "$", ERASED: " "}))


def _blocks(text: str, body: str) -> list[tuple[int, int, int]]:
    """For each block its place, and what to add to the rows and columns of the `body` after it."""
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
        rows_before += body.count("\n", blocks[-1][0], place)
        blocks.append((place, int(offset[2] or 0) - rows_before, int(offset[1] or 0)))
    return blocks
