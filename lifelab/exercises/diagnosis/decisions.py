"""Follows a wrong value back to the line that made it, and to the branches that led there."""

import ast
from collections.abc import Sequence
from typing import Any

from lifelab.exercises.diagnosis.cells import address
from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.judging.counterexamples import describe, short
from lifelab.exercises.judging.running import SHARES_INPUT
from lifelab.exercises.literals import same
from lifelab.language import _


def wrong_value(evidence: Evidence) -> Finding:
    """Holds for any function, so it comes last."""
    return decision(evidence, evidence.trace.steps)


def decision(evidence: Evidence, events: Sequence[Event], count: Event | None = None) -> Finding:
    """About the first wrong part of the result. `events` decided on it, from a right `count`."""
    trace, seen = evidence.trace, [describe(evidence.tried)]
    path, right = _first_difference(evidence)
    stage = trace.stage(events)
    if count:
        text = _("Your count of the neighbours, {count}, is right.")
        seen.append(text.format(count=short(count.value)))
        events = [event for event in events if event.number > count.number]
    values = [each for each in [trace.result(*path) or trace.result()] if each and each.node]
    tests = trace.tests(events)
    missed = [test for test in tests if _other_branch_gives(trace, test, right)]
    new = [value for value in values if value.origin in events]
    writes = [event for event in events if isinstance(getattr(event.node, "ctx", 0), ast.Store)]
    shown = list(map(trace.deciding, missed[:1]))
    shown += trace.causes(*(e for e in new if isinstance(e.origin.node, ast.AugAssign | ast.BinOp)))
    shown += trace.causes(*new, *tests[:2], *writes[-1:], *values)
    lost = [e for e in events if isinstance(trace.source.parent[e.node], ast.Expr) and e.value]
    shown[1:1] = [event for event in lost if not isinstance(event.node, ast.Constant)][-1:]
    if count:  # what happened before is right, but for the cells that were read beside the count
        own = {*events, *(event for value in values for event in value.history())}
        own |= {e for e in shown if e.place not in (None, evidence.cell) and e.turns == count.turns}
        shown = [event for event in shown if event in own]
        stage = trace.lines([*shown, *events])
    shown[:0] = _overlooking(evidence)
    returns = [event for event in events if isinstance(event.node, ast.Return)][-1:]
    remarks = {trace.source.line(e.node): _outcome(trace, e) for e in shown[:12][::-1] if e.node}
    mistake = "other-rule" if count or evidence.exercise.probe == "rule" else None
    return Finding(mistake, trace.lines([*shown, *returns]), seen, stage, remarks=remarks)


def _overlooking(evidence: Evidence) -> Sequence[Event]:
    """The return of an unchanged argument, or the loop that never gets to a cell of a set."""
    trace, trial, right = evidence.trace, evidence.trial, evidence.right
    if trial.sharing == SHARES_INPUT and not trial.changed_input:
        return trace.steps[-1:]
    missing = right - trial.result if type(right) is type(trial.result) is set else ()
    outer = [turn for turn in trace.turns if not turn.turns]
    return outer[-1:] if set(missing) - {address(turn) for turn in outer} else ()


def _first_difference(evidence: Evidence) -> tuple[tuple[int, ...], Any]:
    """The indices that lead to it, and what belongs there."""
    result, right = evidence.trial.result, evidence.right
    if cell := evidence.wrong_cell:
        return cell, right[cell[0]][cell[1]]
    is_alike = type(result) is type(right) is list and len(result) == len(right)
    differing = (n for n in range(len(right) if is_alike else 0) if not same(result[n], right[n]))
    return next((((n,), right[n]) for n in differing), ((), right))


def _other_branch_gives(trace: Trace, test: Event, right: Any) -> bool:
    """Whether the branch that was not taken would have stored or returned the right value."""
    other = getattr(trace.source.parent[test.node], "orelse" if test.is_true else "body", [])
    for part in other if isinstance(other, list) else [ast.Expr(other)]:
        match getattr(part, "value", None):
            case ast.Constant(value) | ast.Call(args=[ast.Constant(value)]) if value == right:
                return True
    return False


def _outcome(trace: Trace, event: Event) -> str:
    """What a comparison came to."""
    if not isinstance(event.node, ast.Compare) or event.kind != "bool":
        return ""
    words = _("In line {line}, {code} is false."), _("In line {line}, {code} is true.")
    text = words[bool(event.value)]
    return text.format(line=event.node.lineno, code=trace.source.text(event.node))
