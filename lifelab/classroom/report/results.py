"""What grading finds: a score for each pupil and exercise, and what follows for the class."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.scale import mark_for
from lifelab.classroom.collect.documents import Document
from lifelab.classroom.collect.handins import grouped
from lifelab.classroom.collect.names import name_key
from lifelab.classroom.report.corrections import Correction, by_handin
from lifelab.classroom.report.pupils import Pupil, trace
from lifelab.classroom.report.same_answers import same_answers
from lifelab.classroom.run.score import Score
from lifelab.exercises.model import Mistake
from lifelab.language import N_, _, number_text

FORMAT = 1
MAX_WITH_FILES = 3  # where a remark concerns more pupils, their files are not listed
NAMESAKES = N_("This name occurs more than once: one pupil handed in twice, or two share it.")


class CommonMistake(NamedTuple):
    mistake: Mistake
    pupils: dict[Pupil, None]  # each once, in their order
    items: dict[Item, None]
    example: Score

    @property
    def lessons(self) -> list[int]:
        """Those to repeat: the mistake's own, or else those of the exercises it was made in."""
        own = {item.exercise.lesson for item in self.items if item.exercise.lesson}
        return [self.mistake.lesson] if self.mistake.lesson else sorted(own)


class ClassResults:
    def __init__(self, assignment: Assignment, pupils: list[Pupil], files: list[Document]) -> None:
        self.assignment, self.pupils = assignment, sorted(pupils, key=_alphabetical)
        self.roster = tuple(trace(pupil.handin) for pupil in self.pupils)
        self.unmatched: list[list[Correction]] = []  # by the hand-in that they were made for
        shown = {each for pupil in pupils for each in pupil.handin.shown}
        unused = (each for each in files if each not in shown and each.module is None)
        self.ignored = [e.path for e in unused if not (e.notebook and e.notebook.is_lesson)]
        for same in grouped(pupils, lambda pupil: name_key(pupil.name)).values():
            for pupil in same if same[1:] else ():
                if all(each.moodle_id for each in same):
                    remark = _("Another pupil has the same name. Moodle's numbers tell them apart.")
                    pupil.remarks.append(remark)
                else:
                    pupil.doubts.append(_(NAMESAKES))
        for pupil, remark in same_answers(self.pupils, assignment):
            pupil.remarks.append(remark)

    def correction_for(self, pupil: Pupil, key: str) -> Correction:
        """An empty one, for that answer."""
        return Correction(trace(pupil.handin), self.roster, key, pupil.fingerprint(key))

    def migrated(self, corrections: Sequence[Correction]) -> Iterator[Correction]:
        """Binds each one of format 1 to the one pupil with its answer and its number or name."""
        for old in (each for each in corrections if not each.roster):
            fitting = [
                new
                for pupil in self.pupils
                if old.exercise in pupil.scores and old.handin.name in _former_keys(pupil)
                if (new := self.correction_for(pupil, old.exercise)).answer == old.answer
            ]
            for new in fitting if len(fitting) == 1 else ():
                yield replace(new, points=old.points, comment=old.comment, replaces=(old.key,))

    def apply(self, corrections: Sequence[Correction]) -> None:
        found = by_handin((each for each in corrections if each.exercise), self.roster)
        left, replaced = found.pop(None, []), {key for e in corrections for key in e.replaces}
        for at, own in found.items():
            left += self.pupils[at or 0].take(own, self.assignment.items)
        lost = (each for each in left if each.key not in replaced and not each.is_empty)
        self.unmatched = list(grouped(lost, lambda each: each.handin).values())

    @property
    def graded(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.is_graded]

    @property
    def scored(self) -> list[Pupil]:
        """Also those who wait for the teacher's points for a free answer."""
        return [pupil for pupil in self.pupils if pupil.has_points]

    def percent(self, pupil: Pupil) -> float:
        return round(100 * pupil.total / self.assignment.total, 1)

    def mark(self, pupil: Pupil) -> str:
        """Empty without a scale."""
        return mark_for(self.assignment.scale, self.percent(pupil)) if pupil.is_graded else ""

    def count_of(self, mark: str) -> int:
        return sum(self.mark(pupil) == mark for pupil in self.pupils)

    def score_text(self, pupil: Pupil) -> str:
        points, total = number_text(pupil.total), number_text(self.assignment.total)
        text = _("Points: {points} of {total}").format(points=points, total=total)
        mark = self.mark(pupil)
        return f"{text}. " + _("Mark: {mark}").format(mark=mark) if mark else text

    def solved_by(self, item: Item) -> int:
        return sum(pupil.points(item.id) == item.points for pupil in self.scored)

    def warning(self) -> str:
        """What to say before anything else if the wrong assignment seems to be chosen."""
        wrong = [pupil for pupil in self.pupils if pupil.status == "wrong-notebook"]
        if len(wrong) <= len(self.scored):
            return ""
        text = _(
            "{count} of {all} hand-ins do not belong to “{title}”. Is it the right assignment?"
        )
        return text.format(count=len(wrong), all=len(self.pupils), title=self.assignment.title)

    def remarks(self, pupil: Pupil) -> list[str]:
        """What the teacher should look at."""
        remarks = [pupil.reason, *pupil.doubts, *pupil.remarks]
        if pupil.status in ("lifelab-error", "unmarked"):
            remarks[0] += " " + _("Set its points in the form of the teacher's notebook.")
        return list(dict.fromkeys(filter(None, remarks)))

    def concerns(self) -> Iterator[tuple[str, str]]:
        """All remarks, each after those whom it concerns."""
        made = ((remark, pupil) for pupil in self.pupils for remark in self.remarks(pupil))
        for remark, cases in grouped(made, lambda case: case[0]).items():
            pupils = [pupil for _remark, pupil in cases]
            few = len(pupils) <= MAX_WITH_FILES
            names = (f"{p.name} ({p.file})" if few and not p.moodle_id else p.name for p in pupils)
            yield ", ".join(names), remark

    def notes(self) -> Iterator[str]:
        """On the corrections that matched nothing."""
        if names := [each[0].handin.name or each[0].handin.path for each in self.unmatched]:
            note = _(
                "Your points and comments for {names} match no answer here: it has changed, is "
                "missing, or is another class's. You can give them to a pupil in the form."
            )
            yield note.format(names="; ".join(names))

    def common_mistakes(self) -> list[CommonMistake]:
        """The recognised mistakes, by how many pupils made them."""
        found: dict[str, CommonMistake] = {}
        for pupil in self.scored:
            for item in self.assignment.items:
                score = pupil.scores[item.id]
                if score.state == "wrong" and score.mistake:
                    new = CommonMistake(score.mistake, {}, {}, score)
                    common = found.setdefault(score.mistake.id, new)
                    common.pupils[pupil] = common.items[item] = None
        return sorted(found.values(), key=lambda common: -len(common.pupils))

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "title": self.assignment.title,
            "confined": True,
            "maximum": {item.id: item.points for item in self.assignment.items},
            "pupils": [self._pupil_json(pupil) for pupil in self.pupils],
        }

    def _pupil_json(self, pupil: Pupil) -> dict[str, Any]:
        scores = pupil.scores if pupil.has_points else {}
        return {
            "name": pupil.name,
            "status": pupil.status,
            "points": {key: pupil.points(key) for key in scores},
            "mistakes": {key: each.mistake.id for key, each in scores.items() if each.mistake},
            "file": pupil.file,
            "moodle_id": pupil.moodle_id,
            "remarks": self.remarks(pupil),
            "mark": self.mark(pupil) or None,
            "members": pupil.members,
            "corrections": {
                key: {"points": each.points, "comment": each.comment}
                for key, each in pupil.corrections.items()
                if not each.is_empty
            },
        }


def _former_keys(pupil: Pupil) -> set[str]:
    """What format 1 of the corrections may have called the pupil."""
    handin = pupil.handin
    signed = (name for each in handin.documents if each.notebook for name in each.notebook.names)
    return {f"moodle {handin.moodle_id}", *map(name_key, (pupil.name, *signed))}


def _alphabetical(pupil: Pupil) -> str:
    """With Ö beside O and Ё beside Е."""
    return unicodedata.normalize("NFD", pupil.name.casefold()).replace("\u0308", "")
