"""The test of an assignment in format 2, which may have been printed: it keeps its key.

Its questions followed from the last lesson, and its code tasks were the same for both groups.
"""

from collections.abc import Iterator
from random import Random

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.twins import twins
from lifelab.exercises.families import all_families
from lifelab.exercises.model import CodeExercise

POINTS = 4
QUESTIONS = (  # the family, its part of the seed, and the last lessons for which it is asked
    ("count-letters", "_counting", range(1, 100)),
    ("next-generation", "_next_generation", range(1, 100)),
    ("torus-generation", "_torus", range(5, 100)),
    ("fading-letters", "_fading", range(6, 100)),
    ("trace-grid", "_grid_program", range(2, 100)),
    ("trace-rule", "_rule_program", range(1, 2)),
)


def early_items(assignment: Assignment) -> Iterator[tuple[Item, Item]]:
    last = max(filter(None, (item.exercise.lesson for item in assignment.items)), default=99)
    for name, salt, lessons in QUESTIONS:
        if last in lessons:
            family = all_families()[name]
            pair = twins(family.draws(Random(f"{assignment.seed} {salt}")))
            a, b = (Item(family.exercise(names, name), POINTS) for names in pair)
            yield a, b
    yield from ((i, i) for i in assignment.items if isinstance(i.exercise, CodeExercise))
