"""Finds pupils whose longer answers are the same text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.report.pupils import Pupil
from lifelab.exercises.model import CodeExercise
from lifelab.language import _

MIN_OWN_CHARACTERS = 120  # shorter answers come out the same by themselves


def same_answers(pupils: Sequence[Pupil], assignment: Assignment) -> Iterator[tuple[Pupil, str]]:
    """A remark for each pupil and each set of others with whom they share answers."""
    coded = [i.exercise for i in assignment.items if isinstance(i.exercise, CodeExercise)]
    given = {
        line
        for each in coded
        for line in _lines(f"{each.starter}\n{each.skeleton}\n{each.helpers}")
    }
    shared = defaultdict(list)  # the titles, by those who share them
    for exercise in coded:
        authors = defaultdict(list)
        for pupil in pupils:
            lines = _lines(pupil.marks[exercise.id].code) if pupil.marks else ()
            if sum(len(line) for line in lines if line not in given) >= MIN_OWN_CHARACTERS:
                authors[lines].append(pupil)
        for same in authors.values():
            if len(same) > 1:
                shared[tuple(same)].append(str(exercise.title))
    remark = _("The same text, comments included, from {names}: {exercises}.")
    for group, titles in shared.items():
        names = ", ".join(pupil.name for pupil in group)
        yield from ((p, remark.format(names=names, exercises=" · ".join(titles))) for p in group)


def _lines(code: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in code.splitlines() if line.strip())
