"""Slips that beginners are known for, each with the edit that would mend it."""

import ast
import builtins
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import pairwise, permutations, product

from lifelab.exercises.judging.edits.syntax import (
    Changes,
    Edit,
    Proof,
    Scope,
    altered,
    code,
    reads,
    stored,
)

_LATIN = str.maketrans("аеорсухАВЕКМНОРСТХ", "aeopcyxABEKMHOPCTX")
_IN_PLACE_METHODS = ("append", "extend", "insert", "reverse", "sort", "add", "update")
_PLAIN_METHODS = ("isdigit", "isalpha", "copy", "reverse", "sum", "items", "values", "keys")
_LEAST_SIZE = 3  # smaller numbers are offsets, not a grid's size


def cyrillic_letters(scope: Scope) -> Iterator[Edit]:
    names = [name for name in scope.each(ast.Name) if name.id.translate(_LATIN) != name.id]
    if mixed := [name for name in names if name.id.translate(_LATIN).isascii()]:
        changes = {name: altered(name, id=name.id.translate(_LATIN)) for name in mixed}
        proof: Proof = "mends" if {n.id for n in mixed} & set(scope.parameters) else "matters"
        yield scope.edit("cyrillic-letter", changes, proof)
    for node in scope.each(ast.Constant):
        if isinstance(node.value, str) and node.value.translate(_LATIN) != node.value:
            yield scope.edit("cyrillic-letter", {node: repr(node.value.translate(_LATIN))})


def failed_swaps(scope: Scope) -> Iterator[Edit]:
    for first, second in (pair for block in scope.blocks() for pair in pairwise(block)):
        match first, second:
            case ast.Assign([a], b), ast.Assign([c], d) if (code(a), code(b)) == (code(d), code(c)):
                swap = f"{code(a)}, {code(b)} = {code(b)}, {code(a)}"
                yield scope.edit("swap-loses-value", {first: swap, second: "pass"}, "matters")


def half_comparisons(scope: Scope) -> Iterator[Edit]:
    """`n == 2 or 3`, `n == (2 or 3)` and `row and col >= 0`."""
    for node in scope.each(ast.BoolOp):
        parent, word = scope.parent[node], " or " if isinstance(node.op, ast.Or) else " and "
        if isinstance(parent, ast.Compare):
            text = ast.unparse(parent)
            wholes = [text.replace(code(node), code(value)) for value in node.values]
            word = " and " if isinstance(parent.ops[0], ast.NotEq) else word
            yield scope.edit("half-comparison", {parent: word.join(wholes)}, "improves")
        for first, second in pairwise(node.values):
            last = first.values[-1] if isinstance(first, ast.BoolOp) else first
            match last, second:
                case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]), ast.Constant():
                    bare = [value for value in node.values if isinstance(value, ast.Constant)]
                    among = "in" if isinstance(op, ast.Eq) else "not in"
                    whole = f"{code(left)} {among} [{', '.join(map(code, [right, *bare]))}]"
                    neutral = dict.fromkeys(bare, str(word == " and "))
                    changes: Changes = {node: node, last: whole, **neutral}
                    yield scope.edit("half-comparison", changes, "matters")
                case ast.Name() | ast.BinOp(), ast.Compare() if last is first:
                    yield scope.edit(
                        "half-comparison", {node: node, first: altered(second, left=first)}
                    )


def statements_without_effect(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Expr):
        is_last = node is scope.function.body[-1]
        match node.value:
            case ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right]):
                assignment = f"{code(left)} = {code(right)}"
                yield scope.edit("compares-for-assigns", {node: assignment}, "matters")
            case ast.BinOp(ast.Name() | ast.Subscript() as target) | ast.UnaryOp(
                _, ast.Name() as target
            ) if not is_last:
                assignment = f"{code(target)} = {code(node.value)}"
                yield scope.edit("result-not-stored", {node: assignment}, "matters")
            case ast.Call(ast.Name("print")):
                pass
            case ast.Call(ast.Attribute(attr=method)) if method in _IN_PLACE_METHODS:
                pass
            case ast.Call() | ast.BinOp():
                is_recursion = ast.unparse(node).startswith(f"{scope.function.name}(")
                proof: Proof = "matters" if is_recursion and scope.loops_around(node) else "mends"
                for name, sign in product(scope.variables, ("=", "+=")):
                    assignment = f"{name} {sign} {code(node.value)}"
                    yield scope.edit("result-not-stored", {node: assignment}, proof)


