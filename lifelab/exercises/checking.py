"""The verdict on a function, which may run in another process."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.running import Run
from lifelab.exercises.judging.serving import serve
from lifelab.exercises.literals import encode
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.result import Result

Ask = Callable[[dict[str, Any]], Awaitable[dict[str, Any]]]


async def verdict(
    exercise: CodeExercise, ask: Ask, seed: int | str = 0, *, explain: bool = True
) -> Result:
    """`ask` takes a request to `serve`, and brings its reply."""
    cases = exercise.make_cases(seed)
    reply = await ask({"cases": [encode(case) for case in cases]})
    return judge_run(exercise, cases, Run.from_json(reply))


def verdict_here(
    exercise: CodeExercise, function: Callable[..., Any], seed: int | str = 0
) -> Result:
    """The verdict on a function of this process."""
    cases, ask = exercise.make_cases(seed), partial(serve, function)
    reply = ask({"cases": [encode(case) for case in cases]})
    return judge_run(exercise, cases, Run.from_json(reply), ask)
