"""Cuts off a pupil's code at a deadline.

It works by tracing, since Windows has no alarm signal and Pyodide no threads either. So it acts
between lines, and cannot end a single long call into C, such as `10 ** 10 ** 10`. Other libraries
are never cut off, because they may hold locks.
"""

import dis
import math
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from time import monotonic
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NoReturn

from lifelab import engine, patterns
from lifelab.pupil_code.failure import NEVER_ENDS, is_pupils

CALLS_PER_LOOK = 8  # at the room that is left on the stack
STACK_ROOM = 60  # calls: enough for those before the next look, and for stopping them


class Stop(BaseException):
    """Unwinds the pupil's code."""


class Watch:
    """Traces one call: stops it when it is late, and notes which of lifelab's functions it uses."""

    def __init__(
        self, seconds: float, clock: Callable[[], float] = monotonic, max_steps: float = math.inf
    ) -> None:
        self.clock, self.max_steps = clock, max_steps
        self.deadline = clock() + seconds
        self.steps = 0  # lines that were traced
        self.built_ins: set[str] = set()
        self.reason: str | None = None
        self.first_stop: Stop | None = None  # knows the line
        self.caller: FrameType | None = None
        self._calls = 0
        self._half_time = self.deadline - seconds / 2
        self._top_lines: dict[FrameType, int] = {}  # of each running call, since half time

    def endless_loop(self) -> tuple[FrameType, int] | None:
        """The head of the outermost loop that kept turning, which is not where the stop came."""
        stack = walk_tb(self.first_stop.__traceback__ if self.first_stop else None)
        for frame, _line in stack if self.reason == NEVER_ENDS else ():
            if frame in self._top_lines and is_pupils(frame.f_code.co_filename):
                return frame, self._top_lines[frame]
        return None

    def halt(self, reason: str) -> NoReturn:
        raise self.stopping(Stop(), reason)

    def stopping(self, stop: Stop, reason: str) -> Stop:
        """Note a stop, and trace from here on, so that code which catches it is stopped again."""
        self.deadline = 0
        self.reason, self.first_stop = self.reason or reason, self.first_stop or stop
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
        self._calls += 1
        if self._calls % CALLS_PER_LOOK == 0 and not _has_room(STACK_ROOM):
            # On a full stack the tracing itself would fail, and a bare `except:` would run on.
            self.deadline, self.reason = 0, self.reason or RecursionError.__name__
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
        if event in ("line", "opcode"):
            self.steps += 1
            now = self.clock()
            if now > self.deadline or self.steps > self.max_steps:
                frame.f_trace = _Rearm(self, frame)
                self.halt(NEVER_ENDS)
            if now > self._half_time and (line := frame.f_lineno):
                self._top_lines[frame] = min(line, self._top_lines.get(frame, line))
        elif event == "return" and not self.first_stop:
            self._top_lines.pop(frame, None)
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


def _has_room(calls: int) -> bool:
    try:
        return calls == 0 or _has_room(calls - 1)
    except RecursionError:
        return False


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