def odd_assignments(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Assign):
        if ast.unparse(node.value).startswith("+") and not isinstance(node.targets[0], ast.Tuple):
            added = f"{code(node.targets[0])} += {ast.unparse(node.value)[1:]}"
            yield scope.edit("plus-after-equals", {node: added}, "matters")
        for loop in scope.loops_around(node):
            if isinstance(loop, ast.For) and code(loop.target) == code(node.targets[0]):
                items, item = code(loop.iter), code(loop.target)
                kept = f"{items}[_place] = {item} = {code(node.value)}"
                changes = {node: kept, **_enumerated(loop)}
                yield scope.edit("loop-variable-assigned", changes, "improves")
    for call in scope.each(ast.Call):
        match call.func:
            case ast.Attribute(owner, method) if method in _IN_PLACE_METHODS:
                if not isinstance(scope.parent[call], ast.Expr) and code(owner) != "(np)":
                    kept = f"[{code(call)}, {code(owner)}][1]"
                    yield scope.edit("method-gives-none", {call: kept}, "improves")


def methods_not_called(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Attribute):
        if node.attr in _PLAIN_METHODS and not isinstance(scope.parent[node], ast.Call):
            yield scope.edit("brackets-of-call", {node: f"{code(node)}()"}, "matters")


def reused_loop_variables(scope: Scope) -> Iterator[Edit]:
    for loop in scope.each(ast.For):
        outer = [each.target for each in scope.loops_around(loop) if isinstance(each, ast.For)]
        taken = stored(loop.target) & {name for target in outer for name in stored(target)}
        inside = (node for part in (loop.target, *loop.body) for node in ast.walk(part))
        names = [node for node in inside if isinstance(node, ast.Name) and node.id in taken]
        if names:
            changes = {name: altered(name, id=f"_{name.id}_inner") for name in names}
            yield scope.edit("loop-variable-reused", changes, "matters")


def numbers_as_text(scope: Scope) -> Iterator[Edit]:
    texts = [node for node in scope.each(ast.Constant) if isinstance(node.value, str)]
    quoted = {
        n: str(n.value) for n in texts if re.fullmatch(r"0|[1-9][0-9.]*|True|False", str(n.value))
    }
    for changes in [quoted, *({node: bare} for node, bare in quoted.items())] if quoted else ():
        yield scope.edit("number-in-quotes", changes, "improves")


def types_as_text(scope: Scope) -> Iterator[Edit]:
    if quoted := {n: str(n.value) for n in scope.each(ast.Constant) if n.value in ("int", "list")}:
        yield scope.edit("type-in-quotes", quoted, "improves")


def decimal_commas(scope: Scope) -> Iterator[Edit]:
    for node in scope.either(ast.Tuple, ast.Call):
        for first, second in pairwise(node.args if isinstance(node, ast.Call) else node.elts):
            one, other = ast.unparse(first), ast.unparse(second)
            touch = first.end_col_offset == second.col_offset - 1
            if touch and re.search(r"(?<![\w.])\d+,\d+(?![\w.])", f"{one},{other}"):
                mended = ast.unparse(node).replace(f"{one}, {other}", f"{one}.{other}", 1)
                yield scope.edit("decimal-comma", {node: mended}, "improves")


def early_returns(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Return):
        if loops := scope.loops_around(node):
            proof: Proof = "matters" if node in loops[0].body else "mends"
            yield scope.edit("early-return", {node: "pass", loops[-1]: [loops[-1], node]}, proof)


