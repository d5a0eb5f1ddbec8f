"""The results folder: points, feedback pages and the class report."""

import json
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.files import RESULTS, TEMPLATES, Written, file_name, write_files
from lifelab.classroom.report.moodle import feedback_folders, filled_sheet, owned_rows
from lifelab.classroom.report.moodle_sheet import Sheet
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.report.tables import points_table
from lifelab.exercises.cells import task_html
from lifelab.language import _
from lifelab.runtime.contents import zipped
from lifelab.templating import render

REPORT, POINTS, FEEDBACK, MOODLE, MOODLE_FEEDBACK, JSON = RESULTS


def write_reports(results: ClassResults, sheet: Sheet | None, folder: Path) -> Written:
    for pupil, row in owned_rows(sheet, results.pupils) if sheet else ():
        if sheet and sheet.is_draft(row):  # Moodle's ZIP holds it like any other hand-in
            pupil.remarks.append(_("In Moodle this is a draft that was not submitted."))
    table, notes = filled_sheet(sheet, results) if sheet else (b"", [])
    folders = feedback_folders(results.pupils, sheet)
    if folders and (left := [pupil.name for pupil in results.pupils if pupil not in folders]):
        note = _("Moodle: pass on the feedback for {names} by hand.")
        notes.append(note.format(names="; ".join(left)))
    notes = [*results.notes(), *notes]
    moved = write_files(folder, _files(results, table, folders, notes), RESULTS)
    purposes = {
        REPORT: _("the class report"),
        POINTS: _("the points, for Excel"),
        FEEDBACK: _("a feedback page for each pupil"),
        MOODLE: _(
            "the filled-in grading worksheet. Upload it to Moodle first, and tick “Allow updating "
            "records that have been modified more recently”, or Moodle skips all who have a grade."
        ),
        MOODLE_FEEDBACK: _("the feedback pages, to upload to Moodle as feedback files"),
        JSON: _("the points, for programs"),
    }
    summary = _("Hand-ins graded: {graded} of {all}.")
    summary = summary.format(graded=len(results.graded), all=len(results.pupils))
    remarks = [f"{who}: {remark}" for who, remark in results.concerns()]
    files = {folder / name: text for name, text in purposes.items() if (folder / name).exists()}
    return Written(files, [summary, *remarks, *notes, *moved], results.warning())


def _files(
    results: ClassResults, table: bytes, folders: dict[Pupil, str], notes: list[str]
) -> Iterator[tuple[str, bytes]]:
    """One at a time, so that a large class needs no more memory than a small one."""
    pages = _page_names(results.pupils)
    page = partial(render, TEMPLATES, results=results, assignment=results.assignment)
    tasks = {item.id: task_html(item.exercise) for item in results.assignment.items}

    def feedback(pupil: Pupil) -> bytes:
        return b"".join(page("feedback.html", pupil=pupil, tasks=tasks))

    yield JSON, json.dumps(results.to_json(), ensure_ascii=False, indent=1).encode()
    yield POINTS, points_table(results)
    yield REPORT, b"".join(page("report.html", pages=pages, notes=notes, lesson_name=lesson_name))
    yield from ((name, feedback(pupil)) for pupil, name in pages.items())
    if table:
        yield MOODLE, table
    if folders:
        members = ((f"{name}/feedback.html", feedback(pupil)) for pupil, name in folders.items())
        yield MOODLE_FEEDBACK, zipped(dict(members))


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
