"""Life 1.06: a live cell on each line, as column and row."""

import re
from collections.abc import Iterator

import numpy as np

from lifelab.language import N_, _
from lifelab.patterns.scanning import (
    BLANKS,
    ERASED,
    PART,
    Fault,
    Runs,
    numbers_before,
    sign_kinds,
    sign_table,
)

_BLANK, _LINE_END, _SIGN, _DIGIT = range(1, 5)
_TABLE = sign_table(BLANKS + b",", b"\n", b"+-", b"0123456789")
_LINE_BREAK = re.compile(rb"[\n%b]" % ERASED)
_STRANGE = N_("{sign} does not belong in Life 1.06, which has two whole numbers on each line.")


def scan_coordinates(body: bytes) -> Iterator[Runs]:
    """The live cells of a list of coordinates."""
    start = 0
    while start < len(body):
        cut = _LINE_BREAK.search(body, start + PART)
        end = cut.end() if cut else len(body)
        if end - start > 2 * PART:
            raise _not_a_pair(end - 1)
        yield _cells(body, start, end)
        start = end


def _cells(body: bytes, start: int, end: int) -> Runs:
    """The cells of some whole lines."""
    kinds = np.pad(sign_kinds(body, start, end, _TABLE, _STRANGE), 1, constant_values=_LINE_END)
    signs = np.pad(np.frombuffer(body, np.uint8)[start:end], 1)
    in_number = kinds >= _SIGN
    changes = np.flatnonzero(in_number[1:] != in_number[:-1]) + 1
    firsts, ends = changes[::2], changes[1::2]
    places = firsts + (start - 1)

    stray = (kinds[1:-1] == _SIGN) & (in_number[:-2] | (kinds[2:] != _DIGIT))
    if stray.any():
        raise _not_a_pair(start + int(stray.argmax()))
    ends_line = np.logical_or.reduceat(kinds == _LINE_END, firsts)
    ends_line[1::2] ^= True  # every second number should, so what is left is wrong
    if ends_line.any():
        raise _not_a_pair(places[ends_line.argmax()])

    numbers = numbers_before(signs, ends, ends - firsts - (kinds[firsts] == _SIGN), start - 1)
    numbers[signs[firsts] == ord("-")] *= -1
    return Runs(numbers[1::2], numbers[::2], np.ones(len(numbers) // 2, np.int64), places[::2])


def _not_a_pair(place: int) -> Fault:
    return Fault(place, _("Life 1.06 needs a column and a row on each line, such as -1 2."))