def overwritten_parameters(scope: Scope) -> Iterator[Edit]:
    """By a value of the pupil's own, by a loop variable, or a little more in each round."""
    parameters, first = scope.parameters, scope.function.body[0]
    fixed: Changes = {
        node: "pass"
        for node in scope.function.body
        if isinstance(node, ast.Assign) and stored(node) & set(parameters)
        if not {name.id for name in reads(node)} & set(scope.variables)
    }
    if fixed:
        yield scope.edit("parameter-overwritten", fixed, "matters")
    saving = f"_given = dict({', '.join(f'{name}={name}' for name in parameters)})"
    loops = scope.each(ast.For)
    for loop in loops:
        taken = stored(loop.target) & set(parameters)
        inside = {name for node in loop.body for name in reads(node)}
        restored = {n: f"_given[{n.id!r}]" for n in reads(scope.function) if n.id in taken}
        if outside := {name: new for name, new in restored.items() if name not in inside}:
            changes: Changes = {loop: loop, **outside, first: [saving, first]}
            yield scope.edit("parameter-overwritten", changes, "improves")
        moved = [node for node in loop.body if stored(node) & set(parameters)]
        if moved and isinstance(moved[0], ast.Assign | ast.AugAssign):
            names = [name for name in parameters if any(name in stored(node) for node in moved)]
            again = [f"{name} = _given[{name!r}]" for name in names]
            changes = {moved[0]: [*again, moved[0]], first: [saving, first]}
            yield scope.edit("parameter-overwritten", changes)


def misplaced_resets(scope: Scope) -> Iterator[Edit]:
    """A counter or a list that starts anew too seldom, or too often."""
    targets = [(node, target) for node in scope.each(ast.Assign) for target in node.targets]
    for node, target in targets:
        around, name = scope.loops_around(node), ast.unparse(target)
        growths = [each for each in scope.nodes if _grows(each, name)]
        for loop in dict.fromkeys(loop for each in growths for loop in scope.loops_around(each)):
            if {each.id for each in reads(node.value)} & (stored(loop) - stored(node.value)):
                continue
            if loop in around:
                yield scope.edit("reset-in-loop", {node: "pass", loop: [node, loop]}, "improves")
            elif loop.lineno > node.lineno and not _reads_data(node.value):
                reset = altered(node, targets=[target])
                changes: Changes = {node: node, loop.body[0]: [reset, loop.body[0]]}
                has_inner_loop = any(scope.loops_around(each)[:1] != [loop] for each in growths)
                is_result = ast.unparse(scope.function.body[-1]) == f"return {name}"
                proof: Proof = "improves" if has_inner_loop and not is_result else "mends"
                yield scope.edit("not-reset", changes, proof)


def elif_chains(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.If):
        chain, parent = [node], scope.parent[node]
        while len(rest := chain[-1].orelse) == 1 and isinstance(rest[0], ast.If):
            chain.append(rest[0])
        if chain[1:] and not (isinstance(parent, ast.If) and parent.orelse == [node]):
            apart = [*(altered(link, orelse=[]) for link in chain[:-1]), chain[-1]]
            yield scope.edit("elif-for-if", {chain[1]: chain[1], node: [*apart]}, "improves")


def shared_lists(scope: Scope) -> Iterator[Edit]:
    for node in scope.each(ast.Assign):
        match node.value:
            case (
                ast.Name(name)
                | ast.Call(ast.Attribute(ast.Name(name), "copy"), [])
                | ast.Call(ast.Name("list" | "copy") | ast.Attribute(_, "copy"), [ast.Name(name)])
                | ast.Subscript(ast.Name(name), ast.Slice(None, None, None))
                | ast.ListComp(ast.Name(), [ast.comprehension(_, ast.Name(name), [])])
            ):
                deep = f"__import__('copy').deepcopy({name})"
                yield scope.edit("copy-shares-rows", {node.value: deep}, "improves")
    for repeated in scope.each(ast.BinOp):
        match repeated:
            case ast.BinOp(ast.List([row]), ast.Mult(), times) if not isinstance(row, ast.Constant):
                rows = f"[{code(row)}[:] for _ in range({code(times)})]"
                yield scope.edit("aliased-rows", {repeated: rows}, "improves")


