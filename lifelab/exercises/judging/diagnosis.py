"""Name the mistake behind a wrong run, from its behaviour. Where nothing fits, don't guess."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lifelab.exercises.judging.fingerprint import EMPTY, fingerprint
from lifelab.exercises.judging.references import References, define
from lifelab.exercises.judging.running import Run, Trial, was_stopped
from lifelab.exercises.literals import as_table, encode, plain, same
from lifelab.exercises.model import GAP, Case, CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED
from lifelab.pupil_code import guarded
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS

SWAPPED = "rows-cols-swapped"
OUT_OF_RANGE = "out-of-range"
ALIASED = "aliased-rows"

WRONG_ANSWER_SECONDS = 0.5
MIN_SQUARE_CASES = 10
MIN_OBLONG_SHARE = 0.2  # fewer wrong oblong boards than this may be chance


@dataclass(frozen=True)
class Evidence:
    exercise: CodeExercise
    cases: Sequence[Case]
    run: Run
    references: References
    wrong: Sequence[int]  # the cases with a wrong result


def diagnose(evidence: Evidence) -> str | None:
    """The id of the mistake, for a run with at least one wrong result."""
    trials = evidence.run.trials
    wrong = [trials[number] for number in evidence.wrong]
    if is_untouched(evidence.exercise, evidence.run):
        return NOT_ATTEMPTED
    if trials[-1].failure and was_stopped(trials[-1]):
        return trials[-1].failure.kind
    if all(trial.value is None and not trial.failure for trial in trials):
        return "prints-not-returns" if any(trial.printed for trial in trials) else "no-return"
    for mistake, known in known_runs(evidence):
        if behaves_alike(trials, known.trials):
            return mistake
    if any(trial.aliased_rows for trial in wrong):
        return ALIASED
    if _confuses_rows_and_columns(evidence):
        return SWAPPED
    return OUT_OF_RANGE if any(map(is_index_error, wrong)) else None


def is_untouched(exercise: CodeExercise, run: Run) -> bool:
    kinds = {trial.failure and trial.failure.kind for trial in run.trials}
    if run.fingerprint == EMPTY or kinds == {"NotImplementedError"}:
        return True
    programs = filter(None, (exercise.starter, exercise.skeleton))
    given = (guarded(define, f"{GAP} = None\n{each}", exercise.function).value for each in programs)
    return any(function and run.fingerprint == fingerprint(function) for function in given)


def known_runs(evidence: Evidence, only: str | None = None) -> Iterator[tuple[str, Run]]:
    for known in evidence.exercise.wrong_answers:
        if known.mistake not in (NEVER_ENDS, ASKS_INPUT) and only in (None, known.mistake):
            yield known.mistake, evidence.references.run(known.answer, WRONG_ANSWER_SECONDS)


def behaves_alike(ours: Sequence[Trial], theirs: Sequence[Trial]) -> bool:
    return len(ours) == len(theirs) and all(map(_alike, ours, theirs))


def is_index_error(trial: Trial) -> bool:
    return trial.failure is not None and trial.failure.kind == "IndexError"


def _alike(one: Trial, other: Trial) -> bool:
    if one.failure and other.failure:
        return one.failure.kind == other.failure.kind
    return not one.failure and not other.failure and same(one.result, other.result)


def _confuses_rows_and_columns(evidence: Evidence) -> bool:
    """Wrong on oblong boards, while on square ones it is right or a known mirror image."""
    by_shape: dict[int, list[int]] = {0: [], 1: [], -1: []}
    for number, case in enumerate(evidence.cases):
        grid = as_table(plain(encode(case[0]))) if case else None
        if grid and min(len(grid), len(grid[0])) > 2:
            by_shape[(len(grid[0]) > len(grid)) - (len(grid[0]) < len(grid))].append(number)
    square, wide, tall = by_shape.values()
    wrong = set(evidence.wrong)
    if len(square) < MIN_SQUARE_CASES or not any(
        len(wrong.intersection(oblong)) > MIN_OBLONG_SHARE * len(oblong) for oblong in (wide, tall)
    ):
        return False
    trials = evidence.run.trials
    return wrong.isdisjoint(square) or any(
        len(known.trials) == len(trials) and all(_alike(trials[n], known.trials[n]) for n in square)
        for _mistake, known in known_runs(evidence, only=SWAPPED)
    )
