"""Wrong ideas of what Python does. One counts only if its edit makes the whole answer right."""

import ast
from collections.abc import Iterator
from itertools import product

from lifelab.exercises.judging.edits.syntax import (
    Changes,
    Edit,
    Scope,
    altered,
    assigned,
    code,
    reads,
    singly_and_together,
)

_LAZY = ("reversed", "map", "zip", "filter")
_FORMS = (  # what a value may have to pass through
    ("not-whole", "int({})"),
    ("list-not-text", "''.join({})"),
    ("below-zero", "max(0, {})"),
)


def divisions(scope: Scope) -> Iterator[Edit]:
    """A quotient that is rounded, or is not, or is rounded down where a started part counts."""
    found = [node for node in scope.each(ast.BinOp) if isinstance(node.op, ast.Div | ast.FloorDiv)]
    is_rounded_up = "ceil(" in ast.unparse(scope.function)
    for node in found:
        for whole in (node, *scope.around(node)):
            if not isinstance(whole, ast.BinOp | ast.Call) or is_rounded_up:
                break
            up = f"-(-{code(node.left)} // {code(node.right)})"
            yield from (scope.edit("not-rounded-up", {whole: t}) for t in (up, f"max(0, {up})"))
    calls = [c for c in scope.each(ast.Call) if c.args and not hasattr(c.args[0], "elts")]
    for mistake, names, new in (
        ("rounded-away", ("round", "int"), "(lambda number, *_: number)"),
        ("round-or-int", ("round", "ceil"), "int"),
    ):
        rounding = [call for call in calls if ast.unparse(call.func).split(".")[-1] in names]
        for changes in singly_and_together({c: f"{new}{code(c.args[0])}" for c in rounding}):
            yield scope.edit(mistake, changes)
    floors = {n: altered(n, op=ast.Div()) for n in found if isinstance(n.op, ast.FloorDiv)}
    for changes in singly_and_together(floors):
        yield scope.edit("rounded-away", changes)


def forms(scope: Scope) -> Iterator[Edit]:
    """A value that is used as it is, but has to be converted or limited first."""
    for node in scope.either(ast.Call, ast.GeneratorExp):
        if isinstance(node, ast.GeneratorExp) or ast.unparse(node.func) in _LAZY:
            yield scope.edit("not-yet-a-list", {node: f"list({code(node)})"})
    values = [node for node in scope.each(ast.expr) if _is_handed_on(scope, node)]
    indices = {n for item in scope.each(ast.Subscript) for n in ast.walk(item.slice)}
    indices |= {n for loop in scope.either(ast.For, ast.comprehension) for n in ast.walk(loop.iter)}
    groups = [[node] for node in values]
    groups += [node.elts for node in scope.either(ast.Tuple, ast.List) if node.elts[1:]]
    groups = [group for group in groups if group[0] in values]
    for mistake, form in _FORMS:
        for group in groups:
            if mistake != "below-zero" or group[0] not in indices:
                yield scope.edit(mistake, {node: form.format(code(node)) for node in group})
    texts = [name for name in reads(scope.function) if type(scope.parent[name]) is ast.BinOp]
    for name in texts if any(isinstance(value, str) for value in scope.values) else ():
        yield scope.edit("text-for-number", {name: f"int({name.id})"})