def stray_names(scope: Scope) -> Iterator[Edit]:
    """A name that is only written or only read is misspelt, or belongs to the notebook."""
    read = {name.id for name in reads(scope.function)}
    read |= {name for loop in scope.each(ast.For) for name in stored(loop.target)}
    outside = _outside_names(scope)
    for word in [*outside, *(word for word in scope.variables if word not in read)]:
        names = [name for name in scope.each(ast.Name) if name.id == word]
        known = {each.lower(): each for each in scope.variables if each != word}
        for meant in get_close_matches(word.lower(), known, 1, 0.75) if names else ():
            changes = {name: altered(name, id=known[meant]) for name in names}
            yield scope.edit("misspelt-name", changes)
        for meant in scope.parameters if word in outside else ():
            yield scope.edit("outside-variable", dict.fromkeys(names, meant), "improves")


def fixed_sizes(scope: Scope) -> Iterator[Edit]:
    """One or two numbers, or variables of the notebook, where the grid's own size belongs."""
    groups: dict[object, list[ast.AST]] = {}
    outside = _outside_names(scope)
    for node in scope.nodes:
        match node:
            case ast.Constant(int(size)) if size >= _LEAST_SIZE and size not in scope.values:
                if "==" not in ast.unparse(scope.parent[node]):  # that is rather a count
                    groups.setdefault(size, []).append(node)
            case ast.Name(name) if name in outside:
                groups.setdefault(name, []).append(node)
    for grid in scope.parameters[:1] if len(groups) <= 4 else ():
        rows, cols = f"len({grid})", f"len({grid}[0])"
        for one, other in permutations(groups.values(), 2):
            for second in (cols, f"{rows} - 1"):
                changes = {**dict.fromkeys(one, rows), **dict.fromkeys(other, second)}
                yield scope.edit("fixed-size", changes, "improves")
        for group in groups.values():
            for length in (rows, cols):
                yield scope.edit("fixed-size", dict.fromkeys(group, length), "improves")


def loops_over_the_wrong_thing(scope: Scope) -> Iterator[Edit]:
    """Items for indices, indices for items, and rows for cells."""
    for loop in scope.either(ast.For, ast.comprehension):
        items = loop.iter
        match items, loop.target:
            case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [whole])]), ast.Name(index):
                for name in reads(loop if isinstance(loop, ast.For) else scope.parent[loop]):
                    if name.id == index and not isinstance(scope.parent[name], ast.Subscript):
                        yield scope.edit("index-or-item", {name: f"{code(whole)}[{index}]"})
            case ast.Name() | ast.Subscript(), _:
                for method in ("items", "values"):
                    yield scope.edit("keys-only", {items: f"{code(items)}.{method}()"})
                yield scope.edit("index-or-item", {items: f"range(len({code(items)}))"}, "improves")
                cells = f"[_cell for _row in {code(items)} for _cell in _row]"
                yield scope.edit("row-for-cell", {items: cells})


def first_occurrences(scope: Scope) -> Iterator[Edit]:
    """`items.index(item)` for the place of the item that a loop has reached."""
    for loop in scope.either(ast.For, ast.comprehension):
        asking = f"{ast.unparse(loop.iter)}.index({ast.unparse(loop.target)})"
        if calls := [call for call in scope.each(ast.Call) if ast.unparse(call) == asking]:
            changes = {**dict.fromkeys(calls, "_place"), **_enumerated(loop)}
            yield scope.edit("index-finds-first", changes, "improves")


