"""Points by effort, and how much of it fits into a test of one period."""

import math
from collections.abc import Sequence
from itertools import chain, zip_longest

from lifelab.classroom.assign.assignment import Item
from lifelab.classroom.assign.twins import family_of
from lifelab.errors import LifeError
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.language import _

PERIOD, MINUTES_A_POINT = 40, 1.5  # 45 minutes, less handing out and collecting


def usual_points(exercise: Exercise, test: bool, is_helped: bool) -> float:
    """In a test they are the twin's, and half as many where gaps or shuffled lines are given."""
    if test and (family := family_of(exercise)):
        exercise = family.instance(1)
    is_easier = is_helped and isinstance(exercise, CodeExercise) and exercise.skeleton
    return math.ceil(exercise.points / 2) if is_easier else exercise.points


def check_length(items: Sequence[Item], is_helped: bool) -> None:
    if (minutes := _minutes(items, is_helped)) > PERIOD:
        message = _(
            "This test would take about {minutes} minutes, and a period leaves {period}. "
            "Choose fewer exercises."
        )
        raise LifeError(message.format(minutes=math.ceil(minutes), period=PERIOD))


def fitting(named: Sequence[Item], offered: Sequence[Item], is_helped: bool) -> list[Item]:
    """Those offered that fit into a test beside the named ones, and bring no second twin.

    The lessons take turns, the latest first. Each begins with the largest task of its core.
    """
    ranked = sorted(offered, key=lambda item: (not item.exercise.core, -item.exercise.points))
    lessons = sorted({item.exercise.lesson or 0 for item in offered}, reverse=True)
    turns = zip_longest(*([i for i in ranked if i.exercise.lesson == n] for n in lessons))
    taken = list(named)
    for item in filter(None, chain(*turns)):
        family = family_of(item.exercise)
        is_new = not family or all(family_of(each.exercise) != family for each in taken)
        needs_computer = isinstance(item.exercise, Free) and item.exercise.is_program
        if is_new and not needs_computer and _minutes([*taken, item], is_helped) <= PERIOD:
            taken.append(item)
    return [item for item in offered if item in taken]


def _minutes(items: Sequence[Item], is_helped: bool) -> float:
    """It follows the tasks, whatever points the teacher has given them."""
    own = sum(item.exercise.effort for item in items if item.file)
    course = sum(usual_points(item.exercise, True, is_helped) for item in items if not item.file)
    return MINUTES_A_POINT * (own + course)
