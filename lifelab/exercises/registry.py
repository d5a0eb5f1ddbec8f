"""Find the course's lessons, exercises and mistakes. A file is read when it is first needed."""

import json
import tomllib
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.exercises.loading import as_text, load_exercise
from lifelab.exercises.model import Exercise, Mistake
from lifelab.language import _

COURSE = Path(__file__).parent / "course"
MISTAKES = "mistakes.toml"
LESSONS = COURSE / "lessons.json"  # written by notebooks/build.py


def all_exercises() -> list[Exercise]:
    """Every exercise, in the order of the course."""
    exercises = map(find_exercise, exercise_files())
    return sorted(exercises, key=lambda exercise: (exercise.lesson, exercise.order))


def find_exercise(exercise_id: str) -> Exercise:
    files = exercise_files()
    if isinstance(exercise_id, str) and exercise_id in files:
        return _load(files[exercise_id])
    message = _("There is no exercise {id!r}.").format(id=exercise_id)
    for close in get_close_matches(str(exercise_id), files, n=1):
        message += " " + _("Perhaps {id!r} is meant.").format(id=close)
    raise LifeError(message)


def find_mistake(mistake_id: str) -> Mistake:
    if mistake_id not in all_mistakes():
        raise LifeError(_("There is no known mistake {id!r}.").format(id=mistake_id))
    return all_mistakes()[mistake_id]


@cache
def all_lessons() -> dict[str, dict[str, dict[str, str]]]:
    """Each lesson's file and title, by its two digits and by language."""
    return json.loads(LESSONS.read_text(encoding="utf-8"))


@cache
def exercise_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(COURSE.glob("*/*.toml")) if path.name != MISTAKES}


@cache
def all_mistakes() -> dict[str, Mistake]:
    return {
        key: Mistake(
            key,
            as_text(entry["title"], key),
            as_text(entry["message"], key),
            entry.get("lesson") if path.parent == COURSE else int(path.parent.name),
        )
        for path in sorted(COURSE.rglob(MISTAKES))
        for key, entry in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }


@cache
def _load(path: Path) -> Exercise:
    return load_exercise(path, lesson=int(path.parent.name))
