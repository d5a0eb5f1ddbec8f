"""What the readers share. They scan bytes with numpy, a part at a time, and name faults by line."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lifelab.engine import MAX_CELLS, Grid, check_size
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown

Numbers = NDArray[np.int64]  # never the default integer, which has 32 bits under Pyodide
Indices = NDArray[np.intp]

PART = 2**15  # bytes scanned at once: the arrays made from them stay in the processor's cache
MAX_DIGITS = 12  # sums of such numbers cannot overflow
MAX_SECTIONS = 100_000  # comments and #P blocks, which are not scanned with numpy
ERASED = b"\v"  # stands where a comment was, so that every other byte keeps its place
BLANKS = b" \t\f\x1a\xa0" + ERASED  # with DOS's end mark and the no-break space
SPACE = BLANKS + b"\n"


class Fault(Exception):
    """Something wrong at a byte of the file."""

    def __init__(self, place: Any, cause: str) -> None:
        self.place, self.cause = int(place), cause


class Runs(NamedTuple):
    """Stretches of live cells: where each starts, its length, and its byte in the file."""

    rows: Numbers
    cols: Numbers
    lengths: Numbers
    places: Indices


@contextmanager
def blaming(place: int) -> Iterator[None]:
    """Turns a LifeError into a fault at that byte."""
    try:
        yield
    except LifeError as error:
        raise Fault(place, str(error)) from None


def sign_table(*groups: bytes) -> bytes:
    """A table for `bytes.translate`: 1 for the signs of the first group, and so on; else 0."""
    numbers = {sign: number for number, group in enumerate(groups, 1) for sign in group}
    return bytes(numbers.get(sign, 0) for sign in range(256))


def sign_kinds(text: bytes, start: int, end: int, table: bytes, complaint: str) -> NDArray[Any]:
    """The group in `table` of each byte from `start` to `end`. A byte in none is a fault."""
    kinds = text[start:end].translate(table)
    if 0 in kinds:
        place = start + kinds.index(0)
        sign = text[place : place + 4].decode(errors="replace")[0]
        raise Fault(place, _(complaint).format(sign=shown(sign)))
    return np.frombuffer(kinds, np.uint8)


def without_comments(text: bytes, marker: bytes) -> bytes:
    """The text with all erased from `marker` to the line's end. A comment line is no row."""
    if marker not in text:
        return text
    comments = re.compile(rb"%b.*+(?:\n[ \t]*+%b.*+){0,999}" % (marker, marker))
    erased = bytearray(text)
    for number, comment in enumerate(comments.finditer(text)):
        start, end = comment.span()
        check_sections(number, start)
        if starts_line(text, start):
            end = min(end + 1, len(text))
        erased[start:end] = ERASED * (end - start)
    return bytes(erased)


def starts_line(text: bytes, place: int) -> bool:
    if text[place - 1] == ord("\n"):
        return True
    return not text[text.rfind(b"\n", 0, place) + 1 : place].strip(BLANKS)


def check_sections(number: int, place: int) -> None:
    if number >= MAX_SECTIONS:
        message = _("There are too many blocks and comments. The limit is {limit}.")
        raise Fault(place, message.format(limit=MAX_SECTIONS))


def numbers_before(signs: NDArray[np.uint8], ends: Indices, digits: Indices, start: int) -> Numbers:
    """The numbers of so many `digits` just before `ends`, in a part that begins at `start`."""
    if digits.max(initial=0) > MAX_DIGITS:
        raise too_long(start + ends[(digits > MAX_DIGITS).argmax()] - 1)
    numbers = signs.take(ends - 1).astype(np.int64) - ord("0")
    longer, back = np.flatnonzero(digits > 1), 1
    while len(longer):
        digit = signs.take(ends.take(longer) - back - 1).astype(np.int64) - ord("0")
        numbers[longer] += digit * 10**back
        back += 1
        longer = longer[digits.take(longer) > back]
    return numbers


def walk(
    steps: NDArray[Any], row_ends: Indices, live: Indices, row: int, col: int
) -> tuple[Numbers, Numbers, int, int]:
    """Starts at `row` and `col`; each step goes right, those at `row_ends` down and to column 0.

    Returns the rows and columns at which the `live` steps begin, and where the walk ends.
    """
    way = np.zeros(len(steps) + 1, np.int64)
    np.cumsum(steps, out=way[1:])
    rows = np.concatenate([[row], steps.take(row_ends)]).cumsum(dtype=np.int64)
    row_starts = np.concatenate([[-col], way.take(row_ends + 1)])
    in_row = np.diff(live.searchsorted(row_ends), prepend=0, append=len(live))
    cols = way.take(live) - row_starts.repeat(in_row)
    return rows.repeat(in_row), cols, int(rows[-1]), int(way[-1] - row_starts[-1])


def too_long(place: Any) -> Fault:
    message = _("A number is too large. The limit for a pattern is {millions} million cells.")
    return Fault(place, message.format(millions=MAX_CELLS // 1_000_000))


def assemble(scan: Callable[[], Iterator[Runs]]) -> tuple[Grid, int, int]:
    """The live cells' box with its top row and left column. One scan measures, the next draws."""
    top, left, rows, cols = _measure(scan())
    cells = np.zeros(rows * cols, np.uint8)
    for runs in scan():
        starts, lengths = (runs.rows - top) * cols + (runs.cols - left), runs.lengths
        for _cell in range(8):  # most runs are short: draw those side by side
            cells[starts] = 1
            longer = np.flatnonzero(lengths > 1)
            starts, lengths = starts[longer] + 1, lengths[longer] - 1
        for start, length in zip(starts.tolist(), lengths.tolist(), strict=True):
            cells[start : start + length] = 1
    return cells.reshape(rows, cols), top, left


def _measure(scan: Iterator[Runs]) -> tuple[int, int, int, int]:
    """Top, left, rows and columns of the box; a fault where it outgrows the limit."""
    box: list[int] = []  # how far it reaches up, down, left and right
    culprit = 0
    for runs in scan:
        if not len(runs.rows):
            continue
        reach = [-runs.rows, runs.rows + 1, -runs.cols, runs.cols + runs.lengths]
        before = box or [int(side[0]) for side in reach]
        box = [max(old, int(side.max())) for old, side in zip(before, reach, strict=True)]
        if not culprit and (box[0] + box[1]) * (box[2] + box[3]) > MAX_CELLS:
            so_far = np.maximum.accumulate(np.column_stack([before, reach]), axis=1)[:, 1:]
            areas = (so_far[0] + so_far[1]).astype(float) * (so_far[2] + so_far[3])
            culprit = int(runs.places[(areas > MAX_CELLS).argmax()]) + 1
    up, down, left, right = box or (0, 0, 0, 0)
    with blaming(culprit - 1):
        check_size(up + down, left + right)
    return -up, -left, up + down, left + right
