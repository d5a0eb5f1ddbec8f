"""What an exercise's own programs do: its solution, its starter and its wrong answers."""

import linecache
import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from lifelab.exercises.judging.running import ALL_STEPS, Trial, run_cases
from lifelab.exercises.literals import encode
from lifelab.pupil_code import Outcome, guarded

if TYPE_CHECKING:  # the grader's runner uses `define`, and is quicker without numpy
    from lifelab.exercises.model import Case, CodeExercise

PATIENCE = 10.0  # seconds for a teacher's code: a busy machine must not make it fail


def expected(exercise: "CodeExercise", cases: "Sequence[Case]") -> list[Trial]:
    """The solution's trials. A worksheet without it has the results of its own cases."""
    if exercise.samples:
        return [Trial(result) for _case, result in exercise.samples]
    steps = ALL_STEPS if exercise.lesson is None else math.inf
    return run_program(exercise.solution, exercise.function, list(map(encode, cases)), steps)


def run_program(program: str, function: str, cases: Sequence[Any], max_steps: float) -> list[Trial]:
    """The trials of a program's function on encoded cases."""
    made = defined(program, function)
    if made.failure:
        return [Trial(failure=made.failure)]
    return run_cases(made.value, cases, max_steps)


@lru_cache(maxsize=256)
def defined(program: str, function: str) -> Outcome:
    return guarded(define, program, function, seconds=PATIENCE)


def define(program: str, function: str) -> Callable[..., Any]:
    """The function that a program defines."""
    filename = f"<{function} {hash(program)}>"
    linecache.cache[filename] = (len(program), None, program.splitlines(True), filename)
    names: dict[str, Any] = {"__name__": "exercise"}
    exec(compile(program, filename, "exec"), names)
    made: Callable[..., Any] = names[function]
    return made
