"""Cuts off a pupil's code after a number of steps, or at a deadline.

It works by tracing, since Windows has no alarm signal and Pyodide no threads either. So it acts
between lines, and cannot end a single long call into C, such as `10 ** 10 ** 10`. Other libraries
are never cut off, because they may hold locks.
"""

import dis
import sys
from functools import cache
from pathlib import Path
from time import monotonic
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import Any, NoReturn

from lifelab.pupil_code.failure import NEVER_ENDS, PACKAGE, is_pupils

STEPS_PER_LOOK = 128  # at the limits, since looking costs more than a step
LAST_STEPS = 0.02  # this share is followed one by one, to see which loop keeps turning
LIBRARY_CALL = 4  # steps: a library's lines are not counted
MAX_DEPTH = 500  # calls within calls

_WORKING_PARTS = ("engine", "patterns", "game", "widgets")  # these could do a pupil's task
# `while True: pass` can compile to this, which starts no new line. Since 3.13 a jump is two words.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1 if sys.version_info < (3, 13) else 2])

clock = monotonic


class Stop(BaseException):
    """Unwinds the pupil's code."""


class Watch:
    """Traces what `caller` calls, counts its lines, and stops it at a limit."""

    def __init__(self, caller: FrameType, seconds: float, max_steps: float) -> None:
        self.caller, self.max_steps = caller, max_steps
        self.deadline = clock() + seconds
        self.steps = 0
        self.built_ins: set[str] = set()  # lifelab's functions that the code called
        self.reason: str | None = None
        self.first_stop: Stop | None = None  # knows the line
        self._next_look = 0
        self._max_depth = MAX_DEPTH + sum(1 for _frame in walk_stack(caller))
        self._top_lines: dict[FrameType, int] = {}  # of each running call, in the last steps

    def seconds_left(self) -> float:
        return self.deadline - clock()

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
        self.reason, self.first_stop = self.reason or reason, self.first_stop or stop
        self._next_look = 0
        sys.settrace(self.on_call)
        frame: FrameType | None = sys._getframe()
        while frame is not None and frame is not self.caller:
            if may_stop(frame.f_code.co_filename) and not isinstance(frame.f_trace, _Rearm):
                frame.f_trace = self.on_line
            frame = frame.f_back
        return stop

    def on_call(self, frame: FrameType, _event: str, _arg: Any) -> Any:
        code = frame.f_code
        if not is_pupils(code.co_filename):
            self.steps += LIBRARY_CALL
            if _folder(code.co_filename) in _WORKING_PARTS:
                self._note_built_in(frame)
            if not may_stop(code.co_filename):
                return None
        elif _JUMP_TO_ITSELF in code.co_code:
            frame.f_trace = self.on_line  # Python 3.13 wants this before the next line
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _arg: Any) -> None:
        self.steps += 1
        if self.steps >= self._next_look and event in ("line", "opcode"):
            self._look(frame)

    def _look(self, frame: FrameType) -> None:
        if reason := self.reason or self._limit_passed():
            frame.f_trace = _Rearm(self, frame)
            self.halt(reason)
        if self.steps < self.max_steps * (1 - LAST_STEPS):
            self._next_look = self.steps + STEPS_PER_LOOK
        elif line := frame.f_lineno:
            self._top_lines[frame] = min(line, self._top_lines.get(frame, line))

    def _limit_passed(self) -> str | None:
        if self.steps > self.max_steps or clock() > self.deadline:
            return NEVER_ENDS
        try:
            sys._getframe(self._max_depth)
        except ValueError:  # the stack is not so deep
            return None
        return RecursionError.__name__

    def _note_built_in(self, frame: FrameType) -> None:
        """Only the one that the code called itself, and whether it had it take several steps."""
        above = frame.f_back
        if above is self.caller or (above and not _folder(above.f_code.co_filename)):
            self.built_ins.add(frame.f_code.co_name)
            if frame.f_locals.get("generations", 1) != 1:
                self.built_ins.add("generations")


class _Rearm:
    """Turns tracing on again, so that a bare `except:` cannot keep a loop alive.

    When a trace function raises, Python ends all tracing and then drops the frame's `f_trace`.
    This object stands there, and is the first to learn of it.
    """

    def __init__(self, watch: Watch, frame: FrameType) -> None:
        self.watch, self.frame = watch, frame

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        self.watch.on_line(frame, event, arg)

    def __del__(self) -> None:
        self.frame.f_trace = self.watch.on_line
        sys.settrace(self.watch.on_call)


@cache
def may_stop(filename: str) -> bool:
    return is_pupils(filename) or _folder(filename) in ("engine", "patterns")


@cache
def _folder(filename: str) -> str:
    """The part of lifelab that a file belongs to, or ""."""
    path = Path(filename)
    return path.relative_to(PACKAGE).parts[0] if path.is_relative_to(PACKAGE) else ""
