"""Watching a process from outside, on every system, in a way that a busy machine does not sway."""

import asyncio
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import psutil

from lifelab.classroom.files import MEGABYTE
from lifelab.pupil_code.guard import TIME_LIMIT

Loss = Literal["died", "time", "memory", "output"]
POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Limits:
    """What one run of a pupil's function over all its cases may use."""

    case_seconds: float = TIME_LIMIT  # then the kernel itself stops it, and names the line
    seconds: float = 12.0  # of processor time, and as much of waiting; then the kernel is killed
    memory: int = 1024 * MEGABYTE
    output: int = 16 * MEGABYTE
    disk: int = 64 * MEGABYTE
    files: int = 1000
    processes: int = 16


async def watch(process: psutil.Process, folder: Path, limits: Limits) -> Loss:
    """Waits until the process ends or passes a limit."""
    used = waited = 0.0
    before = _processor_seconds(family(process))
    while True:
        await asyncio.sleep(POLL_SECONDS)
        members = family(process)
        if not members or len(members) > limits.processes:
            return "died"
        with suppress(psutil.Error):  # a member ended just now
            now = _processor_seconds(members)
            used += max(now - before, 0)
            if now - before < POLL_SECONDS / 2 and not _ready_to_run(members, now > before):
                waited += POLL_SECONDS
            before = now
            if sum(member.memory_info().rss for member in members) > limits.memory:
                return "memory"
        if max(used, waited) > limits.seconds:
            return "time"
        if _overfull(folder, limits):
            return "output"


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
