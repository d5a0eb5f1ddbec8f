"""Code that nobody writes on purpose, caught while it ran on the example."""

import ast

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import LOOPS
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.model import GAP

NUMBERS = {"int", "bool", "float"}


def unfinished(evidence: Evidence) -> Finding | None:
    source = evidence.source
    for node in source.nodes:
        if isinstance(node, ast.Name) and node.id == GAP:
            return Finding("gap-left", lines=[source.line(node)], has_example=False)
    for tree in list(source.trees.values())[1:]:
        match tree.body:
            case [ast.FunctionDef(body=body) as helper] if all(map(_does_nothing, body)):
                return Finding("helper-unwritten", lines=[source.line(helper)], has_example=False)
    return None


def slip(evidence: Evidence) -> Finding | None:
    trace = evidence.trace
    read = {event.node.id for event in trace.steps if isinstance(event.node, ast.Name)}
    for event in trace.steps:
        if cause := _slip_in(trace, event):
            targets = getattr(trace.source.statement(event.node), "targets", ())
            if not any(isinstance(each, ast.Name) and each.id not in read for each in targets):
                lines = trace.lines([event])
                return Finding(cause=cause, lines=lines, stage=lines)
    return None


def _slip_in(trace: Trace, event: Event) -> str | None:
    source = trace.source
    holder = source.parent[event.node]
    match event.node:
        case ast.Constant(int(value) | str(value)) if isinstance(holder, ast.BoolOp):
            around = [source.parent[holder], *holder.values[: holder.values.index(event.node)][-1:]]
            is_bare = value not in (0, 1, "") and event.node is not holder.values[0]
            is_half = isinstance(around[0], ast.Compare) or (
                is_bare and isinstance(holder.op, ast.Or) and isinstance(around[-1], ast.Compare)
            )
            return "half-comparison" if is_half and value not in (0, 1) else None
        case ast.UnaryOp(ast.UAdd()) if isinstance(holder, ast.Assign):
            return "plus-after-equals" if "=+" in source.text(holder) else None
        case ast.Return() if isinstance(holder, LOOPS) and event.node in holder.body:
            return None if _skips(holder) else "early-return"
        case ast.Compare(ops=[ast.Eq() | ast.NotEq()]):
            one, other = sorted(trace.operands(event), key=lambda side: side.kind in NUMBERS)
            if other.kind in NUMBERS and one.kind == "function":
                return "function-not-called"
            if other.kind in NUMBERS and one.kind == "str" and isinstance(one.node, ast.Constant):
                return "number-in-quotes" if one.value in ("0", "1", "True", "False") else None
    is_asked = event.node in source.tests or isinstance(holder, ast.BoolOp)
    return "function-not-called" if is_asked and event.kind == "function" else None


def _skips(loop: ast.AST) -> bool:
    return any(isinstance(node, ast.Continue) for node in ast.walk(loop))


def _does_nothing(line: ast.stmt) -> bool:
    is_constant = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_constant or isinstance(line, ast.Pass)
