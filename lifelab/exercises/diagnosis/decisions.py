"""Follows a wrong value back to the line that made it, and to the branches that led there."""

import ast
from collections.abc import Sequence
from typing import Any

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import holds
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.judging.counterexamples import describe, short
from lifelab.exercises.literals import same
from lifelab.language import _


def wrong_value(evidence: Evidence) -> Finding:
    """Holds for any function, so it comes last."""
    return decision(evidence, evidence.trace.steps)


def decision(evidence: Evidence, events: Sequence[Event], count: Event | None = None) -> Finding:
    """About the first wrong part of the result. `events` decided on it, from a right `count`."""
    trace, path = evidence.trace, _first_difference(evidence.trial.result, evidence.right)
    right = evidence.right
    for index in path:
        right = right[index]
    value = trace.result(*path) or trace.result()
    made = value.origin if value and value.node else None
    is_new = made in events
    tests = trace.tests(events)[::-1]
    near = [test for test in tests if _other_branch_gives(trace, test, right)]
    asked = [trace.deciding(test) for test in (*near, *tests)]
    if made and is_new and isinstance(made.node, ast.Constant):
        order = [*asked[:1], made, *asked]
    elif made and is_new:
        order = [made, *_additions(trace, made), *asked]
    else:
        writes = [e for e in events if isinstance(getattr(e.node, "ctx", None), ast.Store)]
        order = [*asked[:1], *writes, *asked[1:], *_returns(events), *filter(None, [made])]
    seen = [describe(evidence.tried)]
    if count:
        seen.append(_("Your count for it, {count}, is right.").format(count=short(count.value)))
    remarks = {trace.source.line(e.node): _outcome(trace, e) for e in order[:12][::-1]}
    earlier = [] if count else trace.feeding(events)
    stage = trace.lines([*events, *(value.history() if value else ()), *earlier])
    is_rule = count or evidence.exercise.probe == "rule"
    return Finding(
        "other-rule" if is_rule else None,
        lines=trace.lines(order),
        seen=seen,
        remarks=remarks,
        stage=stage,
    )


def _first_difference(result: Any, right: Any) -> tuple[int, ...]:
    """The indices that lead to it, two at most."""
    path: list[int] = []
    while isinstance(result, list) and isinstance(right, list) and len(path) < 2:
        pairs = list(zip(result, right, strict=False))
        differing = [n for n, pair in enumerate(pairs) if not same(*pair)]
        if not differing or len(result) != len(right):
            break
        path.append(differing[0])
        result, right = pairs[differing[0]]
    return tuple(path)


def _other_branch_gives(trace: Trace, test: Event, right: Any) -> bool:
    """Whether the branch that was not taken would have stored or returned the right value."""
    branch = trace.source.parent[test.node]
    other = getattr(branch, "orelse" if test.is_true else "body", [])
    parts = other if isinstance(other, list) else [other]
    plain = [part for part in parts if not holds(part, ast.If)]
    values = [
        getattr(part, "value", part) if isinstance(part, ast.stmt) else part for part in plain
    ]
    values = [v.args[0] if isinstance(v, ast.Call) and v.args else v for v in values]
    return any(isinstance(value, ast.Constant) and value.value == right for value in values)


def _additions(trace: Trace, made: Event) -> list[Event]:
    """The statements that changed a list, or the earlier values that a new one was made from."""
    if made.size is None:
        return [e.origin for e in trace.within(made) if e.source and e.origin.source is None][::-1]
    owners = (e for e in trace.steps if e.source is made and e.number > made.number)
    changing = (ast.Attribute, ast.Subscript, ast.AugAssign)
    return [e for e in owners if isinstance(trace.source.parent[e.node], changing)][::-1]


def _returns(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if isinstance(event.node, ast.Return)][-1:]


def _outcome(trace: Trace, event: Event) -> str:
    """What a comparison or a calculation came to."""
    if event.end is not None or isinstance(event.node, ast.stmt):
        return ""
    line, text = (
        trace.source.line(event.node).number,
        " ".join(trace.source.text(event.node).split()),
    )
    if event.kind == "bool" and not isinstance(event.node, ast.Constant) and len(text) < 40:
        words = (
            _("In line {line}, {code} is true.")
            if event.value
            else _("In line {line}, {code} is false.")
        )
        return words.format(line=line, code=text)
    if event.value is None or isinstance(event.value, list):
        return ""
    return _("The value {value} comes from line {line}.").format(
        value=short(event.value), line=line
    )
