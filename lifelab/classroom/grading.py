"""Grades a class: several notebooks at a time, each in a kernel of its own."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from lifelab.classroom.assign.assignment import FILE_NAME, OWN_FOLDER, Assignment, read_assignment
from lifelab.classroom.assign.worksheets import GENERATED
from lifelab.classroom.collect.archives import Unreadable, files_in
from lifelab.classroom.collect.handins import HandIn, find_handins
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import Written, prepare_folder
from lifelab.classroom.report.folder import JSON, write_reports
from lifelab.classroom.report.moodle import read_sheet
from lifelab.classroom.report.results import ClassResults, Pupil, sort_key
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.pool import mark_all
from lifelab.classroom.run.sandbox import confinement_works
from lifelab.errors import LifeError
from lifelab.language import _, speaking

Progress = Callable[[int, int], None]
Value = TypeVar("Value")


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
    pupils: list[Pupil] = []
    read = []
    names = [n for i in assignment.items for n in (i.id, getattr(i.exercise, "function", i.id))]
    for handin in handins:
        try:
            notebook = read_notebook(handin.file.read())
            text = "\n".join(notebook.code)
            if not notebook.is_worksheet and not any(name in text for name in names):
                raise Unreadable("wrong-notebook")
            read.append((handin, notebook))
        except Unreadable as error:
            pupils.append(Pupil(handin.name, handin.path, handin.moodle_id, error.status))
    work = [(notebook, assignment.items) for _handin, notebook in read]
    found = await mark_all(assignment, work, progress, jobs, limits)
    for (handin, notebook), marks in zip(read, found, strict=True):
        name = handin.name if handin.moodle_id else notebook.name or handin.name
        pupil = Pupil(name, handin.path, handin.moodle_id, marks=marks or {})
        pupils.append(pupil if marks else replace(pupil, status="not-run"))
    return pupils
