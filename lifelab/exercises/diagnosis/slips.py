"""Code that nobody writes on purpose, caught while it ran on the example."""

import ast

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import LOOPS, holds
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.model import GAP

NUMBERS = {"int", "bool", "float"}


def unfinished(evidence: Evidence) -> Finding | None:
    for node in evidence.source.nodes:
        if getattr(node, "id", "") == GAP or is_empty(node):
            mistake = "gap-left" if isinstance(node, ast.Name) else "helper-unwritten"
            return Finding(mistake, [evidence.source.line(node)], has_example=False)
    return None


def is_empty(node: ast.AST) -> bool:
    """Whether it is a function that holds nothing but `pass`, `...` or a text."""
    lines = node.body if isinstance(node, ast.FunctionDef) else [node]
    values = (line.value if isinstance(line, ast.Expr) else line for line in lines)
    return lines[0] is not node and all(isinstance(v, ast.Pass | ast.Constant) for v in values)


def slip(evidence: Evidence) -> Finding | None:
    trace = evidence.trace
    read = {event.node.id for event in trace.steps if isinstance(event.node, ast.Name)}
    for event in trace.steps:
        if cause := _slip_in(trace, event):
            stored = [
                n for each in trace.source.above(event.node) for n in getattr(each, "targets", ())
            ]
            if all(getattr(name, "id", "") in {"", *read} for name in stored):  # so it can matter
                return Finding(None, trace.lines([event]), (), trace.lines([event]), cause)
    return None


def _slip_in(trace: Trace, event: Event) -> str | None:
    holder = trace.source.parent[event.node]
    match event.node, holder:
        case ast.Constant(value), ast.BoolOp(sign, [first, *_]) if value not in (0, 1, "", None):
            is_bare = isinstance(sign, ast.Or) and isinstance(first, ast.Compare)
            if is_bare or isinstance(trace.source.parent[holder], ast.Compare):
                return "half-comparison"
        case ast.UnaryOp(ast.UAdd()), ast.Assign() if "=+" in trace.source.text(holder):
            return "plus-after-equals"
        case ast.Return(), _ if isinstance(holder, LOOPS) and event.node in holder.body:
            return None if holds(holder, ast.Continue) else "early-return"
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()]), _ if event.kind == "bool":
            one, other = sorted(trace.operands(event), key=lambda side: side.kind in NUMBERS)
            if other.kind in NUMBERS and one.kind == "function":
                return "function-not-called"
            if other.kind in NUMBERS and one.value in ("0", "1", "True", "False"):
                return "number-in-quotes" if isinstance(one.node, ast.Constant) else None
    is_asked = event.node in trace.source.tests or isinstance(holder, ast.BoolOp)
    return "function-not-called" if is_asked and event.kind == "function" else None
