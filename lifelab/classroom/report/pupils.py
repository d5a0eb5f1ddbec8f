"""One pupil's row: the best of each exercise from all their notebooks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from html import escape

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.archives import REASONS
from lifelab.classroom.collect.documents import Document, complement_each_other
from lifelab.classroom.collect.handins import HandIn
from lifelab.classroom.report.corrections import Correction, digest
from lifelab.classroom.report.recognising import Trace
from lifelab.classroom.run.score import Score
from lifelab.exercises.kinds.free import Free
from lifelab.language import _

Scores = dict[str, Score]
RANKS = ("right", "fault", "wrong", "open")  # an answer that was not judged may be right
MAX_FILES_SHOWN = 4
MAX_FREE_ANSWER = 50_000  # characters


class FreeAnswer(Score):
    """A text or a program that only the teacher can give points. `code` is what was written."""


@dataclass(eq=False)
class Pupil:
    """A pupil, or one of Moodle's groups."""

    handin: HandIn
    problem: str | None = None
    scores: Scores = field(default_factory=dict)  # as judged
    doubts: list[str] = field(default_factory=list)  # remarks on whose work it is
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
        paths = [document.path for document in self.handin.shown]
        return "; ".join(paths[:MAX_FILES_SHOWN]) + ("; …" if paths[MAX_FILES_SHOWN:] else "")

    @property
    def status(self) -> str:
        waiting = {self.state(key) for key in self.scores if self.points(key) is None}
        if waiting:
            return "lifelab-error" if "fault" in waiting else "unmarked"
        return self.problem or "graded"

    @property
    def is_graded(self) -> bool:
        return self.status == "graded"

    @property
    def has_points(self) -> bool:
        """Whether those that there are can be shown."""
        return self.status in ("graded", "unmarked")

    @property
    def reason(self) -> str:
        return "" if self.is_graded else _(REASONS[self.status])

    def state(self, key: str) -> str:
        if isinstance(self.scores[key], FreeAnswer):
            return "unmarked" if self.set_points(key) is None else "marked"
        return self.scores[key].state

    def set_points(self, key: str) -> float | None:
        """Those that the teacher has set."""
        return self.corrections[key].points if key in self.corrections else None

    def comment(self, key: str) -> str:
        return self.corrections[key].comment if key in self.corrections else ""

    def points(self, key: str) -> float | None:
        """None while they wait for the teacher."""
        if self.state(key) in ("fault", "unmarked") or self.set_points(key) is not None:
            return self.set_points(key)
        return self.scores[key].points

    @property
    def total(self) -> float:
        return round(sum(self.points(key) or 0 for key in self.scores), 2)

    def fingerprint(self, key: str) -> str:
        """Where no answer was found, the teacher can only have judged the notebooks as a whole."""
        notebooks = (each.notebook for each in self.handin.counting if each.notebook)
        whole = "\n".join(cell for each in notebooks for cell in each.code)
        return digest(self.scores[key].code or self.scores[key].answer or whole)

    def take(self, corrections: Iterable[Correction], items: Iterable[Item]) -> list[Correction]:
        """Takes the last of each answer. Returns those for another answer that are still wanted."""
        most, files, left = {item.id: item.points for item in items}, trace(self.handin).files, []
        for each in corrections:
            if (key := each.exercise) not in self.scores:
                left.append(each)
            elif each.handin.files == files or each.answer == self.fingerprint(key):
                points = each.points and min(each.points, most[key])  # it may have been lowered
                self.corrections[key] = replace(each, points=points)
            elif not self.scores[key].passed:
                left.append(each)
        return left


def trace(handin: HandIn, *documents: Document) -> Trace:
    """That of the hand-in, or of one of its documents."""
    shown = documents or handin.shown
    files = tuple(sorted(each.digest for each in shown))
    name = handin.name if handin.is_named else ""
    return Trace(name, handin.moodle_id or "", shown[0].path, files)


def pupil_of(
    handin: HandIn,
    members: list[str],
    judged: Mapping[Document, Scores | None],
    blank: Scores,
    assignment: Assignment,
) -> Pupil:
    """`blank` has the scores of a notebook without answers."""
    is_clear = members or all(each in handin.settled for each in handin.shown)
    doubts = [] if is_clear else list(handin.remarks)  # a group signs with several names
    pupil = Pupil(handin, doubts=doubts, members=members)
    broken = [each for each in handin.documents if each.is_work and not each.notebook]
    found = {each: scores for each in handin.counting if (scores := judged[each]) is not None}
    is_other = any(each.is_foreign for each in handin.documents)
    if len(found) < len(handin.counting):
        pupil.problem = "not-run"
    elif not found and (broken or is_other or not handin.is_saved_work):
        pupil.problem = handin.shown[0].status
    else:
        for item in assignment.items:
            tried = [each[item.id] for each in found.values() if item.id in each]
            best = min(tried, key=lambda each: RANKS.index(each.state), default=blank.get(item.id))
            pupil.scores[item.id] = best or _free_answer(item, found)
        pupil.remarks += [f"{each.path}: {_(REASONS[each.status])}" for each in broken]
        _add_remarks(pupil, found, assignment)
    return pupil


def _free_answer(item: Item, documents: Iterable[Document]) -> FreeAnswer:
    exercise = item.exercise
    assert isinstance(exercise, Free)
    texts = (exercise.answer_in(each.notebook.cells) for each in documents if each.notebook)
    text = "\n\n".join(dict.fromkeys(filter(None, texts)))[:MAX_FREE_ANSWER]
    style = "" if exercise.is_program else ' style="font: inherit"'
    shown = f"<pre{style}>{escape(text)}</pre>" if text else ""
    return FreeAnswer(0, False, None, "", answer=shown, code=text)


def _add_remarks(pupil: Pupil, found: Mapping[Document, Scores], assignment: Assignment) -> None:
    is_written = any(isinstance(each, FreeAnswer) and each.code for each in pupil.scores.values())
    used = [
        each for each in found if is_written or any(s.state != "open" for s in found[each].values())
    ]
    remarks = pupil.remarks
    if not used:
        remarks.append(_("Nothing is answered. Was the notebook saved before it was handed in?"))
    unsettled = [each for each in used if each not in pupil.handin.settled]
    if len(unsettled) > 1 and not complement_each_other(unsettled):
        pupil.doubts.append(_("Several notebooks make this row, with the best of each exercise."))
    if any(document.is_foreign for document in found):
        remarks.append(_("This is another assignment's worksheet, but it has all the exercises."))
    held = {item for document in found for item in document.items}
    if held and (missing := [str(i.exercise.title) for i in assignment.items if i not in held]):
        remarks.append(_("Not in the hand-in: {exercises}.").format(exercises=" · ".join(missing)))
    for item in assignment.items:
        if remark := pupil.scores[item.id].remark:
            remarks.append(f"{item.exercise.title}: {remark}")
