"""Judge an answer. Running it is a separate step, so grading can judge in another process."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from lifelab.exercises.judging import diagnosis
from lifelab.exercises.judging.counterexamples import size
from lifelab.exercises.judging.evidence import Evidence, Finding
from lifelab.exercises.judging.experiments import Experiment, run_experiment
from lifelab.exercises.judging.running import Run, run_answer, was_stopped
from lifelab.exercises.judging.symptoms import ALIASED
from lifelab.exercises.judging.wording import failed, named
from lifelab.exercises.model import Case, CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import _, ngettext


def judge_function(exercise: CodeExercise, answer: Any) -> Result:
    """Run and judge an answer in this process."""
    if answer is None or answer is ...:
        return named(NOT_ATTEMPTED)
    if not callable(answer):
        text = _('The check needs the function itself, without brackets: check("{id}", {function})')
        return Result(False, None, text.format(id=exercise.id, function=exercise.function))
    cases = exercise.make_cases()
    return judge_run(exercise, cases, run_answer(answer, cases), partial(run_experiment, answer))


def judge_run(
    exercise: CodeExercise,
    cases: Sequence[Case],
    run: Run,
    experiment: Experiment | None = None,
    *,
    brief: bool = False,
) -> Result:
    """The verdict on what an answer did with these cases.

    `experiment` runs a wrong answer again, and may raise a LifeError. It only serves the diagnosis.
    A `brief` one saves the search for the line in a long answer whose cause is known without it.
    """
    stopped = bool(run.trials) and was_stopped(run.trials[-1])
    if len(run.trials) > len(cases) or (len(run.trials) < len(cases) and not stopped):
        return Result(False, None, _("Your code stopped with an error."))
    evidence = Evidence(exercise, cases, run, experiment, brief)
    if evidence.wrong:
        return failed(evidence, diagnosis.diagnose(evidence))
    if exercise.built_in & run.built_ins:
        return named("uses-built-in")
    if not exercise.cell_loops and _loops_over_cells(evidence):
        return named("loops-over-cells")
    if side_effects := _side_effects(evidence):
        return failed(evidence, side_effects)
    text = ngettext(
        "Right! Your function passes {count} test.",
        "Right! Your function passes all {count} tests.",
        len(cases),
    )
    return Result(True, None, text.format(count=len(cases)))


def _loops_over_cells(evidence: Evidence) -> bool:
    """Whether the lines that run grow in number with the cells: by one for every four or more."""
    pairs = zip(evidence.cases, evidence.run.trials, strict=True)
    steps = dict(sorted((size(case)[0], trial.steps) for case, trial in pairs))  # the most by area
    small, large = min(steps), max(steps)
    return 4 * (steps[large] - steps[small]) > large - small


def _side_effects(evidence: Evidence) -> list[Finding]:
    """What is wrong with an answer whose results are all right."""
    exercise, trials = evidence.exercise, evidence.run.trials
    listed = {known.mistake for known in exercise.wrong_answers}
    aliased = [number for number, trial in enumerate(trials) if trial.aliased_rows]
    changed = [number for number, trial in enumerate(trials) if trial.changed_input]
    if aliased and ALIASED in listed:
        finding = Finding(ALIASED, cases=aliased)
    elif changed and not exercise.changes_input:
        finding = Finding("changes-input", cases=changed)
    else:
        return []
    if diagnosis.is_untouched(exercise, evidence.run):
        return [replace(finding, mistake=NOT_ATTEMPTED)]
    return [finding, *(diagnosis.lines_to_blame(evidence) if changed else ())]
