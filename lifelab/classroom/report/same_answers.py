"""Finds pupils whose longer answers are the same text, in words that no lesson gave them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import SHIPPED
from lifelab.classroom.report.pupils import Pupil
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.language import _

MIN_OWN_CHARACTERS = 120  # shorter answers come out the same by themselves
WORD = re.compile(r"[^\W\d]\w*")


def same_answers(pupils: Sequence[Pupil], assignment: Assignment) -> Iterator[tuple[Pupil, str]]:
    """A remark for each pupil and each set of others with whom they share answers."""
    shared = defaultdict(list)  # the titles, by those who share them
    for item in assignment.items:
        authors = defaultdict(list)
        for pupil in pupils:
            text = pupil.scores[item.id].code if pupil.scores else ""
            authors[tuple(filter(None, map(str.strip, text.splitlines())))].append(pupil)
        for lines, same in authors.items():
            if same[1:] and _is_own(lines, item.exercise, assignment):
                shared[tuple(same)].append(str(item.exercise.title))
    remark = _("The same text, comments included, from {names}: {exercises}.")
    for group, titles in shared.items():
        names = ", ".join(pupil.name for pupil in group)
        yield from ((p, remark.format(names=names, exercises=" · ".join(titles))) for p in group)


def _is_own(lines: Sequence[str], exercise: Exercise, assignment: Assignment) -> bool:
    """A line is the pupil's own if it has a word from neither the exercises nor the lesson."""
    if sum(map(len, lines)) < MIN_OWN_CHARACTERS:
        return False
    texts = [_lesson_text(assignment.language, exercise.lesson)]
    for each in (item.exercise for item in assignment.items):
        texts += [
            each.given_markdown(),
            each.solution_markdown(),
            *map(str, (each.task, *each.hints)),
        ]
        texts += [each.skeleton, each.helpers] if isinstance(each, CodeExercise) else []
    given = set(WORD.findall(" ".join(texts)))
    own = (line for line in lines if not given.issuperset(WORD.findall(line)))
    return sum(map(len, own)) >= MIN_OWN_CHARACTERS


@cache
def _lesson_text(language: str, lesson: int | None) -> str:
    """That lesson and the one before, whose functions it builds on."""
    numbers = () if lesson is None else (lesson - 1, lesson)
    paths = (path for n in numbers for path in (SHIPPED / language).glob(f"{n:02}-*.ipynb"))
    return " ".join(
        cell.source for path in paths for cell in read_notebook(path.read_bytes()).cells
    )
