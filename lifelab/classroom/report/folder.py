"""The results folder: points, feedback pages and the class report."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.files import TEMPLATES, Content, Written, file_name, write_files
from lifelab.classroom.report.moodle import Sheet, fill_sheet
from lifelab.classroom.report.results import ClassResults, Pupil
from lifelab.classroom.report.tables import points_table
from lifelab.exercises.cells import task_html
from lifelab.language import _
from lifelab.templating import render

REPORT, POINTS, JSON, FEEDBACK, MOODLE = OUTPUTS = (
    "report.html", "points.csv", "results.json", "feedback", "moodle.csv",
)  # fmt: skip


def write_reports(results: ClassResults, sheet: Sheet | None, folder: Path) -> Written:
    filled, notes = fill_sheet(sheet, results) if sheet else (None, [])
    moved = write_files(folder, _files(results, filled, notes), OUTPUTS)
    purposes = {
        REPORT: _("the class report"),
        POINTS: _("the points, for Excel"),
        FEEDBACK: _("a feedback page for each pupil"),
        **({MOODLE: _("the filled-in grading worksheet, to upload to Moodle")} if filled else {}),
        JSON: _("the points, for programs"),
    }
    graded = sum(pupil.is_graded for pupil in results.pupils)
    summary = _("Hand-ins graded: {graded} of {all}.").format(
        graded=graded, all=len(results.pupils)
    )
    remarks = [
        f"{p.name} ({p.file}): {text}" for p in results.pupils for text in results.remarks(p)
    ]
    files = {folder / name: text for name, text in purposes.items()}
    return Written(files, [summary, *remarks, *notes, *moved])


def _files(
    results: ClassResults, filled: bytes | None, notes: list[str]
) -> Iterator[tuple[str, Content]]:
    """One at a time, so that a large class needs no more memory than a small one."""
    yield JSON, json.dumps(results.to_json(), ensure_ascii=False, indent=1).encode()
    yield POINTS, points_table(results)
    if filled:
        yield MOODLE, filled
    pages = _page_names(results.pupils)
    common = {"results": results, "assignment": results.assignment}
    yield (
        REPORT,
        render(
            TEMPLATES, "report.html", pages=pages, notes=notes, lesson_name=lesson_name, **common
        ),
    )
    tasks = {item.id: task_html(item.exercise) for item in results.assignment.items}
    for pupil, page in pages.items():
        yield page, render(TEMPLATES, "feedback.html", pupil=pupil, tasks=tasks, **common)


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
