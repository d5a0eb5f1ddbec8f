"""Edits that fit almost any line. One counts only if it makes the whole answer right."""

import ast
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import get_args

from lifelab.engine import Edges
from lifelab.exercises.judging.edits.syntax import (
    Changes,
    Edit,
    Scope,
    altered,
    code,
    reads,
    singly_and_together,
)

_LIMITS: dict[type, type] = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_MEMBERSHIPS = (ast.In, ast.NotIn)
_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add, ast.Div),
    ast.Mult: (ast.Add, ast.Div, ast.FloorDiv),
    ast.Div: (ast.FloorDiv, ast.Mult, ast.Mod),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitXor: (ast.BitAnd,),
}
_JOINERS: dict[type, type] = {
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
}
_FUNCTIONS = {"min": "max", "max": "min", "sum": "len", "len": "sum", "any": "all", "all": "any"}
_METHODS = {"append": "extend", "add": "update"}
_BACK = ast.parse("-1", mode="eval").body
_EDGES = get_args(Edges)
_MAX_SIMILAR = 5  # values of the task that are tried in place of a constant


def limits(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Compare):
        for place, op in enumerate(node.ops):
            if type(op) in _LIMITS:
                yield scope.edit("limit-in-or-out", _compared(node, place, _LIMITS[type(op)]))
    for chosen in (_LIMITS, *([kind] for kind in _LIMITS)):
        changes = {
            node: altered(
                node, ops=[_LIMITS[type(op)]() if type(op) in chosen else op for op in node.ops]
            )
            for node in scope.each(ast.Compare)
            if any(type(op) in chosen for op in node.ops)
        }
        if len(changes) > 1:
            yield scope.edit("limit-in-or-out", changes)


def joiners(scope: Scope) -> Iterator[Edit]:
    for node in scope.either(ast.BoolOp, ast.BinOp):
        if type(node.op) in _JOINERS:
            yield scope.edit("and-or", {node: altered(node, op=_JOINERS[type(node.op)]())})


def rows_and_columns(scope: Scope) -> Iterator[Edit]:
    swapped: dict[ast.AST, ast.AST] = {}
    for node in scope.nodes:
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript(grid, ast.Constant(0)) as row]):
                yield scope.edit("rows-cols-swapped", {node: node, row: grid})
            case ast.Call(ast.Name("len"), [ast.Name(name) as grid]):
                yield scope.edit("rows-cols-swapped", {node: node, grid: f"{name}[0]"})
            case ast.Subscript(ast.Subscript(_, first), second):
                swapped |= {node: node, first: second, second: first}
                yield scope.edit("rows-cols-swapped", {node: node, first: second, second: first})
    if swapped:
        yield scope.edit("rows-cols-swapped", swapped)


def off_by_one(scope: Scope) -> Iterator[Edit]:
    """In one place, and in all places that are alike, as rows and columns often are."""
    groups: dict[object, list[ast.expr]] = {}
    for node in scope.each(ast.expr):
        parent = scope.parent[node]
        match parent:
            case ast.Call(ast.Name("range"), [*arguments]) if node in arguments:
                for alike in ("range", ast.unparse(node), (len(arguments), type(node))):
                    groups.setdefault((alike, node is arguments[-1]), []).append(node)
            case ast.Slice(lower):
                groups.setdefault(("slice", node is lower), []).append(node)
            case ast.BinOp(_, ast.Mod(), right) if node is right:
                groups.setdefault("modulus", []).append(node)
            case ast.BinOp(_, ast.Mult() | ast.Div() | ast.FloorDiv()):
                pass  # a factor that is wrong by 1 is another factor
            case ast.Compare(_, [ast.Eq()], [ast.Constant(0 | 1)]):
                pass  # dead and alive
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Name() | ast.Call() as end]) if (
                node is end
            ):
                groups.setdefault("last index", []).append(node)
            case _ if isinstance(node, ast.Constant) and type(node.value) is int:
                beside = type(getattr(parent, "left", parent))  # tells len(grid) - 1 from row - 1
                groups.setdefault((type(parent), beside, node.value), []).append(node)
            case ast.Assign(_, ast.Name() as value) if node is value:
                groups[node] = [node]
            case ast.Return() if isinstance(node, ast.Name | ast.BinOp | ast.Call):
                groups[node] = [node]
            case ast.Subscript(_, index) if node is index and not isinstance(node, ast.Slice):
                groups[node] = [node]
    singles = [(node,) for group in groups.values() for node in group]
    for nodes in dict.fromkeys([*(tuple(g) for g in groups.values() if g[1:]), *singles]):
        for sign in "+-":
            changes = {node: f"{code(node)} {sign} 1" for node in nodes}
            parent = scope.parent[nodes[0]]
            yield scope.edit("off-by-one", {parent: parent, **changes})


