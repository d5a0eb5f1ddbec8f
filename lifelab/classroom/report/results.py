"""What grading finds: a mark for each pupil and exercise, and what follows for the class."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.archives import REASONS, Status
from lifelab.classroom.run.mark import Mark
from lifelab.exercises.model import Mistake
from lifelab.language import _, number_text

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Pupil:
    """One hand-in. A pupil who handed in twice appears twice."""

    name: str
    file: str
    moodle_id: str | None = None
    status: Literal["graded"] | Status = "graded"
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def is_graded(self) -> bool:
        return self.status == "graded"

    @property
    def reason(self) -> str:
        return "" if self.status == "graded" else _(REASONS[self.status])

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks.values()), 2)

    @property
    def key(self) -> str:
        return name_key(self.name)


@dataclass(frozen=True)
class CommonMistake:
    mistake: Mistake
    pupils: list[Pupil]
    items: list[Item]
    example: Mark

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
        self._namesakes = defaultdict(list)
        for pupil in self.pupils:
            self._namesakes[pupil.key].append(pupil)

    @property
    def graded(self) -> list[Pupil]:
        """For statistics: of several Moodle hand-ins from one pupil, only the best."""
        best: dict[object, Pupil] = {}
        for pupil in self.pupils:
            owner = pupil.moodle_id or pupil
            if pupil.is_graded and (owner not in best or pupil.total > best[owner].total):
                best[owner] = pupil
        return list(best.values())

    def score_text(self, pupil: Pupil) -> str:
        points, total = number_text(pupil.total), number_text(self.assignment.total)
        return _("Points: {points} of {total}").format(points=points, total=total)

    def solved_by(self, item: Item) -> int:
        return sum(pupil.marks[item.id].passed for pupil in self.graded)

    def remarks(self, pupil: Pupil) -> list[str]:
        """What the teacher should look at."""
        others = [other for other in self._namesakes[pupil.key] if other is not pupil]
        twins = list(dict.fromkeys(_twin(pupil, other) for other in others))
        return twins if pupil.is_graded else [pupil.reason, *twins]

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
        return {
            "name": pupil.name,
            "status": pupil.status,
            "points": {key: mark.points for key, mark in pupil.marks.items()},
            "mistakes": {key: mark.mistake.id for key, mark in pupil.marks.items() if mark.mistake},
            "file": pupil.file,
            "moodle_id": pupil.moodle_id,
            "remarks": self.remarks(pupil),
        }


def _twin(pupil: Pupil, other: Pupil) -> str:
    if not (pupil.moodle_id and other.moodle_id):
        return _("This name occurs more than once: one pupil handed in twice, or two share it.")
    if pupil.moodle_id == other.moodle_id:
        return _("This pupil handed in several notebooks. The best one counts for Moodle.")
    return _("Another pupil has the same name. Moodle's numbers tell them apart.")


def name_key(name: str) -> str:
    """Equal for "Müller, Anna" and "anna müller"."""
    words = name.casefold().replace("ё", "е").replace(",", " ").replace("_", " ").split()
    return " ".join(sorted(words))


def sort_key(pupil: Pupil) -> str:
    """Alphabetical, with Ö beside O and Ё beside Е."""
    return unicodedata.normalize("NFD", pupil.name.casefold()).replace("\u0308", "")
