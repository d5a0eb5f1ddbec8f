"""Fresh tasks from an assignment's seed: one for the worksheet, and twins for groups A and B."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.exercises.families import INSTANCES, Family, Names, all_families, instance_of
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.registry import find_exercise

EARLY_QUESTIONS = (  # a family, its part of the seed, and the last lessons for which it is asked
    ("count-letters", "_counting", range(1, 100)),
    ("next-generation", "_next_generation", range(1, 100)),
    ("torus-generation", "_torus", range(5, 100)),
    ("fading-letters", "_fading", range(6, 100)),
    ("trace-grid", "_grid_program", range(2, 100)),
    ("trace-rule", "_rule_program", range(1, 2)),
)


def family_of(exercise: Exercise) -> Family | None:
    """The family of a fresh task, or the one that stands in for an exercise of the course."""
    if found := instance_of(exercise.id):
        return found[0]
    return next((each for each in all_families().values() if exercise.id in each.twin_of), None)


def fresh(item: Item, seed: int) -> Item:
    """A new task on the same idea, where there is a family for it."""
    if not (family := family_of(item.exercise)):
        return item
    number = Random(f"{seed} {family.id}").choice(INSTANCES)
    return replace(item, exercise=find_exercise(f"{family.id}-{number}"))


def twin_items(assignment: Assignment) -> Iterator[tuple[Item, Item]]:
    """Each task for A and for B. No instance is met twice, on the worksheet or in the test."""
    instances = filter(None, (instance_of(item.id) for item in assignment.items))
    met = {id(family.parameters(number)) for family, number in instances}
    for item in assignment.items:
        if not (family := family_of(item.exercise)):
            yield item, item
            continue
        numbers = Random(f"{assignment.seed} twins {item.id}").sample(INSTANCES, len(INSTANCES))
        pair = twins(sorted(map(family.parameters, numbers), key=lambda names: id(names) in met))
        met |= set(map(id, pair))
        a, b = (replace(item, exercise=family.exercise(names, family.id)) for names in pair)
        yield a, b


def early_items(assignment: Assignment) -> Iterator[tuple[Item, Item]]:
    """The test of an assignment in format 2. It may have been printed, so it keeps its key."""
    last = max(filter(None, (item.exercise.lesson for item in assignment.items)), default=99)
    for name, salt, lessons in EARLY_QUESTIONS:
        if last in lessons:
            family = all_families()[name]
            a, b = twins(family.draws(Random(f"{assignment.seed} {salt}")))
            yield Item(family.exercise(a, name), 4), Item(family.exercise(b, name), 4)
    yield from ((i, i) for i in assignment.items if isinstance(i.exercise, CodeExercise))


def twins(draws: Iterable[Names]) -> tuple[Names, Names]:
    """The first two that take the same work and share no answer."""
    earlier: list[Names] = []
    for new in draws:
        for old in (each for each in earlier if each["profile"] == new["profile"]):
            if all(a != b for a, b in zip(old["answers"], new["answers"], strict=True)):
                return old, new
        earlier.append(new)
    raise LookupError("the family has no twins")
