"""Fills in the teacher's own Moodle grading worksheet, keeping its headings and other columns."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lifelab.classroom.files import read_text_file
from lifelab.classroom.report.results import ClassResults, Pupil, name_key
from lifelab.classroom.report.tables import as_text, csv_bytes
from lifelab.errors import LifeError
from lifelab.language import _, number_text
from lifelab.text import one_line

# As Moodle's English, German and Russian language packs have them.
HEADINGS = {
    "id": ("identifier", "id", "идентификатор"),
    "name": ("full name", "vollständiger name", "полное имя"),
    "grade": ("grade", "bewertung", "оценка"),
    "maximum": ("maximum grade", "bestwertung", "максимальная оценка"),
    "comment": ("feedback comments", "feedback als kommentar", "отзыв в виде комментария"),
}
_COLUMNS = {name: column for column, names in HEADINGS.items() for name in names}
DELIMITERS = ",;\t|"
COMMENT_MARK = "lifelab:"


@dataclass(frozen=True)
class Sheet:
    heading: list[str]
    rows: list[list[str]]
    columns: dict[str, int]  # for those of `HEADINGS` that it has

    def cell(self, row: list[str], column: str) -> str:
        return row[self.columns[column]].strip() if column in self.columns else ""

    def participant(self, row: list[str]) -> str:
        """1234567 for "Teilnehmer/in1234567"."""
        return "".join(re.findall(r"\d+$", self.cell(row, "id")))


def read_sheet(path: Path, language: str | None = None) -> Sheet:
    text = read_text_file(path, language)
    sheet = next(filter(None, (_sheet(text, delimiter) for delimiter in DELIMITERS)), None)
    if sheet is None:
        message = _(
            "{file} is not Moodle's grading worksheet in German, Russian or English: it needs the "
            "columns Identifier and Grade. Download it again and keep it as CSV."
        )
        raise LifeError(message.format(file=path))
    for row in filter(sheet.participant, sheet.rows):
        if not _number(sheet.cell(row, "maximum")):
            message = _(
                "{file} has no number as the maximum grade of {row}. In Moodle, the assignment has "
                "to be graded in points, not on a scale."
            )
            raise LifeError(message.format(file=path, row=sheet.cell(row, "id")))
    return sheet


def _sheet(text: str, delimiter: str) -> Sheet | None:
    try:
        lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = [row for row in lines if "".join(row).strip()]
    except csv.Error:
        return None
    for n, heading in enumerate(rows[:20]):
        names = [one_line(cell).casefold() for cell in heading]
        columns = {_COLUMNS[name]: at for at, name in enumerate(names) if name in _COLUMNS}
        if {"id", "grade"} <= columns.keys():
            width = len(heading)
            return Sheet(heading, [(row + [""] * width)[:width] for row in rows[n + 1 :]], columns)
    return None


def _number(text: str) -> float | None:
    """Moodle writes two decimals and never a thousands separator."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None


def fill_sheet(sheet: Sheet, results: ClassResults) -> tuple[bytes, list[str]]:
    """The file to upload, and what the teacher should know about it."""
    namesakes = Counter(name_key(sheet.cell(row, "name")) for row in sheet.rows)
    rows, notes, placed = [], [], set()
    for row in map(list, sheet.rows):
        name = one_line(sheet.cell(row, "name") or sheet.cell(row, "id"))
        unique = name_key(name) if namesakes[name_key(name)] == 1 else None
        handins = _handins_of(sheet.participant(row), unique, results.pupils)
        placed.update(handins)
        if handins:
            before = sheet.cell(row, "grade")
            _fill_row(sheet, row, max(handins, key=lambda p: (p.is_graded, p.total)), results)
            if before and _number(before) != _number(after := sheet.cell(row, "grade")):
                note = _("Moodle: for {name}, {after} replaces the grade {before}.")
                notes.append(note.format(name=name, before=before, after=after))
        if "name" in sheet.columns:
            row[sheet.columns["name"]] = as_text(row[sheet.columns["name"]])
        rows.append(row)
    note = _("Moodle: no single row fits {name}. Enter these points by hand.")
    notes += [note.format(name=pupil.name) for pupil in results.pupils if pupil not in placed]
    return csv_bytes([sheet.heading, *rows], ","), notes


def _handins_of(participant: str, name: str | None, pupils: Sequence[Pupil]) -> list[Pupil]:
    """By Moodle's number; a hand-in without one goes by name if that leaves no doubt."""
    if not participant:
        return []
    by_name = [pupil for pupil in pupils if not pupil.moodle_id and pupil.key == name]
    by_number = [pupil for pupil in pupils if pupil.moodle_id == participant]
    return by_number or (by_name if len(by_name) == 1 else [])


def _fill_row(sheet: Sheet, row: list[str], pupil: Pupil, results: ClassResults) -> None:
    if pupil.is_graded:
        maximum = sheet.cell(row, "maximum")
        grade = f"{pupil.total / results.assignment.total * (_number(maximum) or 0):.2f}"
        row[sheet.columns["grade"]] = grade.replace(".", ",") if "," in maximum else grade
    if "comment" in sheet.columns:
        teachers = sheet.cell(row, "comment").partition(COMMENT_MARK)[0].strip()
        ours = html.escape(_comment(pupil, results), quote=False)  # Moodle shows it as HTML
        row[sheet.columns["comment"]] = f"{teachers} {COMMENT_MARK} {ours}".strip()


def _comment(pupil: Pupil, results: ClassResults) -> str:
    if not pupil.is_graded:
        return pupil.reason
    parts = [results.score_text(pupil) + "."]
    for item in results.assignment.items:
        mark = pupil.marks[item.id]
        points = f"{number_text(mark.points)}/{number_text(item.points)}"
        named = "" if mark.passed or not mark.mistake else f" ({mark.mistake.title})"
        parts.append(f"{item.exercise.title}: {points}{named}.")
    return " ".join(parts)
