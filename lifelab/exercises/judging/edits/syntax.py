"""A function's syntax tree, and edits that leave the original tree as it is."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from lifelab.exercises.judging.source import Functions

Node = TypeVar("Node", bound=ast.AST)
Other = TypeVar("Other", bound=ast.AST)
Value = int | float | str
New = ast.AST | str  # text is parsed when the edit is made
Changes = Mapping[Any, New | list[New]]

# What an edit has to achieve before its mistake is named: that the answer is right, that it is
# much better, or only that it behaves differently, where nobody writes the old code on purpose.
Proof = Literal["mends", "improves", "matters"]


class Clues(NamedTuple):
    """What edits take from the solution."""

    values: tuple[Value, ...] = ()  # its constants
    pieces: tuple[str, ...] = ()  # its expressions


@dataclass(frozen=True)
class Edit:
    """Replaces nodes; the first is quoted. A list of statements may hold the replaced one."""

    scope: "Scope"
    mistake: str
    changes: Changes
    proof: Proof = "mends"

    @property
    def node(self) -> Any:
        return next(iter(self.changes))

    @property
    def is_pupils(self) -> bool:
        """Whether it is about the pupil's own code, not about what an earlier edit wrote."""
        return not any(hasattr(node, "is_edited") for node in self.changes)

    def apply(self, functions: Functions) -> Functions:
        touched = {each for node in self.changes for each in (node, *self.scope.around(node))}

        def rebuilt(node: Any) -> Any:
            if isinstance(node, list):
                if touched.isdisjoint(node):
                    return node
                return [each for item in node for each in _listed(rebuilt(item))]
            if not isinstance(node, ast.AST) or node not in touched:
                return node
            same = altered(node, **{name: rebuilt(value) for name, value in ast.iter_fields(node)})
            new = self.changes.get(node, node)
            made = [same if each is node else _placed(each, node) for each in _listed(new)]
            return made if isinstance(new, list) else made[0]

        return [rebuilt(function) for function in functions]


class Scope:
    """One function of an answer."""

    def __init__(self, function: ast.FunctionDef, clues: Clues, is_helper: bool) -> None:
        self.function, self.is_helper = function, is_helper
        self.values, self.pieces = clues
        self.nodes = list(in_order(function))
        self.parent = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.parameters = [parameter.arg for parameter in function.args.args]
        own = [name.id for name in self.each(ast.Name) if isinstance(name.ctx, ast.Store)]
        self.variables = list(dict.fromkeys([*self.parameters, *own]))

    def each(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def either(self, one: type[Node], other: type[Other]) -> list[Node | Other]:
        return [*self.each(one), *self.each(other)]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the inside out."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        return [each for each in self.around(node) if isinstance(each, ast.For | ast.While)]

    def blocks(self) -> list[list[ast.stmt]]:
        holders = [node for node in self.nodes if isinstance(node, ast.stmt | ast.ExceptHandler)]
        found = (getattr(node, field, None) for node in holders for field in ("body", "orelse"))
        return [block for block in found if block]

    def edit(self, mistake: str, changes: Changes, proof: Proof = "mends") -> Edit:
        return Edit(self, mistake, changes, proof)


def in_order(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        yield from in_order(child)


def reads(node: ast.AST) -> list[ast.Name]:
    names = [each for each in in_order(node) if isinstance(each, ast.Name)]
    return [name for name in names if isinstance(name.ctx, ast.Load)]


def stored(node: ast.AST) -> set[str]:
    names = [each for each in in_order(node) if isinstance(each, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def assigned(line: ast.Assign) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with its value, also in `a = b = 0` and `a, b = 0, 1`."""
    for target in line.targets:
        if isinstance(target, ast.Tuple) and isinstance(line.value, ast.Tuple):
            yield from zip(target.elts, line.value.elts, strict=False)
        else:
            yield target, line.value


def is_condition(node: ast.AST) -> bool:
    is_negation = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return is_negation or isinstance(node, ast.Compare | ast.BoolOp)


def altered(node: Node, **fields: Any) -> Node:
    twin = type(node).__new__(type(node))  # much faster than copy.copy
    vars(twin).update(vars(node), **fields)
    return twin


def code(node: ast.AST) -> str:
    """An expression's text, in brackets so that it can stand anywhere."""
    return f"({ast.unparse(node)})"


def singly_and_together(changes: Changes) -> Iterator[Changes]:
    """The same mistake is often made twice, for rows and for columns."""
    yield from ({node: new} for node, new in changes.items())
    if len(changes) > 1:
        yield changes


def _listed(item: Any) -> list[Any]:
    return item if isinstance(item, list) else [item]


def _placed(new: New, old: ast.AST) -> ast.AST:
    if not isinstance(new, str):
        return new
    node = ast.parse(new, mode="eval").body if isinstance(old, ast.expr) else ast.parse(new).body[0]
    for each in ast.walk(node):
        vars(ast.copy_location(each, old))["is_edited"] = True
    return node
