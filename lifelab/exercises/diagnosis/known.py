"""The wrong answers that an exercise stores, and its starter."""

import ast
from collections.abc import Sequence

from lifelab.exercises.diagnosis.evidence import alike
from lifelab.exercises.diagnosis.source import LOOPS, Source, holds
from lifelab.exercises.judging.fingerprint import EMPTY, fingerprint
from lifelab.exercises.judging.judge import WRONG, Judgement, Tried
from lifelab.exercises.judging.references import defined, run_program
from lifelab.exercises.model import GAP, CodeExercise
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS

MAX_STEPS = 200_000


def is_untouched(exercise: CodeExercise, judgement: Judgement, digest: str) -> bool:
    kinds = {each.trial.failure and each.trial.failure.kind for each in judgement.small}
    if digest == EMPTY or kinds == {"NotImplementedError"}:
        return True
    programs = filter(None, (exercise.starter, exercise.skeleton))
    before = f"{exercise.helpers}\n{GAP} = None\n"
    given = (defined(before + each, exercise.function).value for each in programs)
    return any(function and digest == fingerprint(function) for function in given)


def known_mistake(exercise: CodeExercise, judgement: Judgement, source: Source) -> str | None:
    """That of the stored wrong answer which behaves alike on every case."""
    wrong = [each for each in judgement.flawed if each.flaw == WRONG]
    if not wrong or judgement.hard or wrong[0].trial.was_stopped:
        return None

    def behaves_alike(program: str, tried: Sequence[Tried]) -> bool:
        theirs = run_program(program, exercise.function, [t.test.sent for t in tried], MAX_STEPS)
        ours = [each.trial for each in tried]
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))

    ruled_out = {NEVER_ENDS, ASKS_INPUT}
    if not any(isinstance(node, LOOPS) and holds(node, ast.Return) for node in source.nodes):
        ruled_out.add("early-return")  # other causes give the same results
    if not wrong[0].trial.printed:
        ruled_out.add("prints-not-returns")
    rounds = wrong[:1], wrong[1::6][:4], judgement.small
    for known in (each for each in exercise.wrong_answers if each.mistake not in ruled_out):
        if all(behaves_alike(known.answer, tried) for tried in rounds):
            return known.mistake
    return None
