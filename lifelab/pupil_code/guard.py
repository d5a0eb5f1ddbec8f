"""Run a pupil's function with a time limit, with its prints caught and without `input()`."""

import builtins
import io
import math
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from lifelab.pupil_code.alarms import watching
from lifelab.pupil_code.failure import ASKS_INPUT, Failure, failure_of
from lifelab.pupil_code.time_limit import Watch

TIME_LIMIT = 2.0
MAX_PRINTED = 4000

_one_at_a_time = threading.RLock()  # the console belongs to the whole process
_inside = ContextVar("inside", default=False)


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    printed: str = ""
    failure: Failure | None = None
    built_ins: frozenset[str] = frozenset()  # names of lifelab's own functions that ran
    steps: int = 0  # lines that ran


class _Prints(io.TextIOBase):
    """Keeps the start of what is printed and drops the rest."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MAX_PRINTED:
            self.text += text
            if len(self.text) >= MAX_PRINTED:
                self.text = self.text[:MAX_PRINTED] + "…"
        return len(text)


def is_guarded() -> bool:
    """Whether this code runs inside a guarded call."""
    return _inside.get()


def guarded(
    function: Callable[..., Any],
    *args: Any,
    seconds: float = TIME_LIMIT,
    max_steps: float = math.inf,
) -> Outcome:
    """What comes of `function(*args)`. Nothing but an interrupt from outside is raised.

    With `max_steps` the call is traced, which is slower and fills in `built_ins` and `steps`.
    """
    value, failure, prints = None, None, _Prints()
    with _one_at_a_time:
        watch = Watch(sys._getframe(), seconds, max_steps)
        try:
            with _console(prints, lambda *_prompt: watch.halt(ASKS_INPUT)), watching(watch) as hook:
                try:
                    sys.settrace(hook)
                    value = function(*args)
                finally:  # or clearing up would count as the function's steps
                    sys.settrace(None)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            failure = failure_of(error)
    if watch.first_stop:
        failure = failure_of(watch.first_stop, watch.reason, watch.endless_loop())
    return Outcome(value, prints.text, failure, frozenset(watch.built_ins), watch.steps)


@contextmanager
def _console(prints: Any, ask: Any) -> Iterator[None]:
    before = sys.stdout, sys.stderr, sys.stdin, builtins.input
    sys.stdout, sys.stderr, sys.stdin, builtins.input = prints, prints, io.StringIO(), ask
    entered = _inside.set(True)
    try:
        yield
    finally:
        _inside.reset(entered)
        sys.stdout, sys.stderr, sys.stdin, builtins.input = before
