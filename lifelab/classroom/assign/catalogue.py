"""Choosing exercises: by lesson, kind and difficulty, or one by one."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path

from lifelab.classroom.assign.assignment import Item, as_points
from lifelab.classroom.assign.own_exercises import read_own_exercise
from lifelab.classroom.files import FOR_TEACHERS
from lifelab.errors import LifeError
from lifelab.exercises.families import all_families, instance_of
from lifelab.exercises.model import Exercise
from lifelab.exercises.registry import all_exercises, all_lessons, find_exercise
from lifelab.language import _, current_language


def course_items(
    lessons: Collection[int] = (),
    kinds: Collection[str] = (),
    difficulties: Collection[int] = (),
    core_only: bool = False,
    fresh: bool = False,
) -> list[Item]:
    """The course's exercises in order, or one of each family. An empty filter lets all pass."""
    if fresh:
        exercises = [family.instance(1) for family in all_families().values()]
        exercises.sort(key=lambda exercise: (exercise.lesson, exercise.order))
    else:
        exercises = all_exercises(free=True)
    known = sorted({exercise.lesson or 0 for exercise in exercises})
    for lesson in set(lessons) - set(known):
        message = _("Lesson {lesson} has no exercises. Choose one from {first} to {last}.")
        if fresh:
            message = _("There are new tasks for lessons {first} to {last}, and none for {lesson}.")
        raise LifeError(message.format(lesson=lesson, first=known[0], last=known[-1]))
    return [
        Item(exercise)
        for exercise in exercises
        if not lessons or exercise.lesson in lessons
        if not kinds or exercise.kind in kinds
        if not difficulties or exercise.difficulty in difficulties
        if exercise.core or not core_only
    ]


def named_item(name: str) -> Item:
    """An exercise of the course by its id, or a teacher's own by its file."""
    if name.lower().endswith(".toml"):
        return Item(read_own_exercise(Path(name)), file=Path(name))
    return Item(find_exercise(name))


def with_points(
    items: Sequence[Item], settings: Sequence[str], usual: Callable[[Exercise], float]
) -> tuple[Item, ...]:
    """Each exercise once, with points such as "2" and "life-step=5". A family goes by its id."""
    points = {name: as_points(n) for name, _is, n in (each.rpartition("=") for each in settings)}
    chosen = {(item.id, item.file): item for item in items}.values()
    names = {i: found[0].id if (found := instance_of(i.id)) else i.id for i in chosen}
    for name in points.keys() - {"", *names.values()}:
        raise LifeError(_("There are points for {name}, which is not chosen.").format(name=name))
    return tuple(
        replace(item, points=points.get(name, points.get("", usual(item.exercise))))
        for item, name in names.items()
    )


def traits(exercise: Exercise) -> tuple[str, str, str]:
    """Kind, difficulty, and whether it is core, as a list shows them."""
    return _(exercise.instruction), exercise.stars, _("core exercise") if exercise.core else ""


def lesson_name(lesson: int | None) -> str:
    """Such as "Lesson 4 · All at once"."""
    if lesson is None:
        return _("Own exercises")
    entry = all_lessons().get(f"{lesson:02}", {}).get(current_language(), {})
    return _("Lesson {lesson}").format(lesson=entry.get("title", lesson))


def course_notebooks() -> set[str]:
    """The names of the files that `lifelab start` puts into a working folder."""
    lessons = {entry["file"] for lesson in all_lessons().values() for entry in lesson.values()}
    return lessons.union(FOR_TEACHERS)
