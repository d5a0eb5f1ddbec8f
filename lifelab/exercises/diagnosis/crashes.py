"""Calls that gave no result: where they ended, and where the bad value was made."""

import ast

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import Line, holds
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.judging.counterexamples import describe
from lifelab.language import _
from lifelab.pupil_code.explanations import meaning, pythons_words
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS


def stop(evidence: Evidence) -> Finding | None:
    """An endless loop, at its head and with what changes in it, or a call of `input`."""
    trace, failure, lines = evidence.trace, evidence.trial.failure, _failing_line(evidence)
    if not failure or failure.kind not in (NEVER_ENDS, ASKS_INPUT):
        return None
    if failure.kind != NEVER_ENDS:
        return Finding(failure.kind, lines)
    if lines and not trace.events:  # only the classic board is not traced
        return Finding("too-slow", lines, has_example=False)
    tests = [test for test in trace.tests(trace.steps[-300:]) if trace.lines([test]) == lines]
    turn = trace.events[tests[1].number : tests[0].number] if tests[1:] else []
    changes = [e for e in turn if isinstance(e.node, ast.AugAssign | ast.Continue | ast.Assign)]
    return Finding(NEVER_ENDS, [*lines, *trace.lines(changes[::-1])], (), trace.lines(trace.steps))


def crash(evidence: Evidence) -> Finding | None:
    trace, failure, failing = evidence.trace, evidence.trial.failure, _failing_line(evidence)
    if not failure:
        return None
    last = [event for event in trace.steps[-2:] if trace.lines([event]) == failing][-1:]
    operands = trace.operands(last[0]) if last and last[0].kind == "failure" else last
    bad = [each for each in operands if each.kind == "NoneType"] or operands
    mistake, seen = None, [meaning(failure), describe(evidence.tried), pythons_words(failure)]
    checks: list[Event] = []
    match failure.kind, operands:
        case "IndexError", [Event(size=int(length)) as items, Event(value=int(number)) as index]:
            text = _("The index is {index}, but {name} has the length {length}.")
            name = trace.source.text(items.node)
            seen = [text.format(index=number, name=name, length=length), seen[1]]
            mistake, bad = ("out-of-range", [index]) if length else ("list-still-empty", [])
            checks = _checks(trace, index, length) if length else [items.origin]
            bad += [items] if items.origin.source is None else []  # a list of the pupil's own
        case "UnboundLocalError", _:
            checks = [*trace.tests(trace.steps)[:1], *trace.turns[-1:]]
    made = [line for line in trace.lines(trace.causes(*bad)) if line not in failing]
    text = _("The value comes from line {line}.")
    remarks = {line: text.format(line=line.number) for line in made[:1]}
    guards = [test for event in operands[:1] for test in trace.guards(event)]
    lines = [*failing, *trace.lines(checks), *made[:1], *trace.lines(guards[:1]), *made]
    return Finding(mistake, lines, seen, trace.lines(trace.steps), remarks=remarks)


def no_result(evidence: Evidence) -> Finding | None:
    trace, source = evidence.trace, evidence.source
    if evidence.trial.value is not None or evidence.right is None:
        return None
    own = [event for event in trace.steps if source.piece_of[event.node] == source.pieces[0]]
    last = [event for event in own if isinstance(event.node, ast.stmt)][-1:]
    returned = last[0].node.value if last and isinstance(last[0].node, ast.Return) else None
    if returned and not ast.unparse(returned).startswith("print("):
        mistake, shown = "returns-none", [*last, *trace.causes(own[-1]), own[-1].origin]
    elif evidence.trial.printed:
        mistake, shown = "prints-not-returns", [e for e in own if ast.unparse(e.node) == "print"]
    elif own and holds(source.trees[source.pieces[0]], ast.Return):
        mistake, shown = "case-without-return", [*last, *map(trace.deciding, trace.tests(own))]
    else:
        mistake, shown = "no-return", last
    return Finding(mistake, trace.lines(shown), (), trace.lines(trace.steps))


def _failing_line(evidence: Evidence) -> list[Line]:
    failure, source = evidence.trial.failure, evidence.source
    lines = (source.line(node) for node in source.nodes if hasattr(node, "lineno"))
    place = (failure.line, failure.source) if failure else None
    return [line for line in dict.fromkeys(lines) if (line.number, line.text) == place][:1]


def _checks(trace: Trace, index: Event, length: int) -> list[Event]:
    """The latest comparison of this index with the length, which let it through."""
    parts = {each.origin for each in trace.within(index)}
    for event in trace.steps[:-100:-1]:
        sides = trace.operands(event) if isinstance(event.node, ast.Compare) else []
        is_about = any(each.origin in parts for side in sides for each in trace.within(side))
        limits = [side for side in sides if not isinstance(side.node, ast.Constant)]
        if is_about and sum(side.value in (length - 1, length, length + 1) for side in limits) > 1:
            return [event]
    return []
