"""What a worksheet tells the check: no solutions, hints or none, and a teacher's own exercises."""

import base64
import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from lifelab.errors import LifeError
from lifelab.exercises.judging.references import References
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.registry import find_exercise
from lifelab.language import _

FORMAT = 1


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


def worksheet_data(own_exercises: Iterable[CodeExercise], hints: bool) -> str:
    """The argument of `worksheet`: compressed JSON in Base64, which may be broken into lines."""
    entries = [_stored(exercise, hints) for exercise in own_exercises]
    text = json.dumps({"format": FORMAT, "hints": hints, "exercises": entries})
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _stored(exercise: CodeExercise, hints: bool) -> dict[str, Any]:
    """An exercise with sample cases and their results, and with nothing of its solution."""
    cases = exercise.make_cases()
    results = References(exercise, cases).expected().trials
    optional = {
        "accept": exercise.accept,
        "edges": exercise.edges,
        "use": exercise.use,
        "fading": exercise.fading,
    }
    return {
        "exercise": {
            "id": exercise.id,
            "kind": exercise.kind,
            "title": exercise.title.versions,
            "task": exercise.task.versions,
            "hints": [hint.versions for hint in exercise.hints if hints],
            "function": exercise.function,
            "starter": exercise.starter,
            "built_in": sorted(exercise.built_in),
            "changes_input": exercise.changes_input,
            **({} if exercise.cell_loops else {"cell_loops": False}),
            **{key: value for key, value in optional.items() if value},
        },
        "samples": [[encode(case), t.value] for case, t in zip(cases, results, strict=True)],
    }


def _restored(entry: dict[str, Any]) -> Exercise:
    data = entry["exercise"]
    exercise = build_exercise({**data, "solution": data["starter"], "cases": "[]"}, data["id"])
    assert isinstance(exercise, CodeExercise)
    samples = tuple((decode(case), result) for case, result in entry["samples"])
    return replace(exercise, solution="", samples=samples)
