"""Ending what a notebook cell started, when that cell runs again or the stop button is pressed."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from IPython import get_ipython

_endings: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
_stops: list[Callable[[], None]] = []


def on_rerun(end: Callable[[], None]) -> None:
    """Call `end` just before the cell that is running now runs again.

    Does nothing in a widget's callback, and where the front end sends no cell id.
    """
    if cell := running_cell().get("cellId"):
        get_ipython().events.register("pre_run_cell", _end_last_run)  # registers only once
        _endings[cell].append(end)


def on_stop(end: Callable[[], None]) -> None:
    """Call `end` when the notebook's stop button is next pressed."""
    _stops.append(end)


def stop() -> None:
    """The extension calls this for the stop button: an interrupt reaches no background task."""
    while _stops:
        _stops.pop()()


def running_cell() -> dict[str, Any]:
    """The metadata of the cell that is running now, with its `cellId`, if the front end sent it."""
    try:
        return dict(get_ipython().kernel.get_parent()["metadata"])
    except (AttributeError, KeyError, TypeError):
        return {}


def _end_last_run(_info: object = None) -> None:
    for end in _endings.pop(running_cell().get("cellId", ""), []):
        end()
