"""Grades a class: several notebooks at a time, each in a kernel of its own."""

import asyncio
import os
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil

from lifelab.classroom.assign.assignment import FILE_NAME, OWN_FOLDER, Assignment, read_assignment
from lifelab.classroom.assign.worksheets import GENERATED
from lifelab.classroom.collect.archives import Unreadable, files_in
from lifelab.classroom.collect.handins import HandIn, find_handins
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import Written, prepare_folder
from lifelab.classroom.report.folder import JSON, write_reports
from lifelab.classroom.report.moodle import read_sheet
from lifelab.classroom.report.results import ClassResults, Pupil, sort_key
from lifelab.classroom.run.kernel import Kernel, NoKernel
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.marking import Marker
from lifelab.classroom.run.sandbox import confinement_works
from lifelab.errors import LifeError
from lifelab.language import _, speaking

Progress = Callable[[int, int], None]
Value = TypeVar("Value")
MAX_JOBS = 8  # beyond that, judging in this process is the bottleneck


async def grade_folder(
    place: Path,
    sources: Sequence[Path],
    out: Path,
    moodle: Path | None = None,
    *,
    progress: Progress = lambda done, total: None,
    jobs: int | None = None,
    limits: Limits | None = None,
) -> Written:
    """From the assignment at `place` and its hand-ins to the results folder `out`."""
    assignment = read_assignment(place)
    sheet = read_sheet(moodle, assignment.language) if moodle else None
    if any(source.resolve().is_relative_to(out.resolve()) for source in sources):
        raise LifeError(_("The results need a folder of their own, without the hand-ins in it."))
    with ExitStack() as stack, speaking(assignment.language):
        skip = _not_handins(place.parent if place.is_file() else place, out)
        files = [file for source in sources for file in files_in(source, stack, skip)]
        handins, others = find_handins(files)
        if not handins:
            raise LifeError(_("There are no hand-ins in {folder}.").format(folder=sources[0]))
        prepare_folder(out)
        pupils = await _grade_all(assignment, handins, progress, jobs, limits or Limits())
        ignored = ["/".join(file.parts) for file in others]
        results = ClassResults(
            assignment, sorted(pupils, key=sort_key), confinement_works(), ignored
        )
        return write_reports(results, sheet, out)


def run_to_end(work: Coroutine[Any, Any, Value]) -> Value:
    """Like `asyncio.run`, so that Ctrl+C ends the kernels, but also where a loop is running."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: run_to_end(work)).result()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:  # as ZeroMQ needs
        return runner.run(work)


def _not_handins(folder: Path, out: Path) -> set[Path]:
    """The teacher's own files and results, should they lie among the hand-ins."""
    own = [folder / name for name in (*GENERATED, FILE_NAME, OWN_FOLDER)]
    results = [path.parent for path in folder.glob(f"*/{JSON}")]
    return {path.resolve() for path in (out, *own, *results, *folder.glob("earlier-*"))}


async def _grade_all(
    assignment: Assignment,
    handins: Sequence[HandIn],
    progress: Progress,
    jobs: int | None,
    limits: Limits,
) -> list[Pupil]:
    progress(0, len(handins))
    marker, waiting = Marker(assignment), iter(enumerate(handins))
    pupils: dict[int, Pupil] = {}

    async def work() -> None:
        for number, handin in waiting:
            pupils[number] = await _grade(handin, marker, Kernel(limits, confinement_works()))
            progress(len(pupils), len(handins))
            await asyncio.sleep(0)  # a worksheet of puzzles alone never waits for a kernel

    async with asyncio.TaskGroup() as workers:
        for _job in range(min(jobs or _default_jobs(limits), len(handins))):
            workers.create_task(work())
    return [pupils[number] for number in sorted(pupils)]


async def _grade(handin: HandIn, marker: Marker, kernel: Kernel) -> Pupil:
    name = handin.name
    try:
        notebook = read_notebook(handin.file.read())
        name = name if handin.moodle_id else notebook.name or name
        marks = await marker.marks(notebook, kernel)
        return Pupil(name, handin.path, handin.moodle_id, marks=marks)
    except Unreadable as error:
        return Pupil(name, handin.path, handin.moodle_id, error.status)
    except NoKernel:
        return Pupil(name, handin.path, handin.moodle_id, "not-run")
    except Exception:  # no file, however odd, may end the batch
        return Pupil(name, handin.path, handin.moodle_id, "unreadable")
    finally:
        await kernel.stop()


def _default_jobs(limits: Limits) -> int:
    """One for each core, as far as the free memory would hold them all at their limit."""
    cores = os.cpu_count() or 1
    with suppress(AttributeError):  # macOS cannot tell
        cores = len(psutil.Process().cpu_affinity())
    return max(1, min(cores, MAX_JOBS, psutil.virtual_memory().available // limits.memory))
