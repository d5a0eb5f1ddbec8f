"""The points as a CSV file for German and Russian Excel: semicolons, decimal commas and a BOM."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.language import _, number_text

# Also where a cell would begin for a spreadsheet that splits at another sign than the file does.
FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\n]))[\s"]*[-=+@－＝＋＠]+""")


def points_table(results: ClassResults) -> bytes:
    assignment = results.assignment
    columns = [(f"{item.id}: {item.exercise.title}", item.points) for item in assignment.items]
    columns.append((_("Total"), assignment.total))
    headings = [as_text(f"{name} ({number_text(points)})") for name, points in columns]
    mark = [_("Mark")] if assignment.scale else []
    heading = [_("Pupil"), *headings, _("Percent"), *mark, _("Remarks"), _("File"), _("Comments")]
    return csv_bytes([heading, *(_row(pupil, results) for pupil in results.pupils)], ";")


def _row(pupil: Pupil, results: ClassResults) -> list[str]:
    items = results.assignment.items
    points = [pupil.points(item.id) for item in items] if pupil.has_points else []
    points += [pupil.total, results.percent(pupil)] if pupil.is_graded else []
    numbers = [_("to be marked") if each is None else number_text(each) for each in points]
    numbers += [""] * (len(items) + 2 - len(numbers))  # not 0: nothing was graded
    mark = [results.mark(pupil)] if results.assignment.scale else []
    comments = ((item.exercise.title, pupil.comment(item.id)) for item in items)
    commented = " · ".join(f"{title}: {comment}" for title, comment in comments if comment)
    texts = [*mark, " ".join(results.remarks(pupil)), pupil.file, commented]
    return [as_text(pupil.label), *numbers, *map(as_text, texts)]


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking a name for a formula."""
    return FORMULA_START.sub(r"'\g<0>", cell)


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode("utf-8-sig")
