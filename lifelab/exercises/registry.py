"""Find the course's lessons and exercises. A file is read when it is first needed."""

import json
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.exercises.families import instance_of
from lifelab.exercises.loading import load_exercise
from lifelab.exercises.mistakes import COURSE, MISTAKES
from lifelab.exercises.model import Exercise
from lifelab.language import _

LESSON_INDEX = COURSE / "lessons.json"  # written by notebooks/build.py


def all_exercises(*, free: bool = False) -> list[Exercise]:
    """The exercises that a check can judge, in the course's order; with `free`, the others too."""
    exercises = (e for e in map(find_exercise, exercise_files()) if free or e.kind != "free")
    return sorted(exercises, key=lambda exercise: (exercise.lesson, exercise.order))


def find_exercise(exercise_id: str) -> Exercise:
    files = exercise_files()
    if isinstance(exercise_id, str) and exercise_id in files:
        return _load(files[exercise_id])
    if found := instance_of(str(exercise_id)):
        return found[0].instance(found[1])
    message = _("There is no exercise {id!r}.").format(id=exercise_id)
    for close in get_close_matches(str(exercise_id), files, n=1):
        message += " " + _("Perhaps {id!r} is meant.").format(id=close)
    raise LifeError(message)


@cache
def all_lessons() -> dict[str, dict[str, dict[str, str]]]:
    """Each lesson's file and title, by its two digits and by language."""
    return dict(json.loads(LESSON_INDEX.read_text(encoding="utf-8")))


@cache
def exercise_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(COURSE.glob("*/*.toml")) if path.name != MISTAKES}


@cache
def _load(path: Path) -> Exercise:
    return load_exercise(path, lesson=int(path.parent.name))
