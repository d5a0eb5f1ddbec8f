"""Makes a pupil's functions tell a recorder what they do.

Tracing would see lines, but not which cell `grid[row][col]` reads. So the source is compiled anew.
"""

import ast
from typing import Any

from lifelab.pupil_code.rewriting import report

READING_ALL = {"all", "any", "enumerate", "max", "min", "sum", "zip"}


class Reporting(ast.NodeTransformer):
    """Each rewritten expression has the value that it had."""

    def visit(self, node: ast.AST) -> Any:
        node = super().visit(node)
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not is_text and not isinstance(node, ast.ImportFrom):
            return [ast.copy_location(ast.Expr(report("line", node)), node), node]
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.test = ast.BoolOp(ast.Or(), [report("resume", node), node.test])
        return node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = report("each", node.iter, node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        return self.generic_visit(node) if node.is_async else self.visit_For(node)

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        self.generic_visit(node)
        node.elt = report("element", node.elt, node.elt)
        return report("built", node, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        node.value = report("watched", node, node.value)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        node.value = report("returned", node, node.value or ast.Constant(None))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(owner, "append" | "count"):
                node.func.value = report("watched", node, owner)
            case ast.Name(name) if name in READING_ALL and node.args:
                if not isinstance(node.args[0], ast.Starred):
                    node.args[0] = report("read_all", node, node.args[0])
        return report("resume", node, node)