def sequences(scope: Scope) -> Iterator[Edit]:
    """Lists and tuples taken for numbers or for one item, and an item for its place."""
    wholes = set(scope.parameters)
    extremes: dict[ast.AST, str] = {}
    for node in scope.nodes:
        match node:
            case ast.BinOp(left, op, right) if any(
                isinstance(side, ast.Tuple | ast.List) or ast.unparse(side) in wholes
                for side in (left, right)
            ):
                pairs = f"__import__('numpy').broadcast({code(left)}, {code(right)})"
                part = code(ast.BinOp(ast.Name("_a"), op, ast.Name("_b")))
                for form in (part, f"int{part}"):
                    parts = f"tuple({form} for _a, _b in {pairs})"
                    yield scope.edit("tuple-arithmetic", {node: f"{pairs}.ndim and {parts}"})
            case ast.AugAssign(target, ast.Add(), value) | ast.Expr(
                ast.Call(ast.Attribute(target, "extend"), [value])
            ):
                yield scope.edit("parts-added", {node: f"{code(target)}.append({code(value)})"})
            case ast.Expr(ast.Call(ast.Attribute(target, "update"), [value])):
                yield scope.edit("parts-added", {node: f"{code(target)}.add({code(value)})"})
            case ast.Call(ast.Name("min" | "max" as name), [items], []):
                extremes[node] = f"tuple(map({name}, zip(*{code(items)})))"
            case ast.Subscript(ast.Call(), ast.Constant(0) | ast.UnaryOp() as end):
                yield scope.edit("first-or-last", {node: node, end: f"-1 - {code(end)}"})
            case ast.Return(ast.Subscript(_, ast.Name() | ast.BinOp() as index) as item):
                yield scope.edit("place-or-value", {item: index})
        if isinstance(node, ast.Return) and node.value and scope.parameters:
            given, result = f"list({scope.parameters[0]})", code(node.value)
            for new in (f"{given}[{result}]", f"{given}.index({result})"):
                yield scope.edit("place-or-value", {node.value: new})
    if extremes:
        yield scope.edit("tuples-compared", extremes)


def grids_for_cells(scope: Scope) -> Iterator[Edit]:
    looks = (ast.Call, ast.Attribute, ast.Compare, ast.comprehension)
    for name in reads(scope.function):
        is_passed = isinstance(getattr(scope.parent[name], "func", None), ast.Attribute)
        if name.id in scope.parameters and isinstance(scope.parent[name], looks) and not is_passed:
            cells = f"[_cell for _row in {name.id} for _cell in _row]"
            user = scope.parent[name]
            yield scope.edit("grid-for-cells", {user: user, name: cells})


def whole_lists(scope: Scope) -> Iterator[Edit]:
    """A list that is compared or added where one of its items is meant."""
    places = dict.fromkeys(
        ast.unparse(item).removeprefix(ast.unparse(item.value.value))
        for item in scope.each(ast.Subscript)
        if isinstance(item.value, ast.Subscript)
    )
    users = ast.Compare | ast.BinOp | ast.AugAssign | ast.BoolOp | ast.If
    bare = [name for name in reads(scope.function) if isinstance(scope.parent[name], users)]
    for word, place in product(scope.parameters[:2], places):
        if changes := {name: word + place for name in bare if name.id == word}:
            yield scope.edit("list-for-item", changes)


def repetitions(scope: Scope) -> Iterator[Edit]:
    """What happens once but belongs to each item, and the other way round."""
    for node in scope.each(ast.If):
        counts = [_count(each) for each in getattr(node.test, "values", [node.test])]
        if all(counts):
            loop = f"for _ in range({' + '.join(counts)}):\n" + _indented(node.body)
            yield scope.edit("whether-for-how-often", {node.test: node.test, node: loop})
            yield scope.edit("whether-for-how-often", {node.test: f"({' + '.join(counts)}) % 2"})
        if scope.loops_around(node) and isinstance(last := node.body[-1], ast.Assign):
            yield scope.edit("search-goes-on", {last: [last, "break"]})
    for end in scope.either(ast.Return, ast.Break):
        for search in scope.loops_around(end)[:1]:
            if isinstance(search, ast.For):
                backwards = f"list({code(search.iter)})[::-1]"
                yield scope.edit("first-or-last", {end: end, search.iter: backwards})
    for line in scope.each(ast.Assign):
        match line:
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.BinOp() as inner) as outer):
                for loop_around in scope.loops_around(line):
                    after = f"{name} = {code(altered(outer, left=ast.Name(name)))}"
                    yield scope.edit(
                        "last-step-in-loop", {outer: inner, loop_around: [loop_around, after]}
                    )


