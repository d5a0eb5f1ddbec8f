"""What a worksheet tells the check: no solutions, hints or none, and a teacher's own exercises."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from lifelab.engine import to_text
from lifelab.errors import LifeError
from lifelab.exercises.judging.references import expected
from lifelab.exercises.kinds.predict import NOT_RIGHT_YET, Predict
from lifelab.exercises.kinds.puzzle import Objection, Puzzle
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.registry import find_exercise
from lifelab.language import _

FORMAT = 2  # 1 carried only functions, and reads alike
_TELLING = ("solution", "why", "proof", "mistakes", "cases", "skeleton", "helpers", "probe")


class SealedPredict(Predict):
    """It knows only the digest of its solution, which stands in its `proof`."""

    def objection(self, answer: Any) -> Objection | None:
        return None if _digest(answer) == self.proof else (_(NOT_RIGHT_YET), None)


@dataclass
class Settings:
    hints: bool = True
    solutions: bool = True
    own_exercises: dict[str, Exercise] = field(default_factory=dict)

    def exercise(self, exercise_id: str) -> Exercise:
        return self.own_exercises.get(str(exercise_id)) or find_exercise(exercise_id)


settings = Settings()  # of this notebook


def worksheet(data: str) -> None:
    """Set this notebook up as a worksheet. `lifelab assign` writes the call."""
    try:
        sheet = json.loads(zlib.decompress(base64.b64decode(data)))
        if sheet["format"] > FORMAT:
            raise LifeError(_("This worksheet needs a newer version of lifelab."))
        own, hints = [_restored(entry) for entry in sheet["exercises"]], sheet["hints"]
    except LifeError:
        raise
    except (ValueError, TypeError, KeyError, zlib.error):
        message = _("The worksheet's first cell was changed. Copy it from the original worksheet.")
        raise LifeError(message) from None
    settings.hints, settings.solutions = hints, False
    settings.own_exercises = {exercise.id: exercise for exercise in own}


def worksheet_data(own_exercises: Iterable[Exercise], hints: bool) -> str:
    """The argument of `worksheet`: compressed JSON in Base64, which may be broken into lines."""
    entries = [_stored(each, hints) for each in own_exercises if each.kind != "free"]
    text = json.dumps({"format": FORMAT, "hints": hints, "exercises": entries})
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _stored(exercise: Exercise, hints: bool) -> dict[str, Any]:
    """An exercise without its solution: a function has sample cases and their results instead."""
    left_out = _TELLING if hints else (*_TELLING, "hints")
    data = {key: value for key, value in exercise.entries.items() if key not in left_out}
    data |= {"id": exercise.id, "kind": exercise.kind}
    if isinstance(exercise, CodeExercise):
        cases = exercise.make_cases()
        results = expected(exercise, cases)
        samples = [[encode(case), t.value] for case, t in zip(cases, results, strict=True)]
        data |= {"starter": exercise.starter, "fading": exercise.fading}
        return {"exercise": data, "samples": samples}
    assert isinstance(exercise, Puzzle)
    if "solution" in exercise.entries:  # or else the engine finds it
        data["solution"] = to_text(exercise.blank) if exercise.blank else 0
        if isinstance(exercise, Predict):
            data["proof"] = _digest(exercise.solution)
    return {"exercise": data}


def _restored(entry: dict[str, Any]) -> Exercise:
    data = entry["exercise"]
    if "samples" not in entry:
        exercise = build_exercise(data, data["id"])
        return SealedPredict(**vars(exercise)) if "proof" in data else exercise
    exercise = build_exercise({**data, "solution": data["starter"], "cases": "[]"}, data["id"])
    assert isinstance(exercise, CodeExercise)
    samples = tuple((decode(case), result) for case, result in entry["samples"])
    return replace(exercise, solution="", samples=samples)


def _digest(answer: object) -> str:
    return hashlib.sha256(json.dumps(answer).encode()).hexdigest()[:16]
