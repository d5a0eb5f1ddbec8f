"""No mutant of a solution passes, unless it behaves the same.

A survivor has to be listed under `[equivalent]` in `answers/`, with the reason, and has to agree
with the solution on the cases of a further seed too.
"""

import pytest

from lifelab.exercises.checking import passes
from lifelab.exercises.judging.judge import with_results
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.running import run_cases
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises
from lifelab.pupil_code import guarded
from tests.exercises.answer_tables import EQUIVALENT
from tests.exercises.mutants import mutants

CODE_EXERCISES = [e for e in all_exercises() if isinstance(e, CodeExercise)]
MAX_STEPS = 100_000  # lines for a case, not seconds: a busy machine must find the same


def survives(function, tests):
    """Most mutants fail early, so try case by case."""
    return not any(test.flaw(*run_cases(function, [test.sent], MAX_STEPS)) for test in tests)


@pytest.mark.parametrize("exercise", CODE_EXERCISES, ids=lambda exercise: exercise.id)
def test_no_mutant_with_different_behaviour_passes(exercise):
    tests, survivors = with_results(exercise, exercise.make_cases()), {}
    for program, line in mutants(exercise.solution):
        function = guarded(define, program, exercise.function, max_steps=MAX_STEPS).value
        if function and survives(function, tests) and passes(exercise, function):
            survivors[line] = function
    assert sorted(set(survivors) - set(EQUIVALENT.get(exercise.id, ()))) == []
    more = with_results(exercise, exercise.make_cases(1)) if survivors else []
    assert [line for line, function in survivors.items() if not survives(function, more)] == []


def test_weak_cases_let_a_mutant_through():
    exercise = next(e for e in CODE_EXERCISES if e.id == "count-neighbours")
    tests = with_results(exercise, exercise.make_cases())
    middle_only = [test for test in tests if test.case[1:] == (1, 1)]
    functions = [define(program, exercise.function) for program, _ in mutants(exercise.solution)]
    assert any(survives(f, middle_only) and not survives(f, tests) for f in functions)
