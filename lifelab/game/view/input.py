"""What a pupil does on a surface, with the quirks of devices and keyboard layouts removed."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

_LATIN = dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True))
_NAMES = {" ": "space"} | {f"arrow{way}": way for way in ("left", "right", "up", "down")}


class Pointer(NamedTuple):
    """The mouse's main button, a finger or a pen, in canvas pixels. A drag may leave the canvas."""

    kind: Literal["down", "drag", "up", "hover", "leave", "zoom-in", "zoom-out"]
    x: float
    y: float
    shift: bool = False


class Key(NamedTuple):
    """A key press, by its `key_name`."""

    name: str
    repeat: bool = False  # whether it only comes from holding the key down
    shift: bool = False


def key_name(key: str) -> str:
    """A browser's key as "space", "left" or "c". A Russian letter gives its key's Latin one."""
    key = key.lower()
    return _LATIN.get(key) or _NAMES.get(key, key)


def line(start: tuple[int, int], end: tuple[int, int]) -> Iterator[tuple[int, int]]:
    """The points after `start` up to `end`, without gaps: what a fast drag has skipped."""
    first, second = end[0] - start[0], end[1] - start[1]
    length = max(abs(first), abs(second))
    for done in range(1, length + 1):
        yield start[0] + round(first * done / length), start[1] + round(second * done / length)
