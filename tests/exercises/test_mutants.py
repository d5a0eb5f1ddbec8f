"""No mutant of a solution passes, unless it behaves the same.

A survivor has to be listed under `[equivalent]` in `answers/`, with the reason, and has to agree
with the solution on the cases of further seeds too.
"""

import pytest

from lifelab.exercises.judging.evidence import is_right
from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.references import References, define
from lifelab.exercises.judging.running import run_answer, run_cases
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises
from lifelab.pupil_code import guarded
from tests.exercises.answer_tables import EQUIVALENT
from tests.exercises.mutants import mutants

CODE_EXERCISES = [e for e in all_exercises() if isinstance(e, CodeExercise)]
MAX_STEPS = 100_000  # lines for a case, not seconds: a busy machine must find the same


def passes(exercise, function, cases, expected):
    """Most mutants fail early, so try case by case before asking for the verdict."""
    for case, right in zip(cases, expected, strict=True):
        [trial] = run_cases(function, [case], 30, max_steps=MAX_STEPS).trials
        if not is_right(exercise, case, trial, right):
            return False
    return judge_run(exercise, cases, run_answer(function, cases, seconds=30)).passed


@pytest.mark.parametrize("exercise", CODE_EXERCISES, ids=lambda exercise: exercise.id)
def test_no_mutant_with_different_behaviour_passes(exercise):
    cases, survivors = exercise.make_cases(), {}
    expected = References(exercise, cases).expected().trials
    for program, line in mutants(exercise.solution):
        function = guarded(define, program, exercise.function, seconds=30).value
        if function and passes(exercise, function, cases, expected):
            survivors[line] = function
    assert sorted(set(survivors) - set(EQUIVALENT.get(exercise.id, ()))) == []
    more = [case for seed in (1, 2) for case in exercise.make_cases(seed)]
    for line, function in survivors.items():
        assert judge_run(exercise, more, run_answer(function, more, seconds=30)).passed, line


def test_weak_cases_let_a_mutant_through():
    exercise = next(e for e in CODE_EXERCISES if e.id == "count-neighbours")
    middle_only = [case for case in exercise.make_cases() if case[1:] == (1, 1)]
    functions = [define(program, exercise.function) for program, _ in mutants(exercise.solution)]

    def survivors(cases):
        expected = References(exercise, cases).expected().trials
        return sum(passes(exercise, function, cases, expected) for function in functions)

    assert survivors(middle_only) > survivors(exercise.make_cases())
