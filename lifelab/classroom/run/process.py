"""A process for one pupil's code, which answers requests and is ended when it passes a limit."""

import asyncio
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from lifelab.classroom.run import sandbox, worker
from lifelab.classroom.run.limits import POLL_SECONDS, Limits, Loss, Watchdog, family

STARTUP_SECONDS, DYING_SECONDS = 120, 2
ARRAY_TYPES = ("bool", "int", "uint", "float", "longdouble")
Reply = dict[str, Any]


class ProcessLost(Exception):
    """The process ended, or had to be ended."""

    def __init__(self, reason: Loss) -> None:
        super().__init__(reason)
        self.reason = reason


class NoProcess(Exception):
    """Python did not start, which is no pupil's fault."""


class PupilProcess:
    """Runs `worker` for the length of an `async with` block, in an empty folder of its own."""

    def __init__(self, limits: Limits, confined: bool) -> None:
        self._limits, self._confined = limits, confined
        self.loss: Loss | None = None

    async def __aenter__(self) -> Self:
        self._scratch = sandbox.scratch_folder()
        folder = Path(self._scratch.name)
        command = [sys.executable, "-c", f"import {worker.__name__} as worker; worker.main()"]
        try:
            self._child = psutil.Popen(
                sandbox.confine(command, folder) if self._confined else command,
                cwd=folder,
                env=sandbox.environment(folder),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            self._scratch.cleanup()
            raise NoProcess from error
        self.watchdog = Watchdog(self._child, folder, self._limits)
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._carry_messages, daemon=True).start()
        try:
            await self.ask("limit", self._system_limits(), seconds=STARTUP_SECONDS)
        except BaseException as error:
            await self.__aexit__()
            if isinstance(error, ProcessLost):
                raise NoProcess from error
            raise
        return self

    async def __aexit__(self, *_error: object) -> None:
        members = family(self._child)
        for member in reversed(members):
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":
            with suppress(OSError):  # what the process left behind if it ended by itself
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        deadline = time.monotonic() + DYING_SECONDS
        while any(map(family, members)) and time.monotonic() < deadline:
            time.sleep(0.002)
        self._requests.put(b"")
        self._scratch.cleanup()

    async def ask(self, request: str, *arguments: object, seconds: float | None = None) -> Reply:
        return await asyncio.to_thread(self.call, request, *arguments, seconds=seconds)

    def call(self, request: str, *arguments: object, seconds: float | None = None) -> Reply:
        """The reply to one of the requests of `worker.Session`. It is untrusted."""
        if not self.loss:
            self.watchdog.allow(seconds or self._limits.seconds)
            self._requests.put(json.dumps([request, arguments], default=list).encode() + b"\n")
        while not self.loss:
            try:
                line = self._replies.get(timeout=POLL_SECONDS)
            except queue.Empty:
                self.loss = self.watchdog.look()
                continue
            self.loss = "output" if len(line) > self._limits.output else self.watchdog.look()
            if not self.loss:
                with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError):
                    return dict(json.loads(line, object_hook=_without_huge_arrays))
                self.loss = "died"
        raise ProcessLost(self.loss)

    def _carry_messages(self) -> None:
        """In a thread, since pipes have no time-out on Windows."""
        with suppress(OSError), self._child.stdin as requests, self._child.stdout as replies:
            while request := self._requests.get():
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline(self._limits.output + 1))

    def _system_limits(self) -> dict[str, int]:
        limits = self._limits
        always = {"RLIMIT_CORE": 0, "RLIMIT_DATA": limits.memory, "RLIMIT_FSIZE": limits.disk}
        # Threads count too, and outside a sandbox so do all of the teacher's programs.
        return always | ({"RLIMIT_NPROC": 4 * limits.processes} if self._confined else {})


def _without_huge_arrays(data: dict[str, Any]) -> dict[str, Any]:
    if "array" in data and data["dtype"].rstrip("0123456789") not in ARRAY_TYPES:
        raise ValueError  # a type such as "V2000000000" would take the grader's memory
    return data
