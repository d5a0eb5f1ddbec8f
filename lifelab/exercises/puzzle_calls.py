"""The `puzzle(...)` calls in a cell's source, which hold the recorded answers."""

import ast
from collections.abc import Iterator

from lifelab.engine import to_text
from lifelab.exercises.model import Rows


def puzzle_call(exercise_id: str, answer: Rows | int | None) -> str:
    """The code that records an answer: one line, so that the verdict below it stays in view."""
    if isinstance(answer, list):
        return f'puzzle("{exercise_id}", "{" ".join(to_text(answer).split())}")'
    return f'puzzle("{exercise_id}")' if answer is None else f'puzzle("{exercise_id}", {answer})'


def puzzle_calls(tree: ast.AST) -> Iterator[tuple[ast.Call, str, ast.expr | None]]:
    """Each call that names its exercise by a literal, with that id and the answer's expression."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("puzzle") | ast.Attribute(_, "puzzle"), given, named):
                keywords = sorted(named, key=lambda keyword: keyword.arg == "answer")
                match [*given, *(keyword.value for keyword in keywords)]:
                    case [ast.Constant(str(exercise_id))]:
                        yield node, exercise_id, None
                    case [ast.Constant(str(exercise_id)), answer]:
                        yield node, exercise_id, answer
