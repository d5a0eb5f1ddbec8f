"""The results folder: points, feedback pages and the class report."""

import io
import json
import zipfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.files import (
    FEEDBACK,
    JSON,
    MOODLE,
    MOODLE_FEEDBACK,
    POINTS,
    REPORT,
    RESULTS,
    TEMPLATES,
    Content,
    Written,
    file_name,
    write_files,
)
from lifelab.classroom.report.moodle import (
    FilledSheet,
    feedback_folders,
    fill_sheet,
    remark_on_drafts,
)
from lifelab.classroom.report.moodle_sheet import Sheet
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.report.tables import points_table
from lifelab.exercises.cells import task_html
from lifelab.language import _
from lifelab.templating import render


def write_reports(results: ClassResults, sheet: Sheet | None, folder: Path) -> Written:
    if sheet:
        remark_on_drafts(sheet, results.pupils)
    filled = fill_sheet(sheet, results) if sheet else None
    notes = [*results.notes(), *(filled.notes if filled else [])]
    folders = feedback_folders(results.pupils, filled)
    moved = write_files(folder, _files(results, filled, folders, notes), RESULTS)
    purposes = {
        REPORT: _("the class report"),
        POINTS: _("the points, for Excel"),
        FEEDBACK: _("a feedback page for each pupil"),
    }
    if filled:
        purposes[MOODLE] = _(
            "the filled-in grading worksheet. Upload it to Moodle first, and tick “Allow updating "
            "records that have been modified more recently”, or Moodle skips all who have a grade."
        )
    if folders:
        purposes[MOODLE_FEEDBACK] = _("the feedback pages, to upload to Moodle as feedback files")
    if folders and (left := [pupil.name for pupil in results.pupils if pupil not in folders]):
        note = _("Moodle: pass on the feedback for {names} by hand.")
        notes.append(note.format(names="; ".join(left)))
    purposes[JSON] = _("the points, for programs")
    summary = _("Hand-ins graded: {graded} of {all}.").format(
        graded=len(results.graded), all=len(results.pupils)
    )
    remarks = [f"{who}: {remark}" for who, remark in results.concerns()]
    files = {folder / name: text for name, text in purposes.items()}
    return Written(files, [summary, *remarks, *notes, *moved], results.warning())


def _files(
    results: ClassResults, filled: FilledSheet | None, folders: dict[Pupil, str], notes: list[str]
) -> Iterator[tuple[str, Content]]:
    """One at a time, so that a large class needs no more memory than a small one."""
    yield JSON, json.dumps(results.to_json(), ensure_ascii=False, indent=1).encode()
    yield POINTS, points_table(results)
    if filled:
        yield MOODLE, filled.content
    pages = _page_names(results.pupils)
    page = partial(render, TEMPLATES, results=results, assignment=results.assignment)
    yield REPORT, page("report.html", pages=pages, notes=notes, lesson_name=lesson_name)
    tasks = {item.id: task_html(item.exercise) for item in results.assignment.items}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for pupil, name in pages.items():
            feedback = b"".join(page("feedback.html", pupil=pupil, tasks=tasks))
            if pupil in folders:
                archive.writestr(f"{folders[pupil]}/feedback.html", feedback)
            yield name, feedback
    if folders:
        yield MOODLE_FEEDBACK, packed.getvalue()


def _page_names(pupils: list[Pupil]) -> dict[Pupil, str]:
    """Distinct also where file names ignore case. `file_name` never gives a dot."""
    seen: Counter[str] = Counter()
    pages = {}
    for pupil in pupils:
        name = file_name(pupil.name)
        seen[name.casefold()] += 1
        number = f".{count}" if (count := seen[name.casefold()]) > 1 else ""
        pages[pupil] = f"{FEEDBACK}/{name}{number}.html"
    return pages
