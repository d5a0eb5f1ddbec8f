"""A solution's lines, shuffled: to put in order and indent, on the screen or on paper."""

import ast
import random
from typing import NamedTuple

from lifelab.exercises.model import GAP, CodeExercise, Exercise

LINE_COUNTS = range(3, 13)  # fewer give the answer away, and more are no longer a help


class Shuffle(NamedTuple):
    before: str  # the code that is given, up to the function's `def` line
    lines: list[str]  # its body, shuffled and without indentation
    after: str  # the code that is given below it
    solved: list[str]  # its body as the solution has it


def shuffled(exercise: Exercise, seed: str = "") -> Shuffle | None:
    """The function with the skeleton's gaps, or else the one to write, if its length fits."""
    if not isinstance(exercise, CodeExercise) or exercise.kind != "write" or not exercise.solution:
        return None
    program = exercise.solution.removeprefix(exercise.helpers).strip("\n")
    functions = _functions(program)
    gapped = [name for name, node in _functions(exercise.skeleton).items() if GAP in ast.dump(node)]
    function = next(functions[name] for name in (*gapped, exercise.function) if name in functions)
    source = program.split("\n")
    start, end = function.body[0].lineno - 1, function.end_lineno
    solved = [line for line in source[start:end] if line.strip()]
    lines = [line.strip() for line in solved]
    if len(lines) not in LINE_COUNTS or len(set(lines)) == 1:
        return None
    chance = random.Random(exercise.id + seed)
    while lines[-1] == solved[-1].strip():  # so that the lines never begin in a right order
        chance.shuffle(lines)
    return Shuffle("\n".join(source[:start]), lines, "\n".join(source[end:]), solved)


def _functions(program: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(program).body if type(node) is ast.FunctionDef}