def sums(scope: Scope) -> Iterator[Edit]:
    alike: dict[str, dict[ast.AST, str]] = {}
    for node in scope.each(ast.Assign):
        target, value = code(node.targets[0]), code(node.value)
        is_inside = node not in scope.function.body
        if is_inside and value not in ("(0)", "(False)", "('')", "([])"):
            alike.setdefault(target, {})[node] = f"{target} += {value}"
    for group in alike.values():
        yield from (scope.edit("replaces-for-adds", each) for each in singly_and_together(group))
    for line in scope.each(ast.AugAssign):
        yield scope.edit("adds-for-replaces", {line: f"{code(line.target)} = {code(line.value)}"})


def control_words(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        match node:
            case ast.Break():
                yield scope.edit("break-for-continue", {node: "continue"})
            case ast.Return() if scope.loops_around(node):
                yield scope.edit("early-return", {node: "continue"})
                if (
                    isinstance(end := scope.function.body[-1], ast.Return)
                    and end.value
                    and node.value
                ):
                    kept = f"{code(end.value)} = {code(node.value)}"
                    yield scope.edit("early-return", {node: kept})
            case ast.Pass() if scope.loops_around(node):
                yield scope.edit("break-for-continue", {node: "continue"})
            case ast.If(test, body, []) if not scope.loops_around(node):
                loop = ast.copy_location(ast.While(test, body, []), node)
                yield scope.edit("if-or-while", {node: loop})
            case ast.While(test, body, []):
                branch = ast.copy_location(ast.If(test, body, []), node)
                yield scope.edit("if-or-while", {node: branch})
            case ast.Expr(ast.Call(ast.Name("print"), [value])):
                yield scope.edit("prints-not-returns", {node: f"return {code(value)}"})
            case ast.Expr(value) if not scope.loops_around(node):
                yield scope.edit("case-without-return", {node: f"return {code(value)}"})
    for node in scope.each(ast.If):
        match node:
            case ast.If(_, [ast.Expr(ast.Call(ast.Attribute(items, "append")))], []):
                other = ast.parse(f"{code(items)}.append(0)").body
                yield scope.edit("nothing-added", {node: altered(node, orelse=other)})
    for block in scope.blocks():
        for first, second in pairwise(block):
            if isinstance(first, ast.If) and not first.orelse:
                changes: Changes = {second: "pass", first: altered(first, orelse=[second])}
                yield scope.edit(
                    "if-for-elif" if isinstance(second, ast.If) else "else-missing", changes
                )


def brackets(scope: Scope) -> Iterator[Edit]:
    alike: dict[object, dict[ast.AST, ast.AST | str]] = {}
    for node in scope.either(ast.BinOp, ast.BoolOp):
        for way, new in enumerate(_regrouped(node)):
            alike.setdefault((type(node.op), way), {})[node] = new
    for group in alike.values():
        yield from (scope.edit("missing-brackets", each) for each in singly_and_together(group))


def indentation(scope: Scope) -> Iterator[Edit]:
    for block in scope.blocks():
        holder, last = scope.parent[block[-1]], block[-1]
        if isinstance(holder, ast.For | ast.While | ast.If) and len(block) > 1:
            yield scope.edit("wrong-indentation", {last: "pass", holder: [holder, last]})
        for first, second in pairwise(block):
            if isinstance(first, ast.For | ast.While | ast.If):
                end = (first.orelse or first.body)[-1]
                yield scope.edit("wrong-indentation", {second: "pass", end: [end, second]})
            yield scope.edit("lines-out-of-order", {second: first, first: second})


def order(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        match node:
            case ast.Tuple(parts) | ast.List(parts) | ast.Call(_, parts) if len(parts) <= 4:
                pairs = list(combinations(parts, 2))
            case ast.BinOp(left, op, right) if not isinstance(op, ast.Mult):
                pairs = [(left, right)]
            case _:
                pairs = []
        for one, other in pairs:
            yield scope.edit("order-swapped", {node: node, one: other, other: one})
    for first, second in pairwise(scope.variables):
        twin = {first: second, second: first}
        if changes := {name: twin[name.id] for name in reads(scope.function) if name.id in twin}:
            yield scope.edit("variables-swapped", changes)


def conditions(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        match node:
            case ast.If(test) | ast.IfExp(test):
                yield scope.edit("condition-reversed", {test: f"not {code(test)}"})
            case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
                yield scope.edit("condition-reversed", {node: operand})
            case ast.Return(ast.BoolOp() | ast.Compare() as whole):
                yield scope.edit("condition-reversed", {whole: f"not {code(whole)}"})
            case ast.BoolOp(_, parts):
                for part in (each for each in parts if not isinstance(each, ast.Compare)):
                    yield scope.edit("condition-reversed", {part: f"not {code(part)}"})
            case ast.Constant(bool(value)):
                yield scope.edit("wrong-value", {node: str(not value)})
    for node in scope.each(ast.Compare):
        for place, op in enumerate(node.ops):
            for other in (*_COMPARISONS, ast.In) if type(op) in _COMPARISONS else _MEMBERSHIPS:
                if other not in (type(op), _LIMITS.get(type(op))):
                    yield scope.edit("wrong-comparison", _compared(node, place, other))


def operators(scope: Scope) -> Iterator[Edit]:
    nodes = scope.either(ast.BinOp, ast.AugAssign)
    for old, others in _OPERATORS.items():
        alike = [node for node in nodes if isinstance(node.op, old)]
        for other in others:
            mistake = "wrong-direction" if {old, other} == {ast.Add, ast.Sub} else "wrong-operator"
            for changes in singly_and_together({n: altered(n, op=other()) for n in alike}):
                yield scope.edit(mistake, changes)
    for call in scope.each(ast.Call):
        match call:
            case ast.Call(ast.Name(name)) if name in _FUNCTIONS:
                yield scope.edit("wrong-function", {call: call, call.func: _FUNCTIONS[name]})
            case ast.Call(ast.Attribute(_, name) as method) if name in _METHODS:
                yield scope.edit("wrong-function", {method: altered(method, attr=_METHODS[name])})


def needless_lines(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        if isinstance(node, ast.AugAssign | ast.Assign | ast.Expr | ast.Break | ast.Continue):
            yield scope.edit("needless-part", {node: "pass"})


def needless_parts(scope: Scope) -> Iterator[Edit]:
    for node in scope.nodes:
        match node:
            case ast.BoolOp(op, values):
                for value in values:
                    yield scope.edit("needless-part", {value: str(isinstance(op, ast.And))})
            case ast.Call(ast.Name("str" | "set" | "sorted" | "abs" | "reversed"), [value, *_]):
                yield scope.edit("needless-part", {node: value})
            case ast.BinOp(left, _, right):
                yield from (scope.edit("needless-part", {node: side}) for side in (left, right))
            case ast.Subscript(whole, ast.Slice()):
                yield scope.edit("needless-part", {node: whole})
            case ast.If(test):
                yield scope.edit("needless-part", {test: "True"})
                yield scope.edit("needless-part", {test: "False"})


def values(scope: Scope) -> Iterator[Edit]:
    constants = scope.each(ast.Constant)
    groups: dict[object, list[ast.Constant]] = {}
    for node in constants:
        for key in (None, type(scope.parent[node]), node):  # everywhere, in like places, here
            if type(node.value) is not bool:
                groups.setdefault((node.value, key), []).append(node)
    for nodes in dict.fromkeys(map(tuple, groups.values())):
        old = nodes[0].value
        like = [v for v in scope.values if isinstance(v, str) == isinstance(old, str) and v != old]
        digits = ["0123456789"] if isinstance(old, str) and old.isdigit() else []
        for new in (*like[:_MAX_SIMILAR], *digits):
            yield scope.edit("wrong-value", dict.fromkeys(nodes, repr(new)))
    for end in scope.each(ast.Return):
        if end.value and not reads(end.value):
            yield scope.edit("wrong-value", {end.value: "None"})
    for part in scope.each(ast.Slice):
        yield scope.edit("wrong-value", {part: altered(part, lower=None, upper=None, step=_BACK)})
    for node in constants:
        if type(node.value) is int and node.value > 1 and scope.parameters:
            yield scope.edit("fixed-size", {node: f"len({scope.parameters[0]})"})


def fixed_values(scope: Scope) -> Iterator[Edit]:
    """A parameter in place of a number, wherever that number is calculated with or returned."""
    users = ast.Return | ast.BinOp | ast.AugAssign
    nodes = [n for n in scope.each(ast.Constant) if isinstance(scope.parent[n], users)]
    for value in dict.fromkeys(node.value for node in nodes if type(node.value) is int):
        for name in scope.parameters:
            yield scope.edit("fixed-value", {n: name for n in nodes if n.value == value})


def helpers(scope: Scope) -> Iterator[Edit]:
    """A helper's whole body, replaced by one that does a usual helper's job."""
    bodies = []
    match scope.parameters if scope.is_helper else []:
        case [grid]:
            bodies = [f"_life.count_neighbours({grid})"]
            bodies += [f"_life.step({grid}, edges={edges!r}).tolist()" for edges in _EDGES]
        case [grid, row, col]:
            counts = (f"_life.count_neighbours({grid}, edges={edges!r})" for edges in _EDGES)
            bodies = [f"int({each}[{row}, {col}])" for each in counts]
            bodies.append(f"{row} in range(len({grid})) and {col} in range(len({grid}[0]))")
    for body in bodies:
        first = scope.function.body[0]
        new: Changes = {first: ["import lifelab.engine as _life", f"return {body}"]}
        yield scope.edit("wrong-helper", {scope.function: scope.function, **new})


def edge_reads(scope: Scope) -> Iterator[Edit]:
    """Every read of a cell, made safe at the edges in one of three ways."""
    safe: dict[str, dict[ast.AST, str]] = {
        "negative-index": {},
        "out-of-range": {},
        "edge-as-wall": {},
    }
    for node in scope.nodes:
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(grid), first), second, ast.Load()):
                row, col, cell = code(first), code(second), code(node)
                inside = f"0 <= {row} < len({grid}) and 0 <= {col} < len({grid}[0])"
                beyond = "[][0]" if scope.each(ast.Try) else "0"  # `except` deals with it
                safe["negative-index"][node] = f"{cell} if min({row}, {col}) >= 0 else {beyond}"
                safe["out-of-range"][node] = f"{cell} if {inside} else 0"
                safe["edge-as-wall"][node] = f"{grid}[{row} % len({grid})][{col} % len({grid}[0])]"
    for mistake, changes in safe.items():
        if changes and scope.each(ast.Try) and mistake == "out-of-range":
            guard = scope.each(ast.Try)[0]
            yield scope.edit("except-skips-cells", {guard: guard, **changes})
        elif changes:
            yield from (scope.edit(mistake, {node: new}) for node, new in changes.items())
            yield scope.edit(mistake, {scope.function: scope.function, **changes})


def variables(scope: Scope) -> Iterator[Edit]:
    """Another variable in place of one, beginning with those that were introduced next to it."""
    names = [name for name in scope.each(ast.Name) if name.id in scope.variables]
    names = [name for name in names if not isinstance(scope.parent[name], ast.For) or reads(name)]
    names.sort(key=lambda name: isinstance(name.ctx, ast.Store))
    for distance in range(1, len(scope.variables)):
        for name in names:
            place = scope.variables.index(name.id)
            for other in (place - distance, place + distance):
                if 0 <= other < len(scope.variables):
                    parent, new = scope.parent[name], altered(name, id=scope.variables[other])
                    yield scope.edit("wrong-variable", {name: new, parent: parent})


def _compared(node: ast.Compare, place: int, op: type) -> Changes:
    return {node: altered(node, ops=[*node.ops[:place], op(), *node.ops[place + 1 :]])}


def _regrouped(node: ast.AST) -> Iterator[ast.AST | str]:
    """The same signs in the same order, with brackets in another place."""
    match node:
        case ast.BinOp() as outer:
            if isinstance(inner := outer.right, ast.BinOp):
                yield altered(inner, left=altered(outer, right=inner.left))
            if isinstance(inner := outer.left, ast.BinOp):
                yield altered(inner, right=altered(outer, left=inner.right))
        case ast.BoolOp(ast.Or(), [ast.BoolOp(_, [*before, last]), *others]):
            yield f"{_joined('and', before)} and ({_joined('or', [last, *others])})"
        case ast.BoolOp(ast.Or(), [*others, ast.BoolOp(_, [first, *after])]):
            yield f"({_joined('or', [*others, first])}) and {_joined('and', after)}"
        case ast.BoolOp(_, [ast.UnaryOp(ast.Not(), first), *others]):
            yield f"not {code(altered(node, values=[first, *others]))}"


def _joined(word: str, parts: list[ast.expr]) -> str:
    return f" {word} ".join(map(code, parts))


TWEAKS = (
    limits,
    joiners,
    rows_and_columns,
    sums,
    control_words,
    brackets,
    off_by_one,
    needless_lines,  # before a line is moved to where it does nothing
    indentation,
    order,
    conditions,
    operators,
    needless_parts,
    values,
    fixed_values,
    edge_reads,
    variables,
    helpers,
)
