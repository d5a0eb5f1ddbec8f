"""What a piece of code asks of its reader, and how prose shows that it teaches this."""

import ast
import builtins
import re

# Pupils come with variables, `if` and `for`. Imports are given to them, and say what they do.
KNOWN = {
    *("Module", "Expr", "Constant", "Name", "Load", "Store", "Assign", "Call", "Attribute"),
    *("If", "For", "Compare", "Eq", "NotEq", "Lt", "LtE", "Gt", "GtE"),
    *("BinOp", "UnaryOp", "BoolOp", "Add", "Sub", "Mult", "USub", "print", "range"),
    *("arguments", "arg", "comprehension", "FormattedValue", "Import", "ImportFrom", "alias"),
}
# Syntax is taught where a piece of code in the prose matches.
SYNTAX = {
    "FunctionDef": r"\bdef\b",
    "Return": r"\breturn\b",
    "And": r"\band\b",
    "Or": r"\bor\b",
    "Not": r"\bnot\b",
    "elif": r"\belif\b",
    "keyword": r"\w=\S",
    "List": r"^\[.*,.*\]$",
    "Subscript": r"\w\[\w+\]",
    "AugAssign": r"\+=",
    "ListComp": r"\[.* for .*\]",
    "Continue": r"\bcontinue\b",
    "chained comparison": r"<=? \w+ <",
    "range with a start": r"range\([^()]+,",
    "Dict": r"\{.*:.*\}",
    "Mod": r"%",
    "Tuple": r"(?<!\w)\(\w+, .*\)|^\w+, \w+ = ",
    "unpacking": r"^\w+, \w+ = ",
    "unpacking in a loop": r"for \w+, \w+ in",
    "Div": r" / ",
    "Pow": r"\*\*",
    "FloorDiv": r"//",
    "While": r"\bwhile\b",
    "AsyncFunctionDef": r"\basync def\b",
    "Await": r"\bawait\b",
    "docstring": r'^"""$',
    "default value": r"def \w+\(.*=",
    "nested comprehension": r"\[\[.* for .*\] for .*\]",
    "comprehension with two loops": r"for .* in [^\]]* for ",
    "comprehension with a condition": r"for .* if ",
    "nested function": r"def .*: .*def ",
    "None": r"\bNone\b",
    "Is": r"\bis None\b",
    "In": r"^(?!.*\bfor\b).* in ",
    "Slice": r"\[\w*:\w*\]",
    "JoinedStr": r'^f$|\bf"',
    "BitAnd": r"&",
    "BitOr": r"\|",
    "Set": r"^\{[^:]*,[^:]*\}$",
    "SetComp": r"\{.* for .*\}",
    "decorator": r"^@\w",
    "ClassDef": r"\bclass\b",
    "Raise": r"\braise\b",
}
LIBRARIES = {"random", "np", "time"}
METHODS = {name for kind in (str, list, dict, set) for name in dir(kind)}
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def used_in(code):
    """The syntax, built-ins, methods and library functions of some code."""
    nodes = list(ast.walk(ast.parse(code)))
    own = {
        node.id
        for node in nodes
        if type(getattr(node, "ctx", None)) is ast.Store and hasattr(node, "id")
    }
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name for node in nodes for name in (type(node).__name__, *_features(node, own))} - KNOWN


def taught_by(prose):
    """Prose teaches the syntax that it quotes, and every name in its quotations."""
    quoted = re.findall("`([^`\n]+)`", re.sub("```.*?```", "", prose, flags=re.DOTALL))
    syntax = {name for name, form in SYNTAX.items() if any(re.search(form, one) for one in quoted)}
    return syntax | set(re.findall(r"\b[a-z_]+\b|\w+Error", " ".join(quoted))) - SYNTAX.keys()


def explained_in(code):
    """A comment teaches the names in its line, but no syntax."""
    lines = re.findall(r"^(.*\S)  # .+", code, re.MULTILINE)
    return set(re.findall(r"(\w+)\(", " ".join(lines))) - SYNTAX.keys()


def _features(node, own):
    match node:
        case ast.Name(id=name) if hasattr(builtins, name) and name not in own:
            yield name
        case ast.Attribute(value=ast.Name(id=library), attr=name) if library in LIBRARIES:
            yield name
        case ast.Call(func=ast.Attribute(attr=name)) if name in METHODS:
            yield name
        case ast.Call(func=ast.Name(id="range"), args=[_, _, *_]):
            yield "range with a start"
        case ast.Constant(value=None):
            yield "None"
        case ast.Compare(ops=[_, _, *_]):
            yield "chained comparison"
        case ast.If(orelse=[ast.If() as inner]) if inner.col_offset == node.col_offset:
            yield "elif"
        case ast.Assign(targets=[ast.Tuple()]):
            yield "unpacking"
        case ast.For(target=ast.Tuple()) | ast.comprehension(target=ast.Tuple()):
            yield "unpacking in a loop"
        case ast.arguments(defaults=[_, *_]):
            yield "default value"
    if isinstance(node, COMPREHENSIONS):
        yield from _of_comprehension(node)
    if isinstance(node, ast.FunctionDef):
        yield from ["docstring"] * bool(ast.get_docstring(node))
        yield from ["decorator"] * len(node.decorator_list)
        kinds = (ast.FunctionDef, ast.AsyncFunctionDef)
        yield from ("nested function" for inner in node.body if isinstance(inner, kinds))


def _of_comprehension(node):
    if any(isinstance(inner, COMPREHENSIONS) for inner in ast.walk(node) if inner is not node):
        yield "nested comprehension"
    if len(node.generators) > 1:
        yield "comprehension with two loops"
    if any(loop.ifs for loop in node.generators):
        yield "comprehension with a condition"
