"""A teacher's own exercise, tried out before any pupil meets it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from lifelab.classroom.files import read_text_file
from lifelab.errors import LifeError, naming
from lifelab.exercises.checking import verdict_here
from lifelab.exercises.families import instance_of
from lifelab.exercises.judging.references import PATIENCE, define, expected
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.literals import encode, plain
from lifelab.exercises.loading import parse_exercise
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.registry import exercise_files
from lifelab.language import _
from lifelab.pupil_code import explain, guarded
from lifelab.toml_tables import unknown_value

MAX_CASES = 2000


def read_own_exercise(path: Path, language: str | None = None) -> Exercise:
    with naming(path):
        exercise = parse_exercise(read_text_file(path, language), path.stem)
        if exercise.id in exercise_files() or instance_of(exercise.id):
            raise LifeError(_("The course has an exercise of this name. Rename your file."))
        for wrong in exercise.wrong_answers:
            find_mistake(wrong.mistake)
    return exercise


def try_solution(exercise: Exercise, seed: int | str) -> None:
    """Raises the cause if a right answer could fail, with the cases of this seed."""
    if isinstance(exercise, CodeExercise):
        _try_cases(exercise, seed)
        verdict = verdict_here(exercise, define(exercise.solution, exercise.function), seed)
    elif isinstance(exercise, Puzzle):
        if exercise.choices and exercise.solution not in range(1, len(exercise.choices) + 1):
            raise unknown_value("solution", exercise.solution, (1, "…", len(exercise.choices)))
        if exercise.has_many_solutions and not (exercise.wants_grid and exercise.requirements):
            message = _("A drawing needs a picture as its solution, and at least one [[require]].")
            raise LifeError(message)
        verdict = _value("require", exercise.judge, exercise.solution)
    else:
        return
    if not verdict.passed:
        raise LifeError(_("The solution itself does not pass the check:") + "\n" + verdict.message)


def _try_cases(exercise: CodeExercise, seed: int | str) -> None:
    given, wanted = (", ".join(e.parameters) for e in (replace(exercise, solution=""), exercise))
    if given != wanted:
        message = _("The starter has the parameters ({starter}), but the solution ({solution}).")
        raise LifeError(message.format(starter=given, solution=wanted))
    cases = _value("cases", exercise.make_cases, seed)
    if not 0 < len(cases) <= MAX_CASES:
        message = _("The entry cases has to give 1 to {limit} cases.")
        raise LifeError(message.format(limit=MAX_CASES))
    trials = expected(exercise, cases)
    for failure in filter(None, (trial.failure for trial in trials)):
        raise LifeError(_("The solution fails on one of the cases.") + "\n" + explain(failure))
    if all(trial.value is None for trial in trials):
        raise LifeError(_("The solution has to hand back its result with return."))
    for case, trial in zip(cases, trials, strict=True):
        if other := _no_data([encode(case), trial.value]):
            message = _(
                "{value} cannot be checked. Cases and results consist of numbers, text, lists, "
                "tuples, sets and dictionaries."
            )
            raise LifeError(message.format(value=other))
        if exercise.accept:
            names = dict(zip(exercise.parameters, plain(encode(case)), strict=False))
            _value("accept", eval, f"({exercise.accept})", {**names, "result": trial.result})


def _value(key: str, function: Callable[..., Any], *arguments: object) -> Any:
    """The result of running the code of an entry."""
    call = guarded(function, *arguments, seconds=PATIENCE)
    if failure := call.failure:
        message = _("The entry {key} does not work.").format(key=key)
        raise LifeError(f"{message}\n{failure.kind}: {failure.detail}")
    return call.value


def _no_data(encoded: object) -> str:
    """The description of the first part of an encoded value that is no plain data."""
    if isinstance(encoded, dict):
        return str(encoded.get("other") or _no_data(list(encoded.values())))
    return next(filter(None, map(_no_data, encoded)), "") if isinstance(encoded, list) else ""
