"""Learn programming with Conway's Game of Life. `docs/reference.md` describes every name here."""

from importlib import import_module

# Each public name and its module. They load on first use, so the engine alone needs no widgets.
# `__init__.pyi` says the same to type checkers.
_HOMES = {
    "LifeError": "errors",
    "set_language": "display.cell_errors",
    "step": "engine",
    "count_neighbours": "engine",
    "fade_step": "engine",
    "random_grid": "engine",
    "picture": "engine",
    "show": "display.drawing",
    "Pattern": "patterns",
    "pattern": "patterns",
    "parse_pattern": "patterns",
    "read_pattern": "patterns",
    "Board": "widgets.board.board",
    "playground": "widgets.board.playground",
    "side_by_side": "widgets.board.side_by_side",
    "Screen": "widgets.screen.screen",
    "plot": "display.plotting",
    "progress_bar": "display.progress_bar",
    "Result": "exercises.result",
    "check": "widgets.feedback.check",
    "watch": "widgets.feedback.replay",
    "puzzle": "widgets.feedback.puzzle",
    "course_map": "widgets.feedback.course_map",
    "worksheet": "exercises.worksheet",
    "teacher_desk": "classroom.forms.desk",
}

# A star import has to work in the browser too, where there is no classroom.
__all__ = [name for name, home in _HOMES.items() if not home.startswith("classroom")]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lifelab' has no attribute {name!r}", name=name)
    return getattr(import_module(f"lifelab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
