"""Reads Moodle's grading worksheet, in the teacher's language and as Excel may have saved it."""

import csv
import html
import io
import re
from dataclasses import dataclass
from pathlib import Path

from lifelab.classroom.files import read_text_file
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line

# As Moodle's English, German and Russian language packs have them.
HEADINGS = {
    "id": ("identifier", "id", "идентификатор"),
    "name": ("full name", "vollständiger name", "полное имя"),
    "group": ("group", "gruppe", "группа", "группы"),
    "status": ("status", "статус", "состояние"),
    "grade": ("grade", "bewertung", "оценка"),
    "maximum": ("maximum grade", "bestwertung", "максимальная оценка"),
    "comment": ("feedback comments", "feedback als kommentar", "отзыв в виде комментария"),
}
_COLUMNS = {name: column for column, names in HEADINGS.items() for name in names}
DRAFT = re.compile(r"\b(draft|entwurf|черновик)\b", re.I)
DELIMITERS = ",;\t|"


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

    def name(self, row: list[str]) -> str:
        return one_line(self.cell(row, "name") or self.cell(row, "id"))

    def is_draft(self, row: list[str]) -> bool:
        return bool(DRAFT.search(self.cell(row, "status")))

    def is_member(self, row: list[str], group: str) -> bool:
        """`group` is a folder's name, from which Moodle has taken what file names cannot hold."""
        own = self.cell(row, "group")
        return bool(own) and _as_folder(own) == _as_folder(group)

    def members(self, group: str | None) -> list[str]:
        return [self.name(row) for row in self.rows if group and self.is_member(row, group)]


def _as_folder(name: str) -> list[str]:
    plain = html.unescape(one_line(name, 255)).replace("amp;", "")  # what it leaves of "&amp;"
    return re.sub(r"""[&<>"`|':\\/]""", "", plain).replace("_", " ").casefold().split()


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
        if not as_number(sheet.cell(row, "maximum")):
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


def as_number(text: str) -> float | None:
    """Moodle writes two decimals and never a thousands separator."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None
