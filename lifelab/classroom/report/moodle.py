"""What goes back to Moodle: the teacher's own grading worksheet, filled in, and feedback files."""

import re
from collections import Counter
from collections.abc import Sequence

from lifelab.classroom.collect.handins import BLIND_NAME
from lifelab.classroom.collect.names import is_part_of, name_key
from lifelab.classroom.report.moodle_comments import with_our_comment
from lifelab.classroom.report.moodle_sheet import Sheet, as_number
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.report.tables import as_text, csv_bytes
from lifelab.language import _


def filled_sheet(sheet: Sheet, results: ClassResults) -> tuple[bytes, list[str]]:
    """With notes on it. Headings and other columns stay, since Moodle imports no other file.

    Only rows with a new grade stay: any other would undo what was entered in Moodle since.
    """
    rows, notes, zeros, owned = [], [], [], owned_rows(sheet, results.pupils)
    for pupil, row in owned:
        if not pupil.is_graded:
            continue
        rows.append(_filled(sheet, row, pupil, results))
        name, before = sheet.name(row), sheet.cell(row, "grade")
        if before and as_number(before) != as_number(after := sheet.cell(rows[-1], "grade")):
            note = _("Moodle: for {name}, {after} replaces the grade {before}.")
            notes.append(note.format(name=name, before=before, after=after))
        if pupil.moodle_id and not _bears_name(pupil, sheet, row):
            note = _("Moodle: the work of {pupil} went to {name}, who has the same number.")
            notes.append(note.format(pupil=pupil.name, name=name))
        zeros += [] if pupil.total else [name]
    lost = [pupil.name for pupil in results.graded if pupil not in dict(owned)]
    for names, note in (
        (lost, _("Moodle: no single row fits {names}. Enter these points by hand.")),
        (zeros, _("Moodle may not take over a grade of 0. After the upload, look at: {names}.")),
    ):
        notes += [note.format(names="; ".join(names))] if names else []
    return csv_bytes([list(map(as_text, sheet.heading)), *rows], ","), notes


def owned_rows(sheet: Sheet, pupils: Sequence[Pupil]) -> list[tuple[Pupil, list[str]]]:
    """Whose grade each row gets: by group, by number, or by a name that leaves no doubt.

    A folder's number may be a group's, which can equal that of any participant. So it counts only
    if the name fits too, or if most names do, since then all numbers are participants'.
    """
    numbered = {pupil.moodle_id: pupil for pupil in pupils if pupil.moodle_id}
    pairs = [(numbered.get(sheet.participant(row)), row) for row in sheet.rows]
    fits = [_bears_name(pupil, sheet, row) for pupil, row in pairs if pupil]
    numbers_hold = "group" not in sheet.columns and 2 * sum(fits) > len(fits)
    namesakes = Counter(name_key(sheet.name(row)) for row in sheet.rows)
    groups = [pupil for pupil in pupils if pupil.members]
    outside = [(name_key(p.name), p) for p in pupils if p.handin.moodle_name is None]

    def owner(by_number: Pupil | None, row: list[str]) -> Pupil | None:
        if by_number and (numbers_hold or _bears_name(by_number, sheet, row)):
            return by_number
        name = name_key(sheet.name(row))
        found = [group for group in groups if sheet.is_member(row, group.name)]
        found = found or [pupil for key, pupil in outside if key == name and namesakes[name] == 1]
        return found[0] if len(found) == 1 and sheet.participant(row) else None

    return [(pupil, row) for by_number, row in pairs if (pupil := owner(by_number, row))]


def _bears_name(pupil: Pupil, sheet: Sheet, row: list[str]) -> bool:
    """An older Moodle gives each member of a group a folder, named "Group-Name"."""
    if BLIND_NAME.fullmatch((pupil.handin.moodle_name or "").rpartition("-")[2]):
        return True
    if "name" not in sheet.columns:
        return "group" not in sheet.columns
    return is_part_of(sheet.name(row).replace("'", ""), pupil.name.replace("'", ""))


def _filled(sheet: Sheet, row: list[str], pupil: Pupil, results: ClassResults) -> list[str]:
    cells, maximum = list(map(as_text, row)), sheet.cell(row, "maximum")
    grade = f"{pupil.total / results.assignment.total * (as_number(maximum) or 0):.2f}"
    cells[sheet.columns["grade"]] = grade.replace(".", ",") if "," in maximum else grade
    if "comment" in sheet.columns:
        comment = with_our_comment(sheet.cell(row, "comment"), pupil, results)
        cells[sheet.columns["comment"]] = comment
    return cells


def feedback_folders(pupils: Sequence[Pupil], sheet: Sheet | None) -> dict[Pupil, str]:
    """Each pupil's folder in the ZIP of feedback files.

    Moodle takes back the number that it gave a folder. For a group that is the group's, and it
    passes the file on to the members. So among groups, a participant's number would name another.
    """
    rows = dict(owned_rows(sheet, pupils)) if sheet and "group" not in sheet.columns else {}
    are_single = all(pupil in rows for pupil in pupils if pupil.handin.moodle_name is not None)
    folders = {}
    for pupil in pupils:
        own = sheet.participant(rows[pupil]) if sheet and are_single and pupil in rows else ""
        if number := pupil.handin.moodle_id or own:
            name = re.sub(r"[_/\\.]", " ", pupil.handin.moodle_name or pupil.name).strip()
            folders[pupil] = f"{name}_{number}_assignsubmission_file"
    return folders
