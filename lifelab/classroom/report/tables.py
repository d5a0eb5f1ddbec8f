"""The points as a CSV file for German and Russian Excel: semicolons, decimal commas and a BOM."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from lifelab.classroom.report.results import ClassResults, Pupil
from lifelab.language import _, number_text

FORMULA_STARTS = ("=", "+", "-", "@")


def points_table(results: ClassResults) -> bytes:
    assignment = results.assignment
    columns = [(item.id, item.points) for item in assignment.items]
    columns.append((_("Total"), assignment.total))
    headings = [as_text(f"{name} ({number_text(points)})") for name, points in columns]
    heading = [_("Pupil"), *headings, _("Percent"), _("Remarks"), _("File")]
    return csv_bytes([heading, *(_row(pupil, results) for pupil in results.pupils)], ";")


def _row(pupil: Pupil, results: ClassResults) -> list[str]:
    assignment = results.assignment
    if pupil.is_graded:
        points = [pupil.marks[item.id].points for item in assignment.items]
        percent = round(100 * pupil.total / assignment.total, 1)
        numbers = [number_text(number) for number in (*points, pupil.total, percent)]
    else:
        numbers = [""] * (len(assignment.items) + 2)  # not 0: nothing was graded
    return [as_text(pupil.name), *numbers, " ".join(results.remarks(pupil)), as_text(pupil.file)]


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking a name for a formula."""
    is_formula = unicodedata.normalize("NFKC", cell).lstrip().startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
