"""What takes the place of boards, screens, plots and waiting while a notebook is graded."""

import asyncio
import time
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


class Loop(asyncio.BaseEventLoop):
    """Runs only while a statement awaits, and skips each pause."""

    _process_events = _write_to_self = nothing
    _now = 0.0

    @property
    def _selector(self) -> "Loop":
        return self

    def select(self, pause: float) -> None:
        self._now += pause

    def time(self) -> float:
        return self._now


def install(**own: object) -> None:
    """Replaces the public names before the notebook imports them, those in `own` as given."""
    showing = [name for name, home in HOMES.items() if home.startswith(SHOWING)]
    vars(lifelab).update(dict.fromkeys([*showing, *ALSO_SHOWING], nothing))
    vars(lifelab).update(Board=Board, Screen=Screen, **own)
    vars(time).update(sleep=nothing)
    asyncio._set_running_loop(None)  # Pyodide's own would run tasks outside any time limit
    asyncio.set_event_loop(loop := Loop())
    vars(asyncio).update(run=loop.run_until_complete, sleep=asyncio.tasks.sleep)