def old_values(scope: Scope) -> Iterator[Edit]:
    """A list that is read while it is overwritten; a value that is tested but not stored."""
    items = [item for item in scope.each(ast.Subscript) if isinstance(item.value, ast.Name)]
    for loop in scope.each(ast.For):
        inside = [item for item in items if loop in scope.around(item)]
        written = {ast.unparse(item.value) for item in inside if type(item.ctx) is ast.Store}
        for name in sorted(written):
            read = [i for i in inside if ast.unparse(i.value) == name and type(i.ctx) is ast.Load]
            if read:
                changes: Changes = {
                    read[0]: read[0],
                    **{item.value: "_old" for item in read},
                    loop: [f"_old = {name}[:]", loop],
                }
                yield scope.edit("reads-overwritten", changes)
    tested = [node for node in scope.each(ast.BinOp) if type(scope.parent[node]) is ast.Compare]
    for node in tested:
        for old in reads(scope.function):
            is_result = isinstance(scope.parent[old], ast.Return | ast.IfExp)
            if is_result and old.id == ast.unparse(node.left):
                yield scope.edit("tested-not-stored", {old: node})


def switches(scope: Scope) -> Iterator[Edit]:
    """A switch that is set where it should be flipped."""
    lines = [line for line in scope.each(ast.Assign) if code(line.value) in ("(True)", "(False)")]
    flips = {line.value: f"not {code(line.targets[0])}" for line in lines}
    if flips:
        yield scope.edit("set-for-flipped", flips)


def records(scope: Scope) -> Iterator[Edit]:
    """A search for the least or the greatest that starts from a number of the pupil's own."""
    starts: dict[ast.AST, str] = {}
    for line in scope.each(ast.Assign):
        for name, value in assigned(line):
            start = _open_start(scope, ast.unparse(name))
            if start and not reads(value) and not scope.loops_around(line):
                starts[value] = start
    for changes in singly_and_together(starts):
        yield scope.edit("record-start", changes)


def _open_start(scope: Scope, name: str) -> str:
    """The infinity that every value beats, if `name` holds a record."""
    for node in scope.nodes:
        match node:
            case ast.Call(ast.Name("min" | "max" as best), [one, other]):
                is_least = best == "min"
            case ast.Compare(one, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE() as op], [other]):
                is_least = isinstance(op, ast.Lt | ast.LtE) == (ast.unparse(other) == name)
            case _:
                continue
        if name in (ast.unparse(one), ast.unparse(other)):
            return "1e999" if is_least else "-1e999"
    return ""


def _is_handed_on(scope: Scope, node: ast.expr) -> bool:
    parent = scope.parent[node]
    holders = ast.Return | ast.Assign | ast.AugAssign | ast.Tuple | ast.List | ast.Subscript
    is_item = getattr(parent, "elt", None) is node or isinstance(parent, ast.Call)
    is_result = isinstance(node, ast.Name | ast.Call) and isinstance(parent, ast.Return)
    return is_result or (isinstance(node, ast.BinOp) and (is_item or isinstance(parent, holders)))


def _count(test: ast.expr) -> str:
    """How often something is so, for a test that asks only whether it is."""
    match test:
        case ast.Compare(item, [ast.In()], [ast.Name(items)]):
            return f"list({items}).count({code(item)})"
        case ast.Call(ast.Name("any"), [items]):
            return f"sum({code(items)})"
    return ""


def _indented(block: list[ast.stmt]) -> str:
    return "".join(f" {line}\n" for each in block for line in ast.unparse(each).split("\n"))


MISCONCEPTIONS = (
    divisions,
    sequences,
    grids_for_cells,
    whole_lists,
    repetitions,
    old_values,
    switches,
    records,
    forms,
)
