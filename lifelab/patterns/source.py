"""The text of a pattern file: its comments, its numbers, and faults at a place in it."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from lifelab.engine import MAX_CELLS
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown

Numbers = NDArray[np.int64]  # never the default integer, which has 32 bits under Pyodide

PIECE_LENGTH = 2**15
MAX_DIGITS = 12  # sums of such numbers cannot overflow
MAX_SECTIONS = 100_000  # comments and #P blocks
DIGITS = "0123456789"
ERASED = "\v"  # stands where a comment was, so that every other sign keeps its place
BLANKS = " \t\f\x1a" + ERASED  # with DOS's end mark
SPACE = BLANKS + "\n"


class Fault(Exception):
    """Something wrong at an index of the text."""

    def __init__(self, place: int, cause: str) -> None:
        self.place, self.cause = place, cause


@contextmanager
def blaming(place: int) -> Iterator[None]:
    """Turns a LifeError into a fault at that place."""
    try:
        yield
    except LifeError as error:
        raise Fault(place, str(error)) from None


def without_comments(text: str, marker: str) -> str:
    """The text, erased from each match of `marker` to its line's end. A comment is no row."""
    if marker[0] not in text:
        return text
    kept = []
    end = 0
    comments = re.finditer(rf"{marker}.*+(?:\n[ \t]*+{marker}.*+){{0,999}}", text)
    for number, comment in enumerate(comments):
        check_sections(number, comment.start())
        kept.append(text[end : comment.start()])
        end = comment.end()
        if starts_line(text, comment.start()):
            end = min(end + 1, len(text))
        kept.append(ERASED * (end - comment.start()))
    return "".join(kept) + text[end:]


def starts_line(text: str, place: int) -> bool:
    return not text[text.rfind("\n", 0, place) + 1 : place].strip(BLANKS)


def check_sections(number: int, place: int) -> None:
    if number >= MAX_SECTIONS:
        message = _("There are too many blocks and comments. The limit is {limit}.")
        raise Fault(place, message.format(limit=MAX_SECTIONS))


def check_signs(text: str, allowed: str, complaint: str) -> None:
    """A fault at the first sign that is not allowed."""
    if run := re.match(f"[{re.escape(allowed)}]*+(.)", text):
        cause = _(complaint).format(sign=shown(run[1]))
        if unicodedata.name(run[1], "").startswith("CYRILLIC"):
            cause += " " + _("This letter is Cyrillic. Type it with a Latin keyboard layout.")
        raise Fault(run.start(1), cause)


def pieces(text: str, last_sign: str) -> Iterator[tuple[int, str]]:
    """Pieces with their places, to keep memory small. Each ends where `last_sign` matches."""
    start, ending = 0, re.compile(last_sign)
    while start < len(text):
        last = ending.search(text, start + PIECE_LENGTH)
        end = last.end() if last else len(text)
        yield start, text[start:end]
        start = end


def signs_of(piece: str) -> NDArray[np.uint8]:
    """An ASCII text as an array of `ord(sign)`."""
    return np.frombuffer(piece.encode("ascii"), np.uint8)


def numbers_in(text: str) -> Numbers:
    """The whole numbers of a text that has only spaces between them."""
    return np.fromstring(text.strip(), np.int64, sep=" ")


def check_digits(text: str, place_of: Callable[[int], int]) -> None:
    """A fault at the first digit too many. `place_of` gives the place for an index of `text`."""
    zeros = text.translate(str.maketrans(DIGITS, "0" * len(DIGITS)))
    index = zeros.find("0" * (MAX_DIGITS + 1))
    if index >= 0:
        message = _("A number is too large. The limit for a pattern is {millions} million cells.")
        raise Fault(place_of(index + MAX_DIGITS), message.format(millions=MAX_CELLS // 1_000_000))
