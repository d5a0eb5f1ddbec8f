"""Families of fresh tasks: exercise files whose `{{ … }}` are filled from drawn parameters."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from lifelab.exercises.family_vocabulary import VOCABULARY, Unfit
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.mistakes import COURSE
from lifelab.exercises.model import Exercise

INSTANCES = range(1, 25)
Names = dict[str, Any]  # what one run of a family's `parameters` leaves behind


class Family:
    def __init__(self, path: Path) -> None:
        self.id, self.lesson = path.stem, int(path.parent.name)
        self._entries = tomllib.loads(path.read_text(encoding="utf-8"))
        self.twin_of: list[str] = self._entries.pop("twin_of", [])
        self._program = compile(self._entries.pop("parameters"), path.name, "exec")
        self._drawn: list[Names] = []
        self._supply = self.draws(Random(self.id))

    def draws(self, rng: Random) -> Iterator[Names]:
        """Parameters that meet the family's requirements, without end."""
        while True:
            names: Names = {**VOCABULARY, "rng": rng, "profile": None}
            with suppress(Unfit):
                exec(self._program, names)
                yield {"answers": [_filled(self._entries.get("solution"), names)], **names}

    def parameters(self, number: int) -> Names:
        """Those of an instance. All are on one level, and no two have the same answers."""
        while len(self._drawn) < number:
            names = next(self._supply)
            is_new = all(names["answers"] != other["answers"] for other in self._drawn)
            if is_new and names["profile"] == names.get("level", names["profile"]):
                self._drawn.append(names)
        return self._drawn[number - 1]

    def instance(self, number: int) -> Exercise:
        return self.exercise(self.parameters(number), f"{self.id}-{number}")

    def exercise(self, names: Names, exercise_id: str) -> Exercise:
        return build_exercise(_filled(self._entries, names), exercise_id, self.lesson)


@cache
def all_families() -> dict[str, Family]:
    return {path.stem: Family(path) for path in sorted(COURSE.glob("families/*/*.toml"))}


def instance_of(exercise_id: str) -> tuple[Family, int] | None:
    """The family and the number in an id such as "other-rule-7"."""
    name, _hyphen, number = exercise_id.rpartition("-")
    is_instance = number in map(str, INSTANCES) and name in all_families()
    return (all_families()[name], int(number)) if is_instance else None


def _filled(value: Any, names: Names) -> Any:
    if isinstance(value, dict):
        return {key: _filled(each, names) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, names) for each in value]
    if not isinstance(value, str) or "{{" not in value:
        return value
    text = re.sub(r"\{\{(.+?)\}\}", lambda found: str(eval(found[1], names)), value)
    return int(text) if text.isdecimal() else text
