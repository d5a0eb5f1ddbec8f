"""Copies of a pupil's functions that tell a recorder what they do.

Tracing would see lines, but not which cell `grid[row][col]` reads. So the source is compiled anew.
"""

import ast
import linecache
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import Any

from lifelab.pupil_code.failure import is_pupils

RECORDER = "<recorder>"  # a global name that no pupil can write
READING_ALL = {"all", "any", "enumerate", "max", "min", "sum", "zip"}


class Instrumented:
    """Functions compiled anew, with a copy of their global names that holds the recorder."""

    def __init__(self, recorder: object) -> None:
        self._recorder = recorder
        self._codes: dict[str, dict[tuple[str, int], CodeType]] = {}
        self._names: dict[int, dict[str, Any]] = {}

    def copy(self, value: Any) -> Any:
        """The instrumented twin of a pupil's function. Anything else stays as it is."""
        if not has_source(value):
            return value
        old = value.__code__
        if old.co_filename not in self._codes:
            self._codes[old.co_filename] = _compiled(old.co_filename)
        code = self._codes[old.co_filename].get((old.co_qualname, old.co_firstlineno))
        if code is None or code.co_freevars != old.co_freevars:  # its file has changed since
            return value
        names = self._globals(value.__globals__)
        twin = FunctionType(code, names, None, value.__defaults__, value.__closure__)
        twin.__kwdefaults__ = value.__kwdefaults__
        return twin

    def _globals(self, names: dict[str, Any]) -> dict[str, Any]:
        if id(names) not in self._names:
            copied = self._names[id(names)] = {RECORDER: self._recorder}
            copied |= {name: self.copy(value) for name, value in list(names.items())}
        return self._names[id(names)]


def has_source(value: object) -> bool:
    """Whether this is a pupil's function whose text Python still has."""
    file = value.__code__.co_filename if isinstance(value, FunctionType) else ""
    return bool(file and is_pupils(file) and linecache.getlines(file))


def _compiled(file: str) -> dict[tuple[str, int], CodeType]:
    try:
        tree = _Reporting().visit(ast.parse("".join(linecache.getlines(file))))
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        module = compile(ast.fix_missing_locations(tree), file, "exec", flags)
    except SyntaxError:
        return {}
    return {(code.co_qualname, code.co_firstlineno): code for code in _codes_in(module)}


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes_in(inner)


def _report(method: str, at: ast.expr | ast.stmt, *values: ast.expr) -> ast.expr:
    """A call of one of the recorder's methods, on the first line of `at`."""
    callee = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    call = ast.Call(callee, list(values), [])
    for part in (call, callee, callee.value):
        part.lineno = part.end_lineno = at.lineno
        part.col_offset = part.end_col_offset = 0
    return call


class _Reporting(ast.NodeTransformer):
    """Each rewritten expression has the value that it had."""

    def visit(self, node: ast.AST) -> Any:
        node = super().visit(node)
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not is_text and not isinstance(node, ast.ImportFrom):
            return [ast.copy_location(ast.Expr(_report("line", node)), node), node]
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.test = ast.BoolOp(ast.Or(), [_report("resume", node), node.test])
        return node

    def visit_For(self, node: ast.For | ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.iter = _report("each", node.iter, node.iter)
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        return self.generic_visit(node) if node.is_async else self.visit_For(node)

    def visit_ListComp(self, node: ast.ListComp) -> ast.AST:
        self.generic_visit(node)
        node.elt = _report("element", node.elt, node.elt)
        return _report("built", node, node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        node.value = _report("watched", node, node.value)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        node.value = _report("returned", node, node.value or ast.Constant(None))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node.func:
            case ast.Attribute(owner, "append" | "count"):
                node.func.value = _report("watched", node, owner)
            case ast.Name(name) if name in READING_ALL and node.args:
                if not isinstance(node.args[0], ast.Starred):
                    node.args[0] = _report("read_all", node, node.args[0])
        return _report("resume", node, node)
