"""Watching a process from outside, on every system, in a way that a busy machine does not sway."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Literal

import psutil

from lifelab.classroom.files import MEGABYTE
from lifelab.pupil_code.guard import TIME_LIMIT

Loss = Literal["died", "time", "memory", "output"]
POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Limits:
    """What one statement, or one run of a pupil's function over all its cases, may use."""

    case_seconds: float = TIME_LIMIT  # then the process itself stops it, and names the line
    seconds: float = 12.0  # of processor time, and as much of waiting; then the process is killed
    notebook_seconds: float = 300.0  # for all of one notebook
    memory: int = 1024 * MEGABYTE
    output: int = 16 * MEGABYTE
    disk: int = 64 * MEGABYTE
    files: int = 1000
    processes: int = 16


class Watchdog:
    """Counts a process's time, and tells when the process has ended or passed a limit."""

    def __init__(self, process: psutil.Process, folder: Path, limits: Limits) -> None:
        self._process, self._folder, self._limits = process, folder, limits
        self._processor_seconds = self.total_seconds = 0.0
        self._looked = monotonic()
        self.allow(limits.seconds)

    def allow(self, seconds: float) -> None:
        """From now on, so much processor time and as much of waiting."""
        self._allowed, self._used, self._waited = seconds, 0.0, 0.0

    def look(self) -> Loss | None:
        """It looks at most once in POLL_SECONDS, however often it is asked."""
        if monotonic() - self._looked < POLL_SECONDS:
            return None
        self._looked = monotonic()
        members = family(self._process)
        if not members or len(members) > self._limits.processes:
            return "died"
        with suppress(psutil.Error):  # a member ended just now
            now = _processor_seconds(members)
            used, self._processor_seconds = max(now - self._processor_seconds, 0), now
            is_idle = used < POLL_SECONDS / 2 and not _ready_to_run(members, used > 0)
            self._used += used
            self._waited += POLL_SECONDS * is_idle
            self.total_seconds += POLL_SECONDS if is_idle else used
            if sum(member.memory_info().rss for member in members) > self._limits.memory:
                return "memory"
        if max(self._used, self._waited) > self._allowed:
            return "time"
        return "output" if _overfull(self._folder, self._limits) else None


def family(process: psutil.Process) -> list[psutil.Process]:
    """The process and all that it started, or nothing if it has ended."""
    try:
        if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            return [process, *process.children(recursive=True)]
    except psutil.Error:
        pass
    return []


def _processor_seconds(members: list[psutil.Process]) -> float:
    seconds = 0.0
    for member in members:
        with suppress(psutil.Error):
            seconds += sum(member.cpu_times()[:2])
    return seconds


def _ready_to_run(members: list[psutil.Process], advanced: bool) -> bool:
    """Tells queueing for a core or a disk, which is not the pupil's fault, from sleeping."""
    if sys.platform != "linux":
        return advanced  # elsewhere a sleeping process counts as running too
    busy = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    return any(member.status() in busy for member in members)


def _overfull(folder: Path, limits: Limits) -> bool:
    size = count = 0
    for parent, folders, names in os.walk(folder):
        count += len(folders) + len(names)
        if count > limits.files:
            return True
        for name in names:
            with suppress(OSError):
                size += Path(parent, name).lstat().st_size
    return size > limits.disk
