"""The wrong answers that an exercise stores, and its starter."""

import ast
from collections.abc import Sequence
from functools import lru_cache

from lifelab.exercises.diagnosis.evidence import alike
from lifelab.exercises.diagnosis.slips import is_empty
from lifelab.exercises.diagnosis.source import LOOPS, Source, holds
from lifelab.exercises.judging.judge import WRONG, Judgement, Test, Tried
from lifelab.exercises.judging.references import run_program
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.model import GAP
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS

MAX_STEPS = 200_000


def is_untouched(judgement: Judgement, source: Source) -> bool:
    exercise, trials = judgement.tests[0].exercise, [each.trial for each in judgement.small]
    if all(each.failure and each.failure.kind == "NotImplementedError" for each in trials):
        return True
    if not source.pieces:  # its text is not known
        return all(each.value is None and not each.failure and each.steps < 3 for each in trials)
    written = [p for p in source.pieces if p.name != GAP and not is_empty(source.trees[p].body[0])]
    return source.pieces[0] not in written or any(
        all(source.is_in(piece, f"{exercise.helpers}\n{given}") for piece in written)
        for given in (exercise.starter, exercise.skeleton)
    )


def known_mistake(judgement: Judgement, source: Source) -> str | None:
    """That of the stored wrong answer which behaves alike on every case."""
    exercise = judgement.tests[0].exercise
    wrong = [each for each in judgement.flawed if each.flaw == WRONG]
    if not wrong or judgement.hard or wrong[0].trial.was_stopped:
        return None

    def behaves_alike(program: str, tried: Sequence[Tried]) -> bool:
        theirs = _trials(program, *(each.test for each in tried))
        ours = [each.trial for each in tried]
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))

    ruled_out = {NEVER_ENDS, ASKS_INPUT}
    if not any(isinstance(node, LOOPS) and holds(node, ast.Return) for node in source.nodes):
        ruled_out.add("early-return")  # other causes give the same results
    if not wrong[0].trial.printed:
        ruled_out.add("prints-not-returns")
    rounds = wrong[:1], wrong[1::6][:4], judgement.small
    for known in (each for each in exercise.wrong_answers if each.mistake not in ruled_out):
        if all(behaves_alike(known.answer, tried) for tried in rounds if tried):
            return known.mistake
    return None


@lru_cache(maxsize=256)  # a class makes the same mistakes
def _trials(program: str, *tests: Test) -> list[Trial]:
    return run_program(program, tests[0].exercise.function, [t.sent for t in tests], MAX_STEPS)
