"""What an exercise's own programs do: its solution, its starter and its wrong answers."""

import json
import linecache
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from lifelab.exercises.judging.running import Run, Trial, run_cases
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.model import Case, CodeExercise
from lifelab.pupil_code import guarded

PATIENCE = 10.0  # seconds for a case: a busy machine must not turn a solution into a wrong answer


class References:
    """Runs programs on one list of cases, each only once for a whole class."""

    def __init__(self, exercise: CodeExercise, cases: Sequence[Case]) -> None:
        self._exercise = exercise
        self._cases = json.dumps([encode(case) for case in cases])

    def expected(self) -> Run:
        if self._exercise.samples:
            return Run(tuple(Trial(result) for _case, result in self._exercise.samples))
        return self.run(self._exercise.solution)

    def run(self, program: str, seconds: float = PATIENCE) -> Run:
        return _run(program, self._exercise.function, self._cases, seconds)


def define(program: str, function: str) -> Callable[..., Any]:
    """The function that a program defines."""
    filename = f"<{function} {hash(program)}>"
    linecache.cache[filename] = (len(program), None, program.splitlines(True), filename)
    names: dict[str, Any] = {"__name__": "exercise"}
    exec(compile(program, filename, "exec"), names)
    defined: Callable[..., Any] = names[function]
    return defined


@lru_cache(maxsize=256)
def _run(program: str, function: str, cases: str, seconds: float) -> Run:
    defined = guarded(define, program, function, seconds=PATIENCE)
    if defined.failure:
        return Run((Trial(failure=defined.failure),))
    return run_cases(defined.value, decode(json.loads(cases)), seconds)
