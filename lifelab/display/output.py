"""Where output goes: into a notebook's cell, or to the console as text."""

import sys
from collections.abc import Callable
from typing import Any

from lifelab.pupil_code.guard import is_guarded


def notebook_shell() -> Any:
    """IPython's shell if this code runs in a notebook, or else None."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell if getattr(shell, "kernel", None) else None


def shows_html() -> bool:
    """Not while a check or a board calls a pupil's function: those catch only what is printed."""
    return bool(notebook_shell()) and not is_guarded()


def show_output(html: Callable[[], str], text: str, *, printed: str | None = None) -> None:
    """HTML with `text` as its fallback. Where none shows, `printed` or else `text` is printed."""
    if shows_html():
        from IPython.display import display

        display({"text/html": html(), "text/plain": text}, raw=True)
    else:
        print(text if printed is None else printed)
