"""Makes a pupil's code tell a reporter each statement, value, assignment and turn of a loop."""

import ast
import copy
import operator
from collections.abc import Callable, Iterable
from typing import Any

from lifelab.pupil_code.program import Piece, Program
from lifelab.pupil_code.rewriting import REPORTER

_IN_PLACE = {"Mult": "mul", "Div": "truediv", "BitAnd": "and", "BitOr": "or", "BitXor": "xor"}


def update(name: str, old: Any, change: Any) -> Any:
    """What `+=` and its like make of a value."""
    return getattr(operator, f"i{_IN_PLACE.get(name, name.lower())}")(old, change)


class Target:
    """Stands in for a list or a dictionary while one item is assigned."""

    def __init__(self, store: Callable[[Any, Any], None]) -> None:
        self._store = store

    def __setitem__(self, index: Any, value: Any) -> None:
        self._store(index, value)


def nodes_of(trees: Iterable[ast.Module]) -> list[ast.AST]:
    """Events name their nodes by the place in this list."""
    return [node for tree in trees for node in ast.walk(tree)]


def noting_trees(program: Program) -> dict[Piece, ast.Module]:
    trees = {piece: piece.tree() for piece in program.pieces}
    noting = _Noting(nodes_of(trees.values()))
    return {piece: noting.visit(tree) for piece, tree in trees.items()}


def report(method: str, at: Any, *values: ast.expr | int | str) -> ast.expr:
    """A call of one of the reporter's methods, on the first line of `at`."""
    place = {"lineno": at.lineno, "end_lineno": at.lineno, "col_offset": 0, "end_col_offset": 0}
    callee = ast.Attribute(ast.Name(REPORTER, ast.Load(), **place), method, ast.Load(), **place)
    arguments = [each if isinstance(each, ast.expr) else ast.Constant(each) for each in values]
    return ast.Call(callee, arguments, [], **place)


class _Noting(ast.NodeTransformer):
    """Each rewritten expression has the value that it had."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._numbers = {node: number for number, node in enumerate(nodes)}

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern | ast.ImportFrom):
            return node
        new = super().visit(node)
        if isinstance(node, ast.stmt):
            return [ast.Expr(report("line", node, self._numbers[node])), new]
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_part = isinstance(node, ast.Starred | ast.FormattedValue)
        return self._noted(node, new) if isinstance(node, ast.expr) and is_read > is_part else new

    def visit_Module(self, node: ast.Module) -> ast.AST:
        node.body = [self.generic_visit(each) for each in node.body]  # type: ignore[misc]
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        node.values = [v if isinstance(v, ast.Constant) else self.visit(v) for v in node.values]
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.AST:
        node.value = self.visit(node.value)
        return node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = report("each", node.iter, self._numbers[node], node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        return self.visit_For(node)

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        turn = ast.withitem(report("turn", node, self._numbers[node]))
        node.body = [ast.With([turn], node.body)]
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            start = report("start", node, self._numbers[node])
            node.value = report("target", node, start, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        """As an assignment, so that both the old and the new value are noted."""
        old = copy.deepcopy(node.target)
        for twin, own in zip(ast.walk(old), ast.walk(node.target), strict=True):
            self._numbers[twin] = self._numbers[own]
        old.ctx, name = ast.Load(), type(node.op).__name__
        new = report("update", node, name, self.visit(old), self.visit(node.value))
        return ast.copy_location(
            ast.Assign([self.visit(node.target)], self._noted(node, new)), node
        )

    def visit_Call(self, node: ast.Call) -> ast.AST:
        asks_type = getattr(node.func, "id", "") in ("type", "isinstance")
        self.generic_visit(node)
        if asks_type:
            node.args[:1] = [report("plain", node, each) for each in node.args[:1]]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(sign, ast.Is | ast.IsNot) for sign in node.ops):
            sides = [report("plain", node, side) for side in (node.left, *node.comparators)]
            node.left, *node.comparators = sides
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        self.generic_visit(node)
        node.subject = report("plain", node, node.subject)
        return node

    def _noted(self, node: ast.AST, new: ast.expr) -> ast.expr:
        return report("note", node, report("start", node, self._numbers[node]), new)
