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


def with_answer(source: str, exercise_id: str, answer: Rows | int | None) -> str | None:
    """A cell's source with this answer in its `puzzle` call, or None if it has no such call."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return None
    for call, called_id, _answer in puzzle_calls(tree):
        if called_id == exercise_id:
            lines = source.encode().splitlines(keepends=True)  # ast counts columns in bytes
            name_end = _offset(lines, call.func.end_lineno, call.func.end_col_offset)
            call_end = _offset(lines, call.end_lineno, call.end_col_offset)
            arguments = puzzle_call(exercise_id, answer).removeprefix("puzzle")
            whole = b"".join(lines)
            return whole[:name_end].decode() + arguments + whole[call_end:].decode()
    return None


def _offset(lines: list[bytes], line: int | None, column: int | None) -> int:
    return sum(map(len, lines[: (line or 1) - 1])) + (column or 0)
