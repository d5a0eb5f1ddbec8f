"""Calls that gave no result: where they ended, and where the bad value was made."""

import ast
from collections.abc import Sequence

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import Line
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.judging.counterexamples import call_text, short
from lifelab.language import _
from lifelab.pupil_code.explanations import hides_built_in, meaning, pythons_words
from lifelab.pupil_code.failure import NEVER_ENDS


def stop(evidence: Evidence) -> Finding | None:
    """An endless loop, or a call of `input`."""
    trace, failure = evidence.trace, evidence.trial.failure
    if not failure or not evidence.trial.was_stopped:
        return None
    lines, seen = _failing_line(evidence), [_happens(evidence)]
    if failure.kind != NEVER_ENDS:
        return Finding(failure.kind, lines=lines, seen=seen)
    if not trace.events and evidence.source.pieces:  # only the classic board is not traced
        return Finding("too-slow", lines=lines)
    tests = [test for test in trace.tests(trace.steps) if trace.lines([test]) == lines]
    first, last = (_variables(trace, test) for test in tests[-2:]) if tests[1:] else ({}, {})
    for name in (name for name in last if first == last):
        text = _("{name} is {value} in each round.")
        seen.insert(0, text.format(name=name, value=short(last[name])))
    turn = trace.events[tests[-2].number : tests[-1].number] if tests[1:] else []
    changes = [e for e in turn if isinstance(e.node, ast.Assign | ast.AugAssign | ast.Continue)]
    lines += trace.lines(changes[::-1])
    return Finding(NEVER_ENDS, lines=lines, seen=seen[-2:], stage=trace.lines(trace.steps))


def crash(evidence: Evidence) -> Finding | None:
    trace, failure = evidence.trace, evidence.trial.failure
    if not failure:
        return None
    lines, stage = _failing_line(evidence), trace.lines(trace.steps)
    operands = _failing_operands(trace, lines)
    match operands:
        case [Event(size=int(length)) as items, Event(value=int(index)) as at] if (
            failure.kind == "IndexError"
        ):
            text = _("The index is {index}, but {name} has the length {length}.")
            seen = [text.format(index=index, name=trace.source.text(items.node), length=length)]
            made = (
                [items.origin] if not length else [*_checks(trace, at, length), *_makers(trace, at)]
            )
            made += [items.origin] if items.origin.source is None else []
            seen, remarks = [*seen, _happens(evidence)], _comes_from(trace, [at.origin], lines)
            mistake = "out-of-range" if length else "list-still-empty"
            return Finding(
                mistake,
                lines=_around(lines, trace.lines(made)),
                seen=seen,
                remarks=remarks,
                stage=stage,
            )
    odd = [each for each in operands if each.kind in ("NoneType", "function")] or operands
    made = [maker for operand in odd for maker in _makers(trace, operand)]
    if hides_built_in(failure) or failure.kind == "UnboundLocalError":
        made = [e for e in trace.steps if trace.assignment(failure.subject, e)][:1]
        made = [trace.events[e.number - 1] for e in made] or trace.tests(trace.steps)[::-1]
    seen, remarks = [meaning(failure), _happens(evidence)], _comes_from(trace, made, lines)
    lines = _around(lines, trace.lines(made))
    return Finding(lines=lines, seen=[*seen, pythons_words(failure)], remarks=remarks, stage=stage)


def no_result(evidence: Evidence) -> Finding | None:
    trace = evidence.trace
    if evidence.trial.value is not None or evidence.right is None:
        return None
    answer = evidence.source.pieces[:1]
    nodes = [node for piece in answer for node in ast.walk(evidence.source.trees[piece])]
    own = [event for event in trace.steps if event.node in set(nodes)] if len(nodes) else []
    statements = [event for event in own if isinstance(event.node, ast.stmt)]
    stage, last = trace.lines(trace.steps), trace.lines(statements[-1:])
    if statements and isinstance(statements[-1].node, ast.Return) and statements[-1].node.value:
        lines = [*trace.lines(_makers(trace, trace.events[-1])), *last]
        return Finding("returns-none", lines=lines, stage=stage)
    if evidence.trial.printed:
        prints = [e for e in own if isinstance(e.node, ast.Name) and e.node.id == "print"]
        return Finding("prints-not-returns", lines=trace.lines(prints[-1:]), stage=stage)
    if any(isinstance(node, ast.Return) and node.value for node in nodes):
        tests = trace.lines(map(trace.deciding, trace.tests(own)[::-1]))
        return Finding("case-without-return", lines=[*tests, *last], stage=stage)
    return Finding("no-return", lines=last, stage=stage)


def _failing_line(evidence: Evidence) -> list[Line]:
    failure, source = evidence.trial.failure, evidence.source
    lines = (source.line(node) for node in source.nodes if hasattr(node, "lineno"))
    place = (failure.line, failure.source) if failure else None
    return [line for line in dict.fromkeys(lines) if (line.number, line.text) == place][:1]


def _failing_operands(trace: Trace, lines: Sequence[Line]) -> list[Event]:
    """The values of the expression that failed, or else the last value of its statement."""
    for last in trace.steps[-2:][::-1]:
        if trace.lines([last]) == lines:
            return trace.operands(last) if last.kind == "failure" else [last]
    return []


def _makers(trace: Trace, value: Event) -> list[Event]:
    """Where a value was made, and then where its parts were."""
    if value.kind == "NoneType":  # there is only one, so its identity tells nothing
        given = isinstance(value.node, ast.Name) and trace.assignment(value.node.id, value)
        inner = [event for event in trace.within(value) if isinstance(event.node, ast.stmt)]
        return [given] if given else inner[-1:]
    parts = (e.origin for e in trace.within(value.origin)[::-1] if e.size is None and e.source)
    return [event for event in (value.origin, *parts) if event.source is None]


def _checks(trace: Trace, index: Event, length: int) -> list[Event]:
    """The latest comparisons of this index with the length, which let it through."""
    text, found = ast.unparse(index.node), []
    for event in trace.steps[-200:][::-1]:
        sides = trace.operands(event) if isinstance(event.node, ast.Compare) else []
        is_about = any(
            side.origin in (each.origin for each in trace.within(index) if each.size is None)
            or ast.unparse(side.node) == text
            for side in sides
        )
        limits = [side for side in sides if side.value in (length - 1, length, length + 1)]
        if is_about and any(not isinstance(side.node, ast.Constant) for side in limits[1:]):
            found.append(event)
    return found[:1]


def _around(failing: Sequence[Line], makers: Sequence[Line]) -> list[Line]:
    """The failing line is always quoted."""
    return list(dict.fromkeys([*makers[:1], *failing, *makers]))


def _comes_from(trace: Trace, made: Sequence[Event], failing: Sequence[Line]) -> dict[Line, str]:
    others = [line for line in trace.lines(made[:1]) if line not in failing and not made[0].source]
    return {
        line: _("The value comes from line {line}.").format(line=line.number) for line in others
    }


def _variables(trace: Trace, test: Event) -> dict[str, object]:
    names = (event for event in trace.within(test) if isinstance(event.node, ast.Name))
    return {event.node.id: event.value for event in names if event.value is not None}


def _happens(evidence: Evidence) -> str:
    return _("It happens in the call {call}.").format(call=call_text(evidence.tried.test))
