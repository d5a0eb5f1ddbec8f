"""Learn programming with Conway's Game of Life. `docs/reference.md` describes every name here."""

import re
from importlib import import_module
from pathlib import Path

# The stub lists each public name and its module. They load on first use, so the engine alone needs
# no widgets.
_STUB = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in re.findall(r"from lifelab\.(\S+) import (\w+)", _STUB)}

# A star import has to work in the browser too, where there is no classroom.
__all__ = [name for name, home in _HOMES.items() if not home.startswith("classroom")]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lifelab' has no attribute {name!r}", name=name)
    return getattr(import_module(f"lifelab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
