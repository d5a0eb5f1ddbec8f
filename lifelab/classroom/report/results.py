"""What grading finds: a mark for each pupil and exercise, and what follows for the class."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.scale import mark_for
from lifelab.classroom.collect.names import name_key
from lifelab.classroom.report.corrections import Corrections
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.same_answers import same_answers
from lifelab.classroom.run.score import Score
from lifelab.exercises.model import Mistake
from lifelab.language import _, number_text

FORMAT = 1
MAX_WITH_FILES = 3  # where a remark concerns more pupils, their files are not listed


@dataclass(frozen=True)
class CommonMistake:
    mistake: Mistake
    pupils: list[Pupil]
    items: list[Item]
    example: Score

    @property
    def lessons(self) -> list[int]:
        """Those to repeat: the mistake's own, or else those of the exercises it was made in."""
        own = {item.exercise.lesson for item in self.items if item.exercise.lesson}
        return [self.mistake.lesson] if self.mistake.lesson else sorted(own)


@dataclass
class ClassResults:
    assignment: Assignment
    pupils: list[Pupil]
    confined: bool
    ignored: list[str] = field(default_factory=list)  # files that are no hand-ins

    def __post_init__(self) -> None:
        self.pupils.sort(key=_alphabetical)
        self._outdated: dict[Pupil, list[str]] = {}
        namesakes = defaultdict(list)
        for pupil in self.pupils:
            namesakes[name_key(pupil.name)].append(pupil)
        for same in namesakes.values():
            for pupil in same if len(same) > 1 else ():
                pupil.remarks.append(_namesake_remark(same))
        for pupil, remark in same_answers(self.pupils, self.assignment):
            pupil.remarks.append(remark)

    def apply(self, corrections: Corrections) -> None:
        """Gives each answer the teacher's points and comment, if they were set for that answer."""
        current = {pupil.answer(key) for pupil in self.pupils for key in pupil.marks}
        earlier = {(answer.pupil, answer.exercise) for answer in corrections.keys() - current}
        self._outdated = defaultdict(list)
        for pupil in self.pupils:
            pupil.corrections = {}
            for item in self.assignment.items if pupil.marks else ():
                answer = pupil.answer(item.id)
                if correction := corrections.get(answer):
                    if correction.points is not None:  # the maximum may have been lowered since
                        correction = replace(correction, points=min(correction.points, item.points))
                    pupil.corrections[item.id] = correction
                elif (answer.pupil, item.id) in earlier and not pupil.marks[item.id].passed:
                    self._outdated[pupil].append(str(item.exercise.title))

    @property
    def graded(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.is_graded]

    def percent(self, pupil: Pupil) -> float:
        return round(100 * pupil.total / self.assignment.total, 1)

    def school_mark(self, pupil: Pupil) -> str:
        """Empty without a scale."""
        return mark_for(self.assignment.scale, self.percent(pupil)) if pupil.is_graded else ""

    def count_of(self, school_mark: str) -> int:
        return sum(self.school_mark(pupil) == school_mark for pupil in self.pupils)

    def score_text(self, pupil: Pupil) -> str:
        points, total = number_text(pupil.total), number_text(self.assignment.total)
        text = _("Points: {points} of {total}").format(points=points, total=total)
        mark = self.school_mark(pupil)
        return f"{text}. " + _("Mark: {mark}").format(mark=mark) if mark else text

    def solved_by(self, item: Item) -> int:
        return sum(pupil.marks[item.id].passed for pupil in self.graded)

    def warning(self) -> str:
        """What to say before anything else if the wrong assignment seems to be chosen."""
        wrong = [pupil for pupil in self.pupils if pupil.status == "wrong-notebook"]
        if len(wrong) <= len(self.graded):
            return ""
        text = _(
            "{count} of {all} hand-ins do not belong to “{title}”. Is it the right assignment?"
        ).format(count=len(wrong), all=len(self.pupils), title=self.assignment.title)
        notebooks = (pupil.documents[0].notebook for pupil in wrong)
        titles = Counter(notebook.title for notebook in notebooks if notebook and notebook.title)
        for title, _count in titles.most_common(1):
            text += " " + _("Their worksheet is called “{title}”.").format(title=title)
        return text

    def remarks(self, pupil: Pupil) -> list[str]:
        """What the teacher should look at."""
        remarks = [pupil.reason, *pupil.remarks]
        if pupil.status == "lifelab-error":
            remarks[0] += " " + _("Set its points in the form of the teacher's notebook.")
        if titles := self._outdated.get(pupil):
            remark = _("Your points and comment were for an earlier answer: {exercises}.")
            remarks.append(remark.format(exercises=" · ".join(titles)))
        return list(dict.fromkeys(filter(None, remarks)))

    def concerns(self) -> Iterator[tuple[str, str]]:
        """All remarks, each after those whom it concerns."""
        concerned = defaultdict(list)
        for pupil in self.pupils:
            for remark in self.remarks(pupil):
                concerned[remark].append(pupil)
        for remark, pupils in concerned.items():
            few = len(pupils) <= MAX_WITH_FILES
            names = (f"{p.name} ({p.file})" if few and not p.moodle_id else p.name for p in pupils)
            yield ", ".join(names), remark

    def common_mistakes(self) -> list[CommonMistake]:
        """The recognised mistakes, by how many pupils made them."""
        found: dict[str, CommonMistake] = {}
        for pupil in self.graded:
            for item in self.assignment.items:
                mark = pupil.marks[item.id]
                if mark.state == "wrong" and mark.mistake:
                    new = CommonMistake(mark.mistake, [], [], mark)
                    common = found.setdefault(mark.mistake.id, new)
                    if pupil not in common.pupils:
                        common.pupils.append(pupil)
                    if item not in common.items:
                        common.items.append(item)
        return sorted(found.values(), key=lambda common: -len(common.pupils))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.assignment.title,
            "confined": self.confined,
            "maximum": {item.id: item.points for item in self.assignment.items},
            "pupils": [self._pupil_json(pupil) for pupil in self.pupils],
        }

    def _pupil_json(self, pupil: Pupil) -> dict[str, Any]:
        marks = pupil.marks if pupil.is_graded else {}
        return {
            "name": pupil.name,
            "status": pupil.status,
            "points": {key: pupil.points(key) for key in marks},
            "mistakes": {key: mark.mistake.id for key, mark in marks.items() if mark.mistake},
            "file": pupil.file,
            "moodle_id": pupil.moodle_id,
            "remarks": self.remarks(pupil),
            "mark": self.school_mark(pupil) or None,
            "members": pupil.members,
            "corrections": {key: asdict(each) for key, each in pupil.corrections.items()},
        }


def _namesake_remark(namesakes: list[Pupil]) -> str:
    if all(pupil.moodle_id for pupil in namesakes):
        return _("Another pupil has the same name. Moodle's numbers tell them apart.")
    return _("This name occurs more than once: one pupil handed in twice, or two share it.")


def _alphabetical(pupil: Pupil) -> str:
    """With Ö beside O and Ё beside Е."""
    return unicodedata.normalize("NFD", pupil.name.casefold()).replace("\u0308", "")
