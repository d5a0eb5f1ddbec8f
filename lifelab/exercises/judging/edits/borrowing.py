"""Edits that put a piece of the solution into an answer, written with the answer's own names."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from lifelab.exercises.judging.edits.syntax import (
    Changes,
    Clues,
    Edit,
    Scope,
    assigned,
    code,
    in_order,
    is_condition,
    reads,
)

_PIECES = (ast.BinOp, ast.Call, ast.Subscript, ast.Compare, ast.BoolOp)
_PARAMETER, _VARIABLE = re.compile(r"\b_p(\d+)\b"), re.compile(r"\b_v_\w+")


@lru_cache(maxsize=64)
def clues_in(solution: str, name: str, *, is_secret: bool) -> Clues:
    """The solution's constants, and unless it is secret, the expressions of its function."""
    tree = ast.parse(solution)
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    values = dict.fromkeys(each for each in constants if isinstance(each, int | float | str))
    functions = [each for each in tree.body if isinstance(each, ast.FunctionDef)]
    pieces = [piece for each in functions if each.name == name for piece in _pieces(each)]
    return Clues(tuple(values), () if is_secret else tuple(sorted(dict.fromkeys(pieces), key=len)))


def _pieces(function: ast.FunctionDef) -> Iterator[str]:
    """With `_p0` for the first parameter and `_v_…` for a variable; also with variables undone."""
    scope = Scope(copy.deepcopy(function), Clues(), is_helper=False)
    for name in scope.each(ast.Name):
        if name.id in scope.parameters:
            name.id = f"_p{scope.parameters.index(name.id)}"
        elif name.id in scope.variables:
            name.id = f"_v_{name.id}"
    stores = Counter(name.id for name in scope.each(ast.Name) if isinstance(name.ctx, ast.Store))
    meanings: dict[str, str] = {}

    def undone(text: str) -> str:
        return _VARIABLE.sub(lambda found: meanings.get(found[0], found[0]), text)

    for line in scope.each(ast.Assign):
        for target, value in assigned(line):
            if stores[ast.unparse(target)] == 1 and isinstance(value, _PIECES):
                meanings[ast.unparse(target)] = undone(code(value))
    for node in scope.nodes:
        if isinstance(node, _PIECES):
            yield from (code(node), undone(code(node)))


def conditions(scope: Scope) -> Iterator[Edit]:
    """One more condition: beside another, around a line, or for a case of its own."""
    pieces = [piece for piece in _written_in(scope) if is_condition(_tree(piece))]
    pieces = [form for piece in pieces for form in (piece, f"(not {piece})")]
    first = scope.function.body[0]
    for piece in pieces:
        for node in scope.each(ast.expr):
            parent = scope.parent[node]
            is_whole = not isinstance(parent, ast.BoolOp) and is_condition(node)
            if (is_whole or getattr(parent, "test", None) is node) and not _repeats(piece, node):
                for word in ("and", "or"):
                    yield scope.edit("condition-missing", {node: f"{code(node)} {word} {piece}"})
        for line in scope.either(ast.AugAssign, ast.Expr):
            yield scope.edit("condition-missing", {line: f"if {piece}: {ast.unparse(line)}"})
        for result in ("0", "1", *scope.parameters[:1]) if not scope.is_helper else ():
            new: Changes = {first: [f"if {piece}: return {result}", first]}
            yield scope.edit("case-missing", {scope.function: scope.function, **new})


def expressions(scope: Scope) -> Iterator[Edit]:
    """Another calculation in place of one, the smallest first. It keeps the pupil's variables."""
    pieces = [(piece, _tree(piece)) for piece in _written_in(scope)]
    names = [{name.id for name in reads(tree)} for _piece, tree in pieces]
    nodes = [n for n in scope.each(ast.expr) if isinstance(n, (*_PIECES, ast.Name, ast.IfExp))]
    for node in sorted(nodes, key=lambda each: len(list(in_order(each)))):
        used = {name.id for name in reads(node)} & set(scope.variables)
        own = used - set(scope.parameters)
        if not used or isinstance(getattr(node, "ctx", None), ast.Store):
            continue
        beside = (each for each in in_order(scope.parent[node]) if isinstance(each, ast.Constant))
        may_stay = all(each.value in scope.values for each in beside)
        is_operand = isinstance(node, ast.Name) and isinstance(scope.parent[node], ast.BinOp)
        for (piece, tree), theirs in zip(pieces, names, strict=True):
            if is_condition(tree) == is_condition(node) and (is_operand or theirs & (own or used)):
                is_kept = may_stay and ast.dump(node) in map(ast.dump, in_order(tree))
                mistake = "wrong-condition" if is_condition(node) else "wrong-calculation"
                yield scope.edit("step-missing" if is_kept else mistake, {node: piece})


def _written_in(scope: Scope) -> list[str]:
    """Each piece with this function's parameters, and with each likely choice of its variables."""
    own = [name for name in scope.variables if scope.is_helper or name not in scope.parameters]
    pairs = list(pairwise(own))
    choices: dict[int, Sequence[tuple[str, ...]]] = {
        0: [()],
        1: [(name,) for name in own],
        2: [*pairs, *(pair[::-1] for pair in pairs)],
    }
    written = []
    for piece in scope.pieces:
        if all(int(place) < len(scope.parameters) for place in _PARAMETER.findall(piece)):
            text = _PARAMETER.sub(lambda found: scope.parameters[int(found[1])], piece)
            holes = list(dict.fromkeys(_VARIABLE.findall(text)))
            written += [_filled(text, holes, names) for names in choices.get(len(holes), ())]
    return list(dict.fromkeys(written))


def _filled(text: str, holes: Sequence[str], names: Sequence[str]) -> str:
    return _VARIABLE.sub(lambda found: names[holes.index(found[0])], text)


def _repeats(piece: str, node: ast.expr) -> bool:
    """Such a piece would replace the condition, not complete it."""
    return isinstance(_tree(piece), ast.BoolOp) and ast.unparse(node) in piece


@lru_cache(maxsize=1024)
def _tree(piece: str) -> ast.expr:
    return ast.parse(piece, mode="eval").body


BORROWINGS = (expressions, conditions)
