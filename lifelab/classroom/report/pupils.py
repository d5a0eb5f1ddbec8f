"""One pupil's row: the best of each exercise from all their notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.collect.archives import REASONS, Status
from lifelab.classroom.collect.documents import Document, complement_each_other
from lifelab.classroom.collect.handins import HandIn
from lifelab.classroom.collect.names import name_key
from lifelab.classroom.report.corrections import Answer, Correction
from lifelab.classroom.run.score import Score
from lifelab.language import _

Marks = dict[str, Score]
RANKS = ("right", "fault", "wrong", "open")  # an answer that was not judged may be right
MAX_FILES_SHOWN = 4


@dataclass(eq=False)
class Pupil:
    """A pupil, or one of Moodle's groups."""

    handin: HandIn
    documents: list[Document]  # those that count
    problem: Status | None = None
    marks: Marks = field(default_factory=dict)  # as judged
    remarks: list[str] = field(default_factory=list)
    members: list[str] = field(default_factory=list)  # of a group
    corrections: dict[str, Correction] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.handin.name

    @property
    def label(self) -> str:
        return f"{self.name} ({', '.join(self.members)})" if self.members else self.name

    @property
    def moodle_id(self) -> str | None:
        """A participant's number, which a group does not have."""
        return None if self.members else self.handin.moodle_id

    @property
    def file(self) -> str:
        paths = [document.path for document in self.documents]
        return "; ".join(paths[:MAX_FILES_SHOWN]) + ("; …" if paths[MAX_FILES_SHOWN:] else "")

    @property
    def status(self) -> Literal["graded"] | Status:
        unjudged = (key for key, mark in self.marks.items() if mark.state == "fault")
        if any(self.correction(key).points is None for key in unjudged):
            return "lifelab-error"
        return self.problem or "graded"

    @property
    def is_graded(self) -> bool:
        return self.status == "graded"

    @property
    def reason(self) -> str:
        return "" if (status := self.status) == "graded" else _(REASONS[status])

    def correction(self, exercise_id: str) -> Correction:
        return self.corrections.get(exercise_id, Correction())

    def points(self, exercise_id: str) -> float:
        by_teacher = self.correction(exercise_id).points
        return self.marks[exercise_id].points if by_teacher is None else by_teacher

    @property
    def total(self) -> float:
        return round(sum(map(self.points, self.marks)), 2)

    def answer(self, exercise_id: str) -> Answer:
        """Where no answer was found, the teacher can only have judged the notebooks as a whole."""
        mark = self.marks[exercise_id]
        cells = (cell for each in self.documents if each.notebook for cell in each.notebook.code)
        text = mark.code or mark.answer or "\n".join(cells)
        digest = sha256(text.encode(errors="replace")).hexdigest()[:16]
        number = self.handin.moodle_id
        return Answer(f"moodle {number}" if number else name_key(self.name), exercise_id, digest)


def counting(handin: HandIn) -> list[Document]:
    """The notebooks to run. Another assignment's counts only for want of the right one."""
    answering = [document for document in handin.documents if document.items]
    return [document for document in answering if not document.is_foreign] or answering


def pupil_of(
    handin: HandIn,
    members: list[str],
    marked: Mapping[Document, Marks | None],
    blank: Marks,
    assignment: Assignment,
) -> Pupil:
    """`blank` has the marks of a notebook without answers."""
    documents = counting(handin)
    about_names = [] if members else list(handin.remarks)  # a group signs with several
    pupil = Pupil(handin, documents, remarks=about_names, members=members)
    broken = [each for each in handin.documents if each.is_work and not each.notebook]
    found = {each: marks for each in documents if (marks := marked[each]) is not None}
    if not documents:
        pupil.documents = (broken or sorted(handin.documents, key=lambda each: not each.is_work))[
            :1
        ]
        pupil.problem = pupil.documents[0].status
    elif len(found) < len(documents):
        pupil.problem = "not-run"
    else:
        for key, unanswered in blank.items():
            tried = [each[key] for each in found.values() if key in each]
            pupil.marks[key] = min(tried, key=lambda m: RANKS.index(m.state), default=unanswered)
        pupil.remarks += [f"{each.path}: {_(REASONS[each.status])}" for each in broken]
        pupil.remarks += _remarks(found, pupil.marks, assignment)
    return pupil


def _remarks(found: Mapping[Document, Marks], best: Marks, assignment: Assignment) -> list[str]:
    remarks = []
    used = [each for each, marks in found.items() if any(m.state != "open" for m in marks.values())]
    if not used:
        remarks.append(_("Nothing is answered. Was the notebook saved before it was handed in?"))
    if len(used) > 1 and not (all(d.is_lesson for d in used) and complement_each_other(used)):
        remarks.append(
            _(
                "Several notebooks make this row, with the best of each exercise. "
                "If they are different pupils', put each into a folder with its pupil's name."
            )
        )
    if any(document.is_foreign for document in found):
        remarks.append(_("This is another assignment's worksheet, but it has all the exercises."))
    held = {item for document in found for item in document.items}
    if missing := [str(item.exercise.title) for item in assignment.items if item not in held]:
        remarks.append(_("Not in the hand-in: {exercises}.").format(exercises=" · ".join(missing)))
    for item in assignment.items:
        if remark := best[item.id].remark:
            remarks.append(f"{item.exercise.title}: {remark}")
    return remarks
