"""Errors in a notebook's cells, shown in the lesson's language and without library frames."""

import sys
import traceback
from types import TracebackType
from typing import Any

from lifelab.display.output import notebook_shell
from lifelab.language import _, switch_language
from lifelab.pupil_code import explain
from lifelab.pupil_code.failure import failure_of, is_pupils

MAX_CALLERS = 3


def set_language(language: str) -> None:
    """Have lifelab speak "de", "ru" or "en". In a notebook it then explains Python's errors too."""
    switch_language(language)
    if shell := notebook_shell():
        shell.set_custom_exc((Exception,), _show_error)
        shell.showsyntaxerror = lambda *_args, **_options: _show_error(shell, *sys.exc_info())


def _show_error(
    shell: Any, kind: Any, error: Any, frames: TracebackType | None, tb_offset: int | None = None
) -> None:
    sys.last_type, sys.last_value, sys.last_traceback = kind, error, frames  # for %tb and %debug
    own = [frame for frame in traceback.extract_tb(frames) if is_pupils(frame.filename)]
    callers = [
        _("Called from line {line}: {source}").format(line=at.lineno, source=at.line)
        for at in reversed(own[-MAX_CALLERS - 1 : -1])
    ]
    # The hook through which every kernel, Pyodide's too, sends an error to the notebook.
    shell._showtraceback(kind, error, [*explain(failure_of(error)).splitlines(), *callers])
