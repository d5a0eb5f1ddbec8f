"""Cuts off a pupil's code at a deadline.

It works by tracing, since Windows has no alarm signal and Pyodide no threads either. So it acts
between lines, and cannot end a single long call into C, such as `10 ** 10 ** 10`. Other libraries
are never cut off, because they may hold locks.
"""

import dis
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any, NoReturn

from lifelab import engine, patterns
from lifelab.pupil_code.failure import NEVER_ENDS, is_pupils


class Stop(BaseException):
    """Unwinds the pupil's code."""


class Watch:
    """Traces one call: stops it when it is late, and notes which of lifelab's functions it uses."""

    def __init__(self, seconds: float, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self.deadline = clock() + seconds
        self.built_ins: set[str] = set()
        self.reason: str | None = None
        self.first_stop: Stop | None = None  # knows the line
        self.caller: FrameType | None = None

    def halt(self, reason: str) -> NoReturn:
        raise self.stopping(Stop(), reason)

    def stopping(self, stop: Stop, reason: str) -> Stop:
        """Note a stop, and trace from here on, so that code which catches it is stopped again."""
        self.deadline = 0
        if self.first_stop is None:
            self.reason, self.first_stop = reason, stop
        self.trace()
        return stop

    def trace(self) -> None:
        sys.settrace(self.on_call)
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame is not self.caller:
            if may_stop(frame.f_code.co_filename) and not isinstance(frame.f_trace, _Rearm):
                frame.f_trace = self.on_line
            frame = frame.f_back

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        code = frame.f_code
        if not may_stop(code.co_filename):
            return None
        if _is_built_in(code.co_filename):
            self.built_ins.add(code.co_name)
        elif _jumps_on_the_spot(code):
            frame.f_trace = self.on_line  # Python 3.13 wants this before the next line
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _arg: Any) -> Any:
        if self.clock() > self.deadline and event in ("line", "opcode"):
            frame.f_trace = _Rearm(self, frame)
            self.halt(NEVER_ENDS)
        return None  # keeps this function in place


class _Rearm:
    """Turns tracing on again, so that a bare `except:` cannot keep a loop alive.

    When a trace function raises, Python ends all tracing and then drops the frame's `f_trace`.
    """

    def __init__(self, watch: Watch, frame: FrameType) -> None:
        self.watch, self.frame = watch, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> Any:
        return self.watch.on_line(frame, event, arg)

    def __del__(self) -> None:
        self.frame.f_trace = self.watch.on_line
        sys.settrace(self.watch.on_call)


@cache
def _is_built_in(filename: str) -> bool:
    return any(Path(filename).is_relative_to(part.__path__[0]) for part in (engine, patterns))


@cache
def may_stop(filename: str) -> bool:
    return is_pupils(filename) or _is_built_in(filename)


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """`while True: pass` can compile to one jump to itself, which starts no new line."""
    return any(
        step.opname == "JUMP_BACKWARD" and step.argval == step.offset
        for step in dis.get_instructions(code)
    )
