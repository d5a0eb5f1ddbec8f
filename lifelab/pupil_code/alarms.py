"""Starts the tracing only once a call is late, because tracing makes loops ten times slower."""

import gc
import math
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from types import CodeType
from typing import Any

from lifelab.pupil_code.failure import NEVER_ENDS
from lifelab.pupil_code.time_limit import MAX_DEPTH, Stop, Watch, may_stop

STACK_ROOM = 60  # calls: enough for stopping code that has filled the stack
MONITOR_ID = 4  # one that Python does not reserve for debuggers, coverage or profilers
SECONDS_TO_NEXT_RING = 0.5
JUMPS_PER_LOOK = 16  # at the clock, which is slow to read under Pyodide


@contextmanager
def watching(watch: Watch) -> Iterator[Any]:
    """Gives the trace function for the call: the watch's, if steps count or no alarm works."""
    with ExitStack() as undo:
        if gc.isenabled():  # others' finalizers would count as the code's, or fail on a full stack
            gc.disable()
            undo.callback(gc.enable)
        undo.callback(sys.settrace, sys.gettrace())
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        counts = watch.max_steps < math.inf
        has_limit = counts or watch.deadline < math.inf
        if traces := counts or (
            has_limit and not (_alarm_by_thread(watch, undo) or _alarm_by_jumps(watch, undo))
        ):
            sys.setrecursionlimit(sys.getrecursionlimit() + 4 * MAX_DEPTH)  # the watch comes first
        yield watch.on_call if traces else sys.gettrace()


def _alarm_by_thread(watch: Watch, undo: ExitStack) -> bool:
    over = threading.Event()
    thread = threading.Thread(target=_ring, args=(watch, threading.get_ident(), over), daemon=True)
    try:
        thread.start()
    except RuntimeError:  # Pyodide
        return False
    undo.callback(thread.join)
    undo.callback(over.set)
    return True


def _ring(watch: Watch, thread: int, over: threading.Event) -> None:
    """At the deadline, raise a stop in the watched thread, as soon as it is in the pupil's code."""
    while (left := watch.seconds_left()) > 0:
        if over.wait(max(left, 0.001)):
            return
    import ctypes  # Pyodide, which never gets here, may lack it

    class Alarm(Stop):
        def __init__(self) -> None:  # runs in the watched thread
            watch.stopping(self, NEVER_ENDS)

    pause = 0.0
    while not over.wait(pause):
        pause = 0.001
        if may_stop(sys._current_frames()[thread].f_code.co_filename):
            sys.setrecursionlimit(sys.getrecursionlimit() + STACK_ROOM)  # the stack may be full
            alarm = ctypes.py_object(Alarm)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), alarm)
            pause = SECONDS_TO_NEXT_RING


def _alarm_by_jumps(watch: Watch, undo: ExitStack) -> bool:
    """Look at the clock as loops turn. Before 3.14, Python can miss `while True: pass`."""
    monitoring: Any = getattr(sys, "monitoring", None)
    if sys.version_info[:2] < (3, 14) or monitoring.get_tool(MONITOR_ID):
        return False
    due = cycle([True] + [False] * (JUMPS_PER_LOOK - 1)).__next__

    def on_event(code: CodeType, _offset: int, _target: int = 0) -> object:
        if due():
            if not may_stop(code.co_filename):
                return monitoring.DISABLE
            if watch.seconds_left() < 0:
                sys.setrecursionlimit(sys.getrecursionlimit() + STACK_ROOM)  # as in `_ring`
                watch.halt(NEVER_ENDS)
        return None

    monitoring.use_tool_id(MONITOR_ID, "lifelab")
    undo.callback(monitoring.free_tool_id, MONITOR_ID)
    events = monitoring.events
    for event in (events.JUMP, events.PY_START):
        monitoring.register_callback(MONITOR_ID, event, on_event)
    monitoring.set_events(MONITOR_ID, events.JUMP | events.PY_START)
    return True
