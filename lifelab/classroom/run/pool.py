"""Marks a class's notebooks, several at a time."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress

import psutil

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run import sandbox
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.marking import Marker
from lifelab.classroom.run.process import NoProcess
from lifelab.classroom.run.score import Score, fault_score

MAX_JOBS = 8  # beyond that, judging in this process is the bottleneck


async def judge_all(
    assignment: Assignment,
    notebooks: Sequence[tuple[Notebook, Sequence[Item]]],
    progress: Callable[[int, int], None] = lambda done, total: None,
    jobs: int | None = None,
    limits: Limits | None = None,
) -> list[dict[str, Score] | None]:
    """Each notebook's marks for the items beside it, or None where Python did not start."""
    progress(0, len(notebooks))
    limits = limits or Limits()
    marker = Marker(assignment, limits, sandbox.confinement_works())
    waiting = iter(enumerate(notebooks))
    found: dict[int, dict[str, Score] | None] = {}

    async def work() -> None:
        for number, (notebook, items) in waiting:
            try:
                found[number] = await marker.marks(notebook.code, items)
            except NoProcess:
                found[number] = None
            except Exception as error:  # no notebook, however odd, may end the batch
                found[number] = {item.id: fault_score(repr(error)) for item in items}
            progress(len(found), len(notebooks))
            await asyncio.sleep(0)  # a notebook that needs no process never waits

    async with asyncio.TaskGroup() as workers:
        for _job in range(min(jobs or _default_jobs(limits), len(notebooks))):
            workers.create_task(work())
    return [found[number] for number in sorted(found)]


def _default_jobs(limits: Limits) -> int:
    """One for each core, as far as the free memory would hold them all at their limit."""
    cores = os.cpu_count() or 1
    with suppress(AttributeError):  # macOS cannot tell
        cores = len(psutil.Process().cpu_affinity())
    return max(1, min(cores, MAX_JOBS, psutil.virtual_memory().available // limits.memory))
