"""What runs inside a pupil's kernel. It gets code and cases, but no expected result and no seed."""

import builtins
import dataclasses
import gc
import json
import linecache
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from time import perf_counter, process_time
from typing import Any, TypeVar

import numpy as np
from IPython import get_ipython

from lifelab.exercises.judging.running import Run, run_answer
from lifelab.exercises.literals import decode
from lifelab.pupil_code import Outcome, guarded
from lifelab.pupil_code.failure import NEVER_ENDS

Attempt = TypeVar("Attempt", Run, Outcome)
FAIR_SHARE = 0.8  # of the time limit, that code must have spent on a processor

_namespace: dict[str, Any] = {}
_pristine: dict[str, Any] = {}
_numbers = count()
_shell: Any = get_ipython()
_publish = _shell and _shell.display_pub.publish


def reply(mime_type: str, function: str, *arguments: object) -> None:
    """Sends what one of the functions below returns to the grader."""
    _publish({mime_type: globals()[function](*arguments) or ""})


def prepare(limits: dict[str, int]) -> None:
    """Lets the system refuse at once what the grader's watchdog would notice only later."""
    _shell.display_pub.publish = lambda *_arguments, **_options: None
    _pristine.update(builtins=dict(vars(builtins)), depth=sys.getrecursionlimit())
    gc.freeze()
    if sys.platform != "win32":
        import resource

        for name, limit in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, name), (limit, limit))


def begin() -> None:
    """Forgets the last answer, and makes random ones behave alike in every grading."""
    vars(builtins).update(_pristine["builtins"])
    sys.setrecursionlimit(_pristine["depth"])
    _namespace.clear()
    _namespace["__name__"] = "__main__"
    gc.collect()
    random.seed(0)
    np.random.seed(0)


def run_statement(source: str, line: int, seconds: float) -> str:
    """Runs a top-level statement under its own line numbers. Returns its failure as JSON."""
    name, text = f"<cell {next(_numbers)}>", "\n" * (line - 1) + source + "\n"
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)

    def run() -> None:
        exec(compile(text, name, "exec"), _namespace)

    failure = _patiently(lambda limit: guarded(run, seconds=limit), seconds).failure
    return json.dumps(failure and dataclasses.asdict(failure))


def run_function(name: str, cases: str, seconds: float, longest: int) -> str:
    """What a function does with the cases, as JSON: null if there is none, "" if it is too much."""
    if not callable(function := _namespace.get(name)):
        return "null"
    arguments = decode(json.loads(cases))
    run = _patiently(lambda limit: run_answer(function, arguments, seconds=limit), seconds)
    text = json.dumps(run.to_json(), separators=(",", ":"))
    return text if len(text) <= longest else ""


def _patiently(attempt: Callable[[float], Attempt], seconds: float) -> Attempt:
    """Code that is cut off while the machine is busy gets another try, with as much more time."""
    stretch = 1.0
    while True:
        processor, clock = process_time(), perf_counter()
        result = attempt(seconds * stretch)
        last = result.trials[-1] if isinstance(result, Run) else result
        if not last.failure or last.failure.kind != NEVER_ENDS:
            return result
        share = (process_time() - processor) / (perf_counter() - clock)
        if share * stretch >= FAIR_SHARE:
            return result
        stretch = 1.5 / max(share, 0.1 / stretch)
