"""What takes the place of boards, screens and plots while a notebook is graded."""

from functools import cached_property
from importlib import import_module
from typing import Any

import lifelab

HOMES: dict[str, str] = vars(lifelab)["_HOMES"]  # each public name's module
SHOWING = ("widgets", "classroom")  # the layers whose public names only show something
ALSO_SHOWING = ("show", "plot", "set_language", "worksheet")


def nothing(*_arguments: object, **_options: object) -> None:
    pass


class Board:
    """Builds the real board only if the notebook asks it something, such as its `grid`."""

    def __init__(self, *arguments: object, **options: object) -> None:
        self._arguments, self._options = arguments, options

    @cached_property
    def _real(self) -> Any:
        real = import_module(f"lifelab.{HOMES['Board']}").Board
        return real(*self._arguments, **self._options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._real, name)


class Screen:
    """Draws nothing, and ends a game loop at its first frame."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    def events(self) -> list[object]:
        return []

    def frame(self, fps: float = 15) -> None:
        raise SystemExit

    def __getattr__(self, name: str) -> Any:
        return nothing


def install(**own: object) -> None:
    """Replaces the public names before the notebook imports them, those in `own` as given."""
    showing = [name for name, home in HOMES.items() if home.startswith(SHOWING)]
    vars(lifelab).update(dict.fromkeys([*showing, *ALSO_SHOWING], nothing))
    vars(lifelab).update(Board=Board, Screen=Screen, **own)
