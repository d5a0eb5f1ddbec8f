"""What all readers share: numbered lines, runs of live cells, and faults in a line."""

import io
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from lifelab.engine import MAX_CELLS
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown

Runs = Iterator[tuple[int, int, int, int]]  # live cells side by side: line, row, column, how many

MAX_NUMBER = 10**12 - 1
ALIVE_SIGNS, DEAD_SIGNS = "O*oXx#█■●", ".-_·□○"


class Fault(Exception):
    """Something wrong in a line of the text."""

    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


@contextmanager
def blaming(line: int) -> Iterator[None]:
    """Turns a LifeError into a fault in that line."""
    try:
        yield
    except LifeError as error:
        raise Fault(line, str(error)) from None


def numbered(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    return enumerate(io.StringIO(text), first)


def strange(line: int, sign: str, complaint: str) -> Fault:
    """The fault for a sign or a word that is no cell."""
    cause = _(complaint).format(sign=shown(sign))
    if len(sign) == 1 and unicodedata.name(sign, "").startswith("CYRILLIC"):
        cause += " " + _("This letter is Cyrillic. Type it with a Latin keyboard layout.")
    return Fault(line, cause)


def too_large(line: int) -> Fault:
    message = _("A number is too large. The limit for a pattern is {millions} million cells.")
    return Fault(line, message.format(millions=MAX_CELLS // 1_000_000))