def odd_comparisons(scope: Scope) -> Iterator[Edit]:
    """Of a thing with itself, by `is`, with a goal that can be missed, and across `&` or `|`."""
    for node in scope.each(ast.Compare):
        sides = [node.left, *node.comparators]
        if len({ast.unparse(side) for side in sides}) == 1 and reads(node):
            opposite = str(not isinstance(node.ops[0], ast.Eq | ast.LtE | ast.GtE | ast.Is))
            yield scope.edit("compared-with-itself", {node: opposite}, "matters")
        if isinstance(node.ops[0], ast.Is | ast.IsNot) and code(sides[1]) != "(None)":
            equal = ast.Eq() if isinstance(node.ops[0], ast.Is) else ast.NotEq()
            yield scope.edit("is-for-equals", {node: altered(node, ops=[equal, *node.ops[1:]])})
        if isinstance(scope.parent[node], ast.While) and isinstance(node.ops[0], ast.NotEq):
            yield scope.edit("steps-over-the-goal", {node: altered(node, ops=[ast.Lt()])})
        if any(isinstance(getattr(side, "op", None), ast.BitAnd | ast.BitOr) for side in sides):
            bracketed = re.sub(" ([&|]) ", r") \1 (", code(node))
            yield scope.edit("mask-order", {node: bracketed}, "improves")


def reversed_loops(scope: Scope) -> Iterator[Edit]:
    """`while` with the condition to stop. A slip, so that it is tried on an endless loop too."""
    for loop in scope.each(ast.While):
        yield scope.edit("condition-reversed", {loop.test: f"not {code(loop.test)}"})


def negative_slices(scope: Scope) -> Iterator[Edit]:
    lowers = [part.lower for part in scope.each(ast.Slice)]
    starts = [each for each in lowers if isinstance(each, ast.BinOp) and type(each.op) is ast.Sub]
    if starts:
        changes = {start: f"max(0, {code(start)})" for start in starts}
        yield scope.edit("negative-slice", changes, "improves")


def _enumerated(loop: ast.For | ast.comprehension) -> Changes:
    """The loop's head, counting in `_place`."""
    pair = ast.Tuple([ast.Name("_place", ast.Store()), loop.target], ast.Store())
    target = ast.fix_missing_locations(ast.copy_location(pair, loop.target))
    return {loop.target: target, loop.iter: f"enumerate({code(loop.iter)})"}


def _grows(node: ast.AST, name: str) -> bool:
    match node:
        case ast.AugAssign(ast.Name(target)):
            return target == name
        case ast.Call(ast.Attribute(ast.Name(target), method)):
            return target == name and method in _IN_PLACE_METHODS
        case ast.Subscript(ast.Subscript(ast.Name(target)) | ast.Name(target), _, ast.Store()):
            return target == name
        case ast.Assign([ast.Name(target)], value):
            return target == name and any(each.id == name for each in reads(value))
    return False


def _reads_data(node: ast.AST) -> bool:
    return any(name.id not in ("set", "Counter") for name in reads(node))


def _outside_names(scope: Scope) -> list[str]:
    """Those that are read as data, but get no value in the function."""
    called = {call.func for call in scope.each(ast.Call)}
    owners = {attribute.value for attribute in scope.each(ast.Attribute)}
    names = (name.id for name in reads(scope.function) if name not in called | owners)
    known = {*scope.variables, *vars(builtins), "true", "false", "none"}  # the error explains those
    return [name for name in dict.fromkeys(names) if name not in known]


SLIPS = (
    cyrillic_letters,
    half_comparisons,
    statements_without_effect,
    odd_assignments,
    failed_swaps,
    methods_not_called,
    reused_loop_variables,
    numbers_as_text,
    types_as_text,
    decimal_commas,
    early_returns,
    overwritten_parameters,
    misplaced_resets,
    elif_chains,
    shared_lists,
    stray_names,
    fixed_sizes,
    loops_over_the_wrong_thing,
    first_occurrences,
    odd_comparisons,
    reversed_loops,
    negative_slices,
)
