"""A teacher's own exercise, tried out before any pupil meets it."""

from dataclasses import replace
from pathlib import Path

from lifelab.classroom.files import read_text_file
from lifelab.errors import LifeError
from lifelab.exercises.checking import verdict_here
from lifelab.exercises.families import instance_of
from lifelab.exercises.judging.references import PATIENCE, define, expected
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.literals import encode, plain
from lifelab.exercises.loading import parse_exercise
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import Case, CodeExercise, Exercise
from lifelab.exercises.registry import exercise_files
from lifelab.language import _
from lifelab.pupil_code import explain, guarded
from lifelab.toml_tables import unknown_value

MAX_CASES = 2000


def read_own_exercise(path: Path, language: str | None = None) -> Exercise:
    exercise = parse_exercise(read_text_file(path, language), path.stem)
    try:
        if exercise.id in exercise_files() or instance_of(exercise.id):
            raise LifeError(_("The course has an exercise of this name. Rename your file."))
        for wrong in exercise.wrong_answers:
            find_mistake(wrong.mistake)
        if isinstance(exercise, CodeExercise):
            _expected(exercise, make_cases(exercise, 0))
        elif isinstance(exercise, Puzzle):
            _try_puzzle(exercise)
    except LifeError as error:
        raise LifeError(f"{path}: {error}") from error
    return exercise


def try_own_exercise(exercise: CodeExercise, seed: str) -> None:
    """Refuses one that a right answer could fail, in the worksheet's check or in grading."""
    given = replace(exercise, solution="").parameters
    if given != exercise.parameters:
        message = _("The starter has the parameters ({starter}), but the solution ({solution}).")
        solution = ", ".join(exercise.parameters)
        raise LifeError(message.format(starter=", ".join(given), solution=solution))
    for each in (0, seed):
        try_solution(exercise, make_cases(exercise, each))


def try_solution(exercise: CodeExercise, cases: list[Case]) -> None:
    """Raises the cause if the solution, judged like any answer, does not pass these cases."""
    trials = _expected(exercise, cases)
    for case, trial in zip(cases, trials, strict=True):
        if other := _no_data([encode(case), trial.value]):
            message = _(
                "{value} cannot be checked. Cases and results consist of numbers, text, lists, "
                "tuples, sets and dictionaries."
            )
            raise LifeError(message.format(value=other))
        if exercise.accept:
            names = dict(zip(exercise.parameters, plain(encode(case)), strict=False))
            test = guarded(eval, f"({exercise.accept})", {**names, "result": trial.result})
            if test.failure:
                cause = f"{test.failure.kind}: {test.failure.detail}"
                raise LifeError(_("The entry accept does not work.") + "\n" + cause)
    samples = tuple((case, trial.value) for case, trial in zip(cases, trials, strict=True))
    solution = define(exercise.solution, exercise.function)
    verdict = verdict_here(replace(exercise, samples=samples), solution)
    if not verdict.passed:
        raise LifeError(_("The solution itself does not pass the check:") + "\n" + verdict.message)


def make_cases(exercise: CodeExercise, seed: int | str) -> list[Case]:
    made = guarded(exercise.make_cases, seed, seconds=PATIENCE)
    if made.failure:
        raise LifeError(_("The entry cases does not work.") + "\n" + explain(made.failure))
    if not 0 < len(made.value) <= MAX_CASES:
        message = _("The entry cases has to give 1 to {limit} cases.")
        raise LifeError(message.format(limit=MAX_CASES))
    return list(made.value)


def _try_puzzle(puzzle: Puzzle) -> None:
    if puzzle.choices and puzzle.solution not in range(1, len(puzzle.choices) + 1):
        raise unknown_value("solution", puzzle.solution, (*range(1, len(puzzle.choices) + 1),))
    if puzzle.has_many_solutions and not (puzzle.wants_grid and puzzle.requirements):
        raise LifeError(
            _("A drawing needs a picture as its solution, and at least one [[require]].")
        )
    verdict = guarded(puzzle.judge, puzzle.solution, seconds=PATIENCE)
    if verdict.failure or not verdict.value.passed:
        failure = verdict.failure
        cause = f"{failure.kind}: {failure.detail}" if failure else verdict.value.message
        raise LifeError(_("The solution itself does not pass the check:") + "\n" + cause)


def _expected(exercise: CodeExercise, cases: list[Case]) -> list[Trial]:
    trials = expected(exercise, cases)
    for failure in filter(None, (trial.failure for trial in trials)):
        raise LifeError(_("The solution fails on one of the cases.") + "\n" + explain(failure))
    if all(trial.value is None for trial in trials):
        raise LifeError(_("The solution has to hand back its result with return."))
    return trials


def _no_data(encoded: object) -> str:
    """The description of the first part of an encoded value that is no plain data."""
    if isinstance(encoded, dict):
        return str(encoded.get("other") or _no_data(list(encoded.values())))
    return next(filter(None, map(_no_data, encoded)), "") if isinstance(encoded, list) else ""
