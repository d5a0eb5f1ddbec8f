"""Life 1.06: a live cell on each line, as column and row."""

import re
from collections.abc import Iterator
from functools import partial
from operator import add

import numpy as np

from lifelab.engine import Grid
from lifelab.language import N_, _
from lifelab.patterns.assembly import LiveRuns, assemble
from lifelab.patterns.source import (
    BLANKS,
    DIGITS,
    SPACE,
    Fault,
    check_digits,
    check_signs,
    numbers_in,
    pieces,
    signs_of,
)

_PAIRS = re.compile(r"(?:\s*+[-+]?+[0-9]++ ++[-+]?+[0-9]++ *+\n)*\s*+")
_STRANGE = N_("{sign} does not belong in Life 1.06, which has two whole numbers on each line.")


def read_coordinates(body: str) -> Grid:
    """The box of the listed cells."""
    check_signs(body, DIGITS + "+-," + SPACE, _STRANGE)
    lines = body.translate(str.maketrans(dict.fromkeys(BLANKS + ",", " ")))
    return assemble(partial(_live_runs, lines))[0]


def _live_runs(lines: str) -> Iterator[LiveRuns]:
    for start, piece in pieces(lines + "\n", "\n"):
        pairs = _PAIRS.match(piece)
        if pairs and pairs.end() < len(piece):
            message = _("Life 1.06 needs a column and a row on each line, such as -1 2.")
            raise Fault(start + pairs.end(), message)
        check_digits(piece, partial(add, start))
        is_space = signs_of(piece) <= ord(" ")
        last_digits = start + np.flatnonzero(~is_space[:-1] & is_space[1:])
        cols, rows = numbers_in(piece).reshape(-1, 2).T
        if len(rows):
            yield LiveRuns(rows, cols, np.ones_like(rows), last_digits[::2])
