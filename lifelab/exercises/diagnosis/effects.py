"""What a call does besides giving its result: it keeps, changes or shares something."""

import ast

from lifelab.exercises.diagnosis.evidence import Evidence, Finding, alike
from lifelab.exercises.diagnosis.source import Line
from lifelab.exercises.diagnosis.trace import Event
from lifelab.exercises.judging.judge import CHANGES_INPUT, WRONG
from lifelab.exercises.judging.running import ALIASED, SHARES_EARLIER


def remembers(evidence: Evidence) -> Finding | None:
    """The same call gives different results."""
    again = [trial for trial in evidence.again if not trial.failure]
    if evidence.trial.was_stopped or all(alike(trial, evidence.trial) for trial in again):
        return None
    if evidence.tried.test.is_fed and alike(again[0], again[-1]):
        return Finding("fails-on-own-result", lines=_returns(evidence), has_example=False)
    return Finding("remembers", lines=_outside(evidence), has_example=False)


def side_effect(evidence: Evidence) -> Finding | None:
    """One that is all that is wrong, or rows that are one list."""
    trace, flaw = evidence.trace, evidence.tried.flaw
    if flaw == WRONG and evidence.trial.sharing != ALIASED:
        return None
    stage = trace.lines(trace.steps)
    if flaw == SHARES_EARLIER:
        return Finding(flaw, lines=[*_outside(evidence), *_returns(evidence)], has_example=False)
    if flaw == CHANGES_INPUT:
        lines = trace.lines([_last_assignment(evidence, trace.changing), trace.changing])
        return Finding(flaw, lines=lines, stage=stage)
    made = [trace.result(), trace.result(0)]
    own = [event for event in made if event and event.node]
    lines = trace.lines(own) or _returns(evidence)
    return Finding(evidence.trial.sharing, lines=lines, stage=stage, has_example=flaw == WRONG)


def _last_assignment(evidence: Evidence, change: Event | None) -> Event | None:
    """The one of the name through which a statement changes something."""
    names = (n for n in ast.walk(change.node) if isinstance(n, ast.Name)) if change else ()
    first = min(names, key=lambda name: (name.lineno, name.col_offset), default=None)
    return evidence.trace.assignment(first.id, change) if first and change else None


def _outside(evidence: Evidence) -> list[Line]:
    """The lines that use something which outlasts a call: a global variable or a default value."""
    source, found = evidence.source, []
    names = [node for node in source.nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in source.nodes if isinstance(node, ast.arg)}
    for node in source.nodes:
        match node, source.parent.get(node):
            case (ast.Global(), _) | (ast.List() | ast.Dict() | ast.Call(), ast.arguments()):
                found.append(node)
            case ast.Name(name), ast.Subscript() | ast.Attribute() if name not in own | {"np"}:
                found.append(node)
    return sorted({source.line(node) for node in found}, key=lambda line: line.number)


def _returns(evidence: Evidence) -> list[Line]:
    source = evidence.source
    nodes = (node for tree in list(source.trees.values())[:1] for node in ast.walk(tree))
    return [source.line(node) for node in nodes if isinstance(node, ast.Return)][:1]
