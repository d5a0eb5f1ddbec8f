"""What runs inside a pupil's process. It gets code and cases, but no expected result and no seed.

Each line on standard input is a request, and gets one line of JSON in reply.
"""

import ast
import asyncio
import builtins
import dataclasses
import inspect
import json
import linecache
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lifelab.classroom.run import stand_ins
from lifelab.exercises.judging.experiments import run_experiment
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.running import Run, run_answer
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.result import Result
from lifelab.pupil_code import guarded
from lifelab.pupil_code.failure import NEVER_ENDS

FAIR_SHARE = 0.8  # of the time limit, that an answer must have spent on a processor
Reply = dict[str, Any]


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # so that the pupil's code meets no message
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Session(requests, replies).serve()


class Session:
    """An IPython shell. The public methods after `serve` are the requests."""

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._shell = _quiet_shell()
        self._names: dict[str, Any] = self._shell.user_ns
        self._held: list[tuple[Callable[..., Any], dict[str, Any]]] = []
        self._last_names: dict[str, Any] = {}
        self._in_statement = False
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self._builtins, self._depth = dict(vars(builtins)), sys.getrecursionlimit()
        stand_ins.install(check=self._check, puzzle=self._puzzle)
        self._names.update(check=self._check, puzzle=self._puzzle)  # should their cell be deleted
        sleep = time.sleep
        time.sleep = lambda seconds: None if self._in_statement else sleep(seconds)
        random.seed(0)
        np.random.seed(0)

    def serve(self) -> bool:
        """Replies until the request "resume", and returns its argument."""
        while line := self._requests.readline():
            request, arguments = json.loads(line)
            if request == "resume":
                return bool(arguments[0])
            try:
                reply = getattr(self, request)(*arguments) or {}
            except Exception as error:
                is_ours = self._builtins.items() <= vars(builtins).items()
                reply = {"fault": f"{error!r}"} if is_ours else {}
            builtins.__dict__.update(self._builtins)
            sys.setrecursionlimit(max(self._depth, sys.getrecursionlimit()))
            self._send(reply)
        os._exit(0)

    def limit(self, limits: dict[str, int]) -> None:
        """Lets the system refuse at once what the grader's watchdog would notice only later."""
        if sys.platform != "win32":
            import resource

            for name, limit in limits.items():
                with suppress(ValueError, OSError):
                    resource.setrlimit(getattr(resource, name), (limit, limit))

    def statement(self, cell: int, line: int, source: str, seconds: float) -> Reply:
        """Runs a top-level statement. A call of `check` in it replies first, with an "offer"."""
        self._in_statement = True
        outcome = guarded(self._execute, cell, line, source, seconds=seconds, clock=self._clock)
        self._in_statement = False
        return {"failure": outcome.failure and dataclasses.asdict(outcome.failure)}

    def hold(self, name: str) -> Reply:
        """Keeps the function that has this name now, and replies with its number."""
        return {"held": self._hold(self._names.get(name))}

    def bring_back(self, held: int, name: str, with_its_helpers: bool) -> None:
        """After the last cell, gives a function its name again, and perhaps its earlier helpers."""
        self._last_names = self._last_names or dict(self._names)
        function, earlier = self._held[held]
        self._names.update(self._last_names)
        if with_its_helpers:
            for hidden in self._builtins:
                if not hidden.startswith("_"):
                    self._names.pop(hidden, None)
            self._names.update(earlier)
        self._names[name] = function

    def replace(self, name: str, program: str, function: str) -> None:
        self._names[name] = define(program, function)

    def run(self, held: int, cases: list[Any], seconds: float) -> Reply:
        return {"run": _run_patiently(self._held[held][0], decode(cases), seconds).to_json()}

    def experiment(self, held: int, request: dict[str, Any]) -> Reply:
        return run_experiment(self._held[held][0], request)

    def _execute(self, cell: int, line: int, source: str) -> None:
        """Under the line numbers that the pupil sees, and with the shell's `__future__` imports."""
        filename, tree = f"<cell {cell}>", ast.increment_lineno(ast.parse(source), line - 1)
        _remember(filename, line, source)
        match tree.body:
            case [ast.Expr(value)]:
                code = self._shell.compile(ast.Expression(value), filename, "eval")
            case _:
                code = self._shell.compile(tree, filename, "exec")
        result = eval(code, self._names)
        if code.co_flags & inspect.CO_COROUTINE:
            result = asyncio.run(result)
        if result is not None:
            self._shell.displayhook.update_user_ns(result)  # sets the variable `_`

    def _check(self, exercise_id: str, answer: Any) -> Result:
        """Offers the answer to the grader, and serves its requests until it has judged it."""
        if not self._in_statement or threading.current_thread() is not threading.main_thread():
            return Result(True, None, "")
        offer = {"offer": str(exercise_id), "held": self._hold(answer)}
        if callable(answer):
            offer["name"] = str(getattr(answer, "__name__", ""))
        else:
            value = getattr(answer, "grid", answer)
            offer["value"] = encode(None if value is ... else value)
        self._in_statement, self._paused_at = False, time.process_time()
        try:
            self._send(offer)
            return Result(self.serve(), None, "")
        finally:
            self._paused_for += time.process_time() - self._paused_at
            self._in_statement, self._paused_at = True, None

    def _puzzle(self, exercise_id: str, answer: Any = None) -> None:
        self._check(exercise_id, answer)

    def _hold(self, function: object) -> int | None:
        if not callable(function):
            return None
        self._held.append((function, dict(self._names)))
        return len(self._held) - 1

    def _clock(self) -> float:
        """Processor time, which a busy machine does not sway, without that of judging answers."""
        return (self._paused_at or time.process_time()) - self._paused_for

    def _send(self, reply: Reply) -> None:
        self._replies.write(json.dumps(reply, separators=(",", ":")).encode() + b"\n")
        self._replies.flush()


def _quiet_shell() -> Any:
    """It runs no program and times nothing: `!pip install` and `%timeit` answer no exercise."""
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.system = shell.getoutput = stand_ins.nothing
    shell.magics_manager.register_function(stand_ins.nothing, "line_cell", "timeit")
    shell.compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return shell


def _remember(filename: str, line: int, source: str) -> None:
    """Puts a statement into its cell's text, from which failures and diagnoses quote."""
    lines = linecache.getlines(filename)
    own = [f"{text}\n" for text in source.split("\n")]
    lines += ["\n"] * (line - 1 - len(lines))
    lines[line - 1 : line - 1 + len(own)] = own
    linecache.cache[filename] = (0, None, lines, filename)


def _run_patiently(function: Callable[..., Any], cases: list[Any], seconds: float) -> Run:
    """Code that is cut off while the machine is busy gets another try, with as much more time."""
    stretch = 1.0
    while True:
        processor, clock = time.process_time(), time.perf_counter()
        run = run_answer(function, cases, seconds=seconds * stretch)
        failure = run.trials[-1].failure
        if not failure or failure.kind != NEVER_ENDS:
            return run
        share = (time.process_time() - processor) / (time.perf_counter() - clock)
        if share * stretch >= FAIR_SHARE:
            return run
        stretch = 1.5 / max(share, 0.1 / stretch)
