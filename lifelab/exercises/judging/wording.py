"""Findings as the verdict that a pupil reads."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from lifelab.exercises.judging.counterexamples import counterexample, describe, size
from lifelab.exercises.judging.evidence import Evidence, Finding
from lifelab.exercises.judging.running import was_stopped
from lifelab.exercises.judging.source import line_of
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import _
from lifelab.pupil_code import Failure, explain
from lifelab.pupil_code.explanations import place


def named(mistake: str) -> Result:
    return Result(False, mistake, str(find_mistake(mistake).message))


def failed(evidence: Evidence, findings: Sequence[Finding]) -> Result:
    """The first mistake with its example, and then a second one, if there is one."""
    exercise, trials = evidence.exercise, evidence.run.trials
    lead = findings[0] if findings else None
    mistake = lead.mistake if lead else None
    if mistake == NOT_ATTEMPTED and not exercise.starter_fails:
        return named(NOT_ATTEMPTED)
    if lead and lead.mistake in ("gap-left", "helper-unwritten"):  # any example would mislead
        return Result(False, mistake, "\n".join(_lines(evidence, lead)))
    number = _clearest(evidence, lead)
    failure = trials[number].failure
    case, expected = evidence.cases[number], evidence.expected[number]
    example = counterexample(exercise, case, trials[number], expected)
    first = [each for each in findings if not each.is_further][:2]
    lines = [line for finding in first for line in _lines(evidence, finding)]
    if mistake == NOT_ATTEMPTED:
        lines = [_(exercise.starter_fails)]
    elif not lead and not failure:
        lines = [_("Not right yet. Work through this example by hand.")]
    if failure:
        lines += _failure_lines(evidence, failure, is_explained=bool(lead and lead.cases))
    lines.append(describe(example, exercise.function))
    for further in [each for each in findings if each.is_further][:1]:
        title = find_mistake(further.mistake).title
        lines.append(_("After that there is more to mend: {title}.").format(title=title))
        lines += [_quoted(evidence, further.place)] if further.place else [further.detail]
    message = "\n".join(filter(None, dict.fromkeys(lines)))
    return Result(False, mistake, message, replace(example, counted=lead.counted if lead else None))


def _lines(evidence: Evidence, finding: Finding) -> Iterator[str]:
    mistake = find_mistake(finding.mistake)
    if not finding.line_only:
        yield f"{mistake.title}." if finding.title_only else str(mistake.message)
    if finding.place:
        yield _quoted(evidence, finding.place)
    if not finding.line_only:
        yield finding.detail


def _quoted(evidence: Evidence, where: tuple[str, int]) -> str:
    _function, line = where
    return _with_helper(evidence, Failure("", "", line, line_of(evidence.run.source, *where)))


def _with_helper(evidence: Evidence, failure: Failure) -> str:
    """The line, with the helper's name if it stands in one, and so perhaps in another cell."""
    for helper in evidence.run.source[1:]:
        lines = dict(enumerate(map(str.strip, helper.text.split("\n")), start=helper.line))
        if lines.get(failure.line or 0) == failure.source:
            text = _("In your helper {name}: {line}")
            return text.format(name=helper.name, line=place(failure))
    return place(failure)


def _failure_lines(evidence: Evidence, failure: Failure, is_explained: bool) -> list[str]:
    where = _with_helper(evidence, failure)
    if is_explained and (failure.kind in ("IndexError", "RecursionError") or not failure.detail):
        lines = [where]
    else:
        lines = [where if line == place(failure) else line for line in explain(failure).split("\n")]
    if failure.length is not None:
        text = _("The index is {index}, but {name} has the length {length}.")
        lines.append(text.format(index=failure.index, name=failure.subject, length=failure.length))
    return lines


def _clearest(evidence: Evidence, lead: Finding | None) -> int:
    """The smallest of the wrong cases that show this finding."""
    trials = evidence.run.trials
    if was_stopped(trials[-1]):
        return len(trials) - 1
    showing = lead.cases if lead else ()
    wrong = [number for number in evidence.wrong if number in showing] or evidence.wrong or showing
    return min(wrong, key=lambda number: size(evidence.cases[number]))
