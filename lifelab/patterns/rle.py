"""The body of a run-length encoded file, such as `bo$2bo$3o!`."""

import io
import re

from lifelab.engine import Grid, runs
from lifelab.language import N_
from lifelab.patterns.source import MAX_NUMBER, Runs, numbered, strange, too_large

LINE_WIDTH = 70

_STRANGE = N_("{sign} does not belong in RLE, which has numbers, b (dead), o (alive), $ and !.")


def rle_runs(body: str, first_line: int, *, history: bool) -> Runs:
    """The live cells of a body without its `!`. A count may be split by a line break."""
    dead, alive = ("b.BDF", "oxyzACE") if history else ("b.", "oxyzA")
    row = col = count = 0
    for line, text in numbered(body, first_line):
        for sign in text:
            if sign in alive:
                yield line, row, col, count or 1
                col, count = col + (count or 1), 0
            elif sign in dead:
                col, count = col + (count or 1), 0
            elif sign == "$":
                row, col, count = row + (count or 1), 0, 0
            elif sign in "0123456789":
                count = 10 * count + int(sign)
                if count > MAX_NUMBER:
                    raise too_large(line)
            elif not sign.isspace():
                raise strange(line, sign, _STRANGE)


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
