"""Grades a class: from an assignment and its hand-ins to the results folder."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from lifelab.classroom.assign.assignment import read_assignment, read_scale
from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.archives import files_of
from lifelab.classroom.collect.handins import find_handins
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.files import Written, prepare_folder
from lifelab.classroom.report.corrections import read_corrections
from lifelab.classroom.report.folder import write_reports
from lifelab.classroom.report.moodle_sheet import Sheet, read_sheet
from lifelab.classroom.report.pupils import counting, pupil_of
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.run import sandbox
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.pool import judge_all
from lifelab.errors import LifeError
from lifelab.language import _, speaking

Value = TypeVar("Value")


@dataclass(frozen=True)
class GradedClass:
    results: ClassResults
    place: Path  # the assignment's file, or its folder
    sheet: Sheet | None
    out: Path

    @property
    def folder(self) -> Path:
        return _folder_of(self.place)

    def write(self) -> Written:
        """Writes the results, with the scale and the teacher's corrections as they stand now."""
        results = self.results
        with speaking(results.assignment.language):
            results.assignment = replace(results.assignment, scale=read_scale(self.place))
            results.apply(read_corrections(self.folder))
            return write_reports(results, self.sheet, self.out)


async def grade_folder(
    place: Path, sources: Sequence[Path], out: Path, moodle: Path | None = None, **options: Any
) -> Written:
    """`grade_class`, with its results written."""
    return (await grade_class(place, sources, out, moodle, **options)).write()


async def grade_class(
    place: Path,
    sources: Sequence[Path],
    out: Path,
    moodle: Path | None = None,
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    jobs: int | None = None,
    limits: Limits | None = None,
) -> GradedClass:
    """Grades the hand-ins for the assignment at `place`."""
    assignment = read_assignment(place)
    folder = _folder_of(place)
    sheet = read_sheet(moodle, assignment.language) if moodle else None
    corrections = read_corrections(folder)
    if any(source.resolve().is_relative_to(out.resolve()) for source in sources):
        raise LifeError(_("The results need a folder of their own, without the hand-ins in it."))
    with speaking(assignment.language):
        with ExitStack() as stack:
            files = files_of(sources, stack, skip={out.resolve(), (folder / WORKSHEET).resolve()})
            handins, others = find_handins(files, assignment)
        if not handins:
            raise LifeError(_("There are no hand-ins in {folder}.").format(folder=sources[0]))
        prepare_folder(out)
        documents = [document for handin in handins for document in counting(handin)]
        work = [(each.notebook, each.items) for each in documents if each.notebook]
        marks = await judge_all(assignment, work, progress, jobs, limits)
        (blank,) = await judge_all(assignment, [(Notebook([]), assignment.items)])
        marked = dict(zip(documents, marks, strict=True))
        pupils = [
            pupil_of(
                each,
                sheet.members(each.moodle_name) if sheet else [],
                marked,
                blank or {},
                assignment,
            )
            for each in handins
        ]
        counted = {document for pupil in pupils for document in pupil.documents}
        unused = [each for handin in handins for each in handin.documents if each not in counted]
        ignored = [each.path for each in (*others, *unused) if not each.is_lesson]
        results = ClassResults(assignment, pupils, sandbox.confinement_works(), ignored)
        results.apply(corrections)
    return GradedClass(results, place, sheet, out)


def _folder_of(place: Path) -> Path:
    return place.parent if place.is_file() else place


def run_to_end(work: Coroutine[Any, Any, Value]) -> Value:
    """Like `asyncio.run`, but also where a loop is running, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(copy_context().run, asyncio.run, work).result()
    return asyncio.run(work)
