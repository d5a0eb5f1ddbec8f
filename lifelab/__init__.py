"""Learn programming with Conway's Game of Life. `docs/reference.md` describes every name here."""

from importlib import import_module
from typing import Any

# Each public name and its module. They load on first use, so the engine alone needs no widgets.
_HOMES = {
    "LifeError": "errors",
    "set_language": "notebook_errors",
    "step": "engine",
    "count_neighbours": "engine",
    "fade_step": "engine",
    "random_grid": "engine",
    "picture": "engine",
    "show": "drawing",
    "Pattern": "patterns",
    "pattern": "patterns",
    "parse_pattern": "patterns",
    "read_pattern": "patterns",
    "Board": "widgets.board",
    "playground": "widgets.playground",
    "side_by_side": "widgets.lockstep",
    "Screen": "widgets.screen",
    "plot": "plotting",
    "progress_bar": "widgets.progress_bar",
    "Result": "exercises.result",
    "check": "widgets.checking",
    "puzzle": "widgets.puzzle",
    "course_map": "widgets.course_map",
    "worksheet": "exercises.worksheet",
    "teacher_desk": "classroom",
}

# A star import has to work in the browser too, where there is no classroom.
__all__ = [name for name, home in _HOMES.items() if home != "classroom"]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'lifelab' has no attribute {name!r}", name=name)
    return getattr(import_module(f"lifelab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
