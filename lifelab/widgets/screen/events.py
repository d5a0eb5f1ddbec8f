"""Mouse and keyboard, as a pupil's program gets them."""

import re
from collections import deque
from itertools import chain
from math import floor
from typing import Literal, NamedTuple

from lifelab.game.view.input import Key, Pointer, line
from lifelab.pupil_code import program_of

MAX_WAITING = 5000
DRAG_SPACING = 2  # pixels between the events that fill the gap of a fast drag
REPEATING_KEYS = ("left", "right", "up", "down")  # held down, any other would flicker a pause
KEY_SIGNS = {"left": "←", "up": "↑", "down": "↓", "right": "→", "enter": "Enter"}


def keys_named_in(main: object) -> list[str]:
    """The keys that a program may be waiting for: Space, the arrows, and those in its code."""
    constants = (each for code in program_of(main).codes for each in code.co_consts)
    words = chain.from_iterable(
        each if isinstance(each, tuple | frozenset) else [each] for each in constants
    )
    named = {word for word in words if isinstance(word, str)}
    others = sorted(word for word in named if re.fullmatch("[a-z0-9+-]|enter", word))
    return ["space", *others, "left", "up", "down", "right"]


class Event(NamedTuple):
    """Every event has every field, so that a pupil's `if` can ask for any of them."""

    kind: Literal["press", "drag", "key"]
    x: int  # always on the screen; for a key, where the mouse was last pressed
    y: int
    key: str = ""


class EventQueue:
    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._waiting: deque[Event] = deque(maxlen=MAX_WAITING)
        self._pointer = self._last_inside = (0, 0)

    def add_pointers(self, pointers: list[Pointer]) -> None:
        for pointer in pointers:
            x, y = floor(pointer.x), floor(pointer.y)
            if pointer.kind == "down":
                x, y = min(max(x, 0), self._width - 1), min(max(y, 0), self._height - 1)
                self._add("press", x, y)
            elif pointer.kind == "drag":
                passed = list(line(self._pointer, (x, y)))
                for point in reversed(passed[::-DRAG_SPACING]):
                    self._add("drag", *point)
            self._pointer = x, y

    def add_key(self, key: Key) -> None:
        if not key.repeat or key.name in REPEATING_KEYS:
            self._waiting.append(Event("key", *self._last_inside, key.name))

    def take(self) -> list[Event]:
        events = list(self._waiting)
        self._waiting.clear()
        return events

    def _add(self, kind: Literal["press", "drag"], x: int, y: int) -> None:
        if 0 <= x < self._width and 0 <= y < self._height:
            self._last_inside = x, y
            self._waiting.append(Event(kind, x, y))
