"""Errors in a notebook's cells, shown in the lesson's language and without library frames."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from lifelab.display.output import notebook_shell
from lifelab.display.output_cap import cap_output
from lifelab.language import _, switch_language
from lifelab.pupil_code import explain
from lifelab.pupil_code.failure import failure_of, is_pupils

MAX_CALLERS = 3


def set_language(language: str) -> None:
    """Have lifelab speak "de", "ru" or "en". In a notebook it then explains Python's errors too."""
    switch_language(language)
    if shell := notebook_shell():
        cap_output(shell)
        # Widgets such as `interact` call these too, and so bypass `set_custom_exc`.
        for name in ("showtraceback", "showsyntaxerror"):
            setattr(shell, name, partial(_show_error, shell, getattr(type(shell), name)))


def _show_error(shell: Any, show_plainly: Callable[..., None], *args: Any, **options: Any) -> None:
    # An error that is found before the cell is compiled, as in its indentation, is handed over.
    kind, error, frames = args[0] if args and isinstance(args[0], tuple) else sys.exc_info()
    if not isinstance(error, Exception | KeyboardInterrupt):  # as for %tb
        show_plainly(shell, *args, **options)
        return
    sys.last_type, sys.last_value, sys.last_traceback = kind, error, frames  # for %tb and %debug
    own = [frame for frame in traceback.extract_tb(frames) if is_pupils(frame.filename)]
    callers = [
        _("Called from line {line}: {source}").format(line=at.lineno, source=at.line)
        for at in reversed(own[-MAX_CALLERS - 1 : -1])
    ]
    failure = failure_of(error)
    if isinstance(error, KeyboardInterrupt):
        failure = replace(failure, kind="LifeError", detail=_("Stopped before the end."))
    # The hook through which every kernel, Pyodide's too, sends an error to the notebook.
    shell._showtraceback(kind, error, [*explain(failure).splitlines(), *callers])
