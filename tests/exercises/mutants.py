"""Small changes to a program, one at a time, like the slips that people make."""

import ast
import copy

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
}
PAIRS = [("row", "col"), ("rows", "cols"), ("r", "c"), ("dr", "dc"), ("x", "y"), ("min", "max")]
TWINS = dict(PAIRS) | {second: first for first, second in PAIRS}


def mutants(program):
    """Each mutant's program, with the first line in which it differs."""
    tree = ast.parse(program)
    original = ast.unparse(tree).splitlines()
    for parent in list(ast.walk(tree)):
        for field, value in ast.iter_fields(parent):
            for changed in changed_fields(value):
                setattr(parent, field, changed)
                lines = ast.unparse(ast.fix_missing_locations(tree)).splitlines()
                setattr(parent, field, value)
                old, new = next(p for p in zip(original, lines, strict=False) if p[0] != p[1])
                yield "\n".join(lines), f"without {old.strip()}" if "pass" in new else new.strip()


def changed_fields(value):
    if isinstance(value, list):
        for index, node in enumerate(value):
            yield from ([*value[:index], new, *value[index + 1 :]] for new in variants(node))
    else:
        yield from variants(value)


def variants(node):
    match node:
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value) | float(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Name(id=name, ctx=ast.Load()) if name in TWINS:
            return [ast.Name(TWINS[name], ast.Load())]
        case ast.UnaryOp(operand=operand):
            return [copy.deepcopy(operand)]
        case ast.BoolOp(values=values):
            return values
        case ast.Continue() | ast.Break() | ast.AugAssign() | ast.Expr(value=ast.Call()):
            return [ast.Pass()]
    return [operator() for operator in OPERATORS.get(type(node), ())]
