"""Users' bytes as text, and their text and values made fit for a message or a label."""

import logging
import reprlib
import unicodedata

import numpy as np

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxset = _SHORT.maxdict = _SHORT.maxtuple = 12
_SHORT.maxstring = _SHORT.maxother = 120

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns about every empty file


def bytes_to_text(data: bytes, code_page: str) -> str:
    """Unicode with a byte order mark, UTF-8, or else the code page."""
    from bs4 import UnicodeDammit  # slow to import, and most lessons read no file

    # Latin-1 takes any bytes, so the library never goes on to guess.
    return UnicodeDammit(data, user_encodings=["utf-8", code_page, "latin-1"]).unicode_markup or ""


def shown(value: object) -> str:
    """A value as the pupil would type it, cut short enough for a message."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, int) and value.bit_length() > 100:  # too long for repr
        return f"{'-' if value < 0 else ''}2**{value.bit_length() - 1}…"
    return _SHORT.repr(value)


def one_line(text: str, longest: int = 100) -> str:
    """A label that cannot break its line or steer a terminal, with composed letters."""
    start = unicodedata.normalize("NFC", text.strip()[: 10 * longest])
    return " ".join(printable(start).split())[:longest].strip()


def printable(text: str) -> str:
    """The text with a space for each control character, which XML and terminals do not take."""
    return "".join(sign if sign.isprintable() else " " for sign in text)
