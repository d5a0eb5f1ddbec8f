"""The verdict on a function, which may run in another process."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from lifelab.exercises.diagnosis.finders import diagnose
from lifelab.exercises.diagnosis.known import is_untouched
from lifelab.exercises.diagnosis.source import Source
from lifelab.exercises.diagnosis.wording import worded
from lifelab.exercises.judging.counterexamples import counterexample, describe
from lifelab.exercises.judging.judge import WRONG, Ask, Judgement, judge
from lifelab.exercises.judging.serving import serve
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import _, ngettext
from lifelab.pupil_code import explain as explanation
from lifelab.pupil_code.program import Piece

Value = TypeVar("Value")


async def verdict(
    exercise: CodeExercise,
    ask: Ask,
    seed: int | str = 0,
    *,
    explain: bool = True,
    brief: bool = False,
) -> Result:
    """`ask` takes a request to `serving.serve` and brings its reply, or raises.

    A `brief` diagnosis tries no edits where behaviour has named the mistake.
    """
    judgement = await judge(exercise, ask, seed)
    if judgement.passed:
        count = len(judgement.small) + len(judgement.hard)
        text = ngettext(
            "Right! Your function passes {count} test.",
            "Right! Your function passes all {count} tests.",
            count,
        )
        return Result(True, None, text.format(count=count))
    if judgement.objection:
        return named(judgement.objection)
    with suppress(Exception):  # the verdict stands, also if the answer's process is lost
        answer = await ask({"describe": True})
        right = f"{exercise.helpers}\n{exercise.solution}"
        source = Source([Piece(*piece) for piece in answer["pieces"]], right)
        if is_untouched(judgement, source):
            if not exercise.starter_fails:
                return named(NOT_ATTEMPTED)
            return _plain(judgement, NOT_ATTEMPTED, _(exercise.starter_fails))
        if explain:
            return worded(*await diagnose(judgement, source, answer["uncalled"], ask, brief))
    return _plain(judgement)


def verdict_here(
    exercise: CodeExercise, function: Callable[..., Any], seed: int | str = 0
) -> Result:
    """The verdict on a function of this process."""
    return at_once(verdict(exercise, serving(function), seed))


def passes(exercise: CodeExercise, function: Callable[..., Any], seed: int | str = 0) -> bool:
    return at_once(judge(exercise, serving(function), seed)).passed


def named(mistake: str) -> Result:
    return Result(False, mistake, str(find_mistake(mistake).message))


def _plain(judgement: Judgement, mistake: str | None = None, lead: str = "") -> Result:
    """The smallest example, without a diagnosis."""
    tried = judgement.flawed[0]
    if tried.flaw and tried.flaw != WRONG and not mistake:
        return named(tried.flaw)
    failure = explanation(tried.trial.failure) if tried.trial.failure else ""
    message = "\n".join(filter(None, [lead, failure, describe(tried)]))
    return Result(False, mistake, message, counterexample(tried))


def serving(function: Callable[..., Any]) -> Ask:
    async def ask(request: dict[str, Any]) -> dict[str, Any]:
        return serve(function, request)

    return ask


def at_once(coroutine: Coroutine[Any, Any, Value]) -> Value:
    """Runs one that never has to wait, and so needs no event loop."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        value: Value = end.value
        return value
    raise RuntimeError("it waits")
