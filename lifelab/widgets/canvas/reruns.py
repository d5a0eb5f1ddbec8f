"""Ending what a notebook cell started when that cell is run again."""

from collections import defaultdict
from collections.abc import Callable

from IPython import get_ipython

_endings: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)


def on_rerun(end: Callable[[], None]) -> None:
    """Call `end` just before the cell that is running now runs again.

    Does nothing in a widget's callback, and where the front end sends no cell id.
    """
    cell = _current_cell()
    if cell is not None:
        get_ipython().events.register("pre_run_cell", _end_last_run)  # registers only once
        _endings[cell].append(end)


def _end_last_run(_info: object = None) -> None:
    for end in _endings.pop(_current_cell() or "", []):
        end()


def _current_cell() -> str | None:
    try:
        return str(get_ipython().kernel.get_parent()["metadata"]["cellId"])
    except (AttributeError, KeyError, TypeError):
        return None
