"""What a call does besides giving its result: it keeps, changes or shares something."""

import ast

from lifelab.exercises.diagnosis.evidence import Evidence, Finding, alike
from lifelab.exercises.diagnosis.source import Line
from lifelab.exercises.judging.judge import CHANGES_INPUT, WRONG
from lifelab.exercises.judging.running import ALIASED, SHARES_EARLIER


def remembers(evidence: Evidence) -> Finding | None:
    """The same call gives different results, or the same list."""
    again = [trial for trial in evidence.again if not trial.failure]
    if evidence.tried.flaw == SHARES_EARLIER:
        return Finding(SHARES_EARLIER, _outside(evidence), has_example=False)
    if all(alike(trial, evidence.trial) for trial in again):
        return None
    if evidence.tried.test.is_fed and alike(again[0], again[-1]):
        return Finding("fails-on-own-result", has_example=False)
    return Finding("remembers", _outside(evidence), has_example=False)


def side_effect(evidence: Evidence) -> Finding | None:
    """One that is all that is wrong, or rows that are one list."""
    trace, flaw, sharing = evidence.trace, evidence.tried.flaw, evidence.trial.sharing
    if flaw == CHANGES_INPUT:
        after = trace.events[trace.changing.number :][:12] if trace.changing else []
        lines = trace.lines([trace.changing, *(e.source for e in after if e.size)][:2])
        return Finding(flaw, lines, (), trace.lines(trace.steps))
    if flaw == WRONG and sharing != ALIASED:
        return None
    lines = trace.lines([trace.result(0), trace.result()]) or trace.lines(trace.steps[-1:])
    return Finding(sharing, lines, (), trace.lines(trace.steps), has_example=flaw == WRONG)


def _outside(evidence: Evidence) -> list[Line]:
    """The lines that use something which outlasts a call: a global variable or a default value."""
    steps = evidence.trace.steps
    kept = [
        e for e in steps if isinstance(e.node, ast.Name) and e.size is not None and not e.source
    ]
    return evidence.trace.lines([*(e for e in steps if isinstance(e.node, ast.Global)), *kept])
