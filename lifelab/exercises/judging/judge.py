"""Judge an answer. Running it is a separate step, so grading can judge in another process."""

from collections.abc import Sequence
from typing import Any

from lifelab.exercises.judging import diagnosis
from lifelab.exercises.judging.counterexamples import counterexample, describe, size
from lifelab.exercises.judging.diagnosis import Evidence
from lifelab.exercises.judging.references import References
from lifelab.exercises.judging.running import Run, Trial, run_answer, was_stopped
from lifelab.exercises.literals import encode, plain, same
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import Case, CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import _, ngettext
from lifelab.pupil_code import explain, guarded
from lifelab.pupil_code.explanations import place


def judge_function(exercise: CodeExercise, answer: Any) -> Result:
    """Run and judge an answer in this process."""
    if answer is None or answer is ...:
        return _named(NOT_ATTEMPTED)
    if not callable(answer):
        text = _('The check needs the function itself, without brackets: check("{id}", {function})')
        return Result(False, None, text.format(id=exercise.id, function=exercise.function))
    cases = exercise.make_cases()
    return judge_run(exercise, cases, run_answer(answer, cases))


def judge_run(exercise: CodeExercise, cases: Sequence[Case], run: Run) -> Result:
    """The verdict on what an answer did with these cases."""
    stopped = bool(run.trials) and was_stopped(run.trials[-1])
    if len(run.trials) > len(cases) or (len(run.trials) < len(cases) and not stopped):
        return Result(False, None, _("Your code stopped with an error."))
    references = References(exercise, cases)
    expected = references.expected().trials
    wrong = [
        number
        for number, trial in enumerate(run.trials)
        if not is_right(exercise, cases[number], trial, expected[number])
    ]
    evidence = Evidence(exercise, cases, run, references, wrong)
    if wrong:
        return _failed(evidence, diagnosis.diagnose(evidence), wrong)
    if exercise.built_in & run.built_ins:
        return _named("uses-built-in")
    if side_effect := _side_effect(evidence):
        return _failed(evidence, *side_effect)
    text = ngettext(
        "Right! Your function passes {count} test.",
        "Right! Your function passes all {count} tests.",
        len(cases),
    )
    return Result(True, None, text.format(count=len(cases)))


def is_right(exercise: CodeExercise, case: Case, trial: Trial, expected: Trial) -> bool:
    if trial.failure:
        return False
    if not exercise.accept:
        return same(trial.result, expected.result)
    names = dict(zip(exercise.parameters, plain(encode(case)), strict=False))
    test = f"bool({exercise.accept})"
    return guarded(eval, test, {**names, "result": trial.result}, traced=True).value is True


def _side_effect(evidence: Evidence) -> tuple[str, list[int]] | None:
    """The mistake, and the cases that show it, of an answer whose results are all right."""
    exercise, trials = evidence.exercise, evidence.run.trials
    listed = {known.mistake for known in exercise.wrong_answers}
    aliased = [number for number, trial in enumerate(trials) if trial.aliased_rows]
    changed = [number for number, trial in enumerate(trials) if trial.changed_input]
    if aliased and diagnosis.ALIASED in listed:
        mistake, cases = diagnosis.ALIASED, aliased
    elif changed and not exercise.changes_input:
        mistake, cases = "changes-input", changed
    else:
        return None
    return NOT_ATTEMPTED if diagnosis.is_untouched(exercise, evidence.run) else mistake, cases


def _failed(evidence: Evidence, mistake: str | None, wrong: Sequence[int]) -> Result:
    exercise, trials = evidence.exercise, evidence.run.trials
    if mistake == NOT_ATTEMPTED and not exercise.starter_fails:
        return _named(mistake)
    number = _clearest(evidence, mistake, wrong)
    failure = trials[number].failure
    expected = evidence.references.expected().trials[number]
    example = counterexample(exercise, evidence.cases[number], trials[number], expected)
    if mistake == NOT_ATTEMPTED:
        lines = [_(exercise.starter_fails)]
    elif mistake:
        lines = [str(find_mistake(mistake).message)]
    else:
        lines = [] if failure else [_("Not right yet. Work through this example by hand.")]
    if failure:
        is_explained = mistake in (failure.kind, diagnosis.OUT_OF_RANGE)
        lines.append(place(failure) if is_explained else explain(failure))
    lines.append(describe(example, exercise.function))
    return Result(False, mistake, "\n".join(filter(None, lines)), example)


def _clearest(evidence: Evidence, mistake: str | None, wrong: Sequence[int]) -> int:
    """The smallest of the wrong cases that show this mistake."""
    trials = evidence.run.trials
    if was_stopped(trials[-1]):
        return len(trials) - 1
    if mistake == diagnosis.OUT_OF_RANGE:
        wrong = [number for number in wrong if diagnosis.is_index_error(trials[number])] or wrong
    return min(wrong, key=lambda number: size(evidence.cases[number]))


def _named(mistake: str) -> Result:
    return Result(False, mistake, str(find_mistake(mistake).message))
