"""Fresh tasks from an assignment's seed: one for the worksheet, and twins for groups A and B."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.exercises.families import INSTANCES, Family, Names, all_families, instance_of
from lifelab.exercises.model import Exercise
from lifelab.exercises.registry import find_exercise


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


def twins(draws: Iterable[Names]) -> tuple[Names, Names]:
    """The first two that take the same work and share no answer."""
    earlier: list[Names] = []
    for new in draws:
        for old in (each for each in earlier if each["profile"] == new["profile"]):
            if all(a != b for a, b in zip(old["answers"], new["answers"], strict=True)):
                return old, new
        earlier.append(new)
    raise LookupError("the family has no twins")
