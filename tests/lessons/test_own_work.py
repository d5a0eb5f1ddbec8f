"""No code that stands before a core exercise passes it, renamed or wrapped in one line."""

import ast
import re
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest

from lifelab import check
from lifelab.exercises.judging.references import define
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from tests.lessons.built_lesson import BuiltLesson

CORE = [each for each in all_exercises() if each.core and isinstance(each, CodeExercise)]
BROKEN = {each.function for each in all_exercises() if each.kind == "mend"}  # to wrap is to mend
# How a pupil might get round a function that changes its grid, or that knows no edges.
DISGUISES = [
    "{f}({grid}{rest})",
    "{f}([list(line) for line in {grid}]{rest})",
    "{f}(padded({grid}){moved})",
    "[{f}(line) for line in {grid}]",
    "[[{f}({grid}, r, c) for c in range(len({grid}[0]))] for r in range(len({grid}))]",
]


def shown_before(exercise):
    """For each lesson so far, its code up to the exercise: folded cells and starters included."""
    for number in range(1, exercise.lesson + 1):
        cells = BuiltLesson(number).cells
        marks = [cell.metadata.get("lifelab", {}).get("exercise") for cell in cells]
        shown = cells[: marks.index(exercise.id) + 1] if exercise.id in marks else cells
        yield "\n".join(
            cell.source
            if cell.cell_type == "code"
            else "\n".join(re.findall("```python\n(.*?)```", cell.source, re.DOTALL))
            for cell in shown
        )


@cache
def definitions(code):
    """The code's imports, constants and functions as a program, and each function's parameters."""
    kept = [
        node
        for node in ast.parse(code).body
        if isinstance(node, ast.Import | ast.ImportFrom)
        or re.fullmatch(r"[A-Z_]+ = \d+", ast.unparse(node))
        or (isinstance(node, ast.FunctionDef) and ast.unparse(node.body[0]) != "...")
    ]
    functions = {node.name: len(node.args.args) for node in kept if type(node) is ast.FunctionDef}
    program = compile(ast.Module(kept, []), "lesson", "exec")
    return program, {name: count for name, count in functions.items() if name not in BROKEN}


def plain_calls(functions, parameters):
    return [
        f"{name}({', '.join(arguments)})"
        for name, count in functions.items()
        for arguments in permutations(parameters, count)
        if arguments
    ]


def one_liners(functions, parameters):
    calls = plain_calls(functions, parameters)
    grid, *others = parameters
    rest, moved = ("".join(f", {each}{shift}" for each in others) for shift in ("", " + 1"))
    yield from calls
    yield from (f"not {call}" for call in calls)
    yield from (
        f"{outer}({call})" for outer, call in product(functions, calls) if functions[outer] == 1
    )
    for form, name in product(DISGUISES, functions):
        yield form.format(f=name, grid=grid, rest=rest, moved=moved)
    if len(calls) < 20:
        for (one, other), sign in product(permutations(calls, 2), ("and", "or", "and not", "-")):
            yield f"{one} {sign} {other}"


def passing(exercise, code, lines=one_liners):
    """The one-liners on this code's functions that pass the exercise."""
    program, functions = definitions(code)
    names = {"padded": lambda grid: np.pad(grid, 1).tolist()}
    exec(program, names)
    solution = define(exercise.solution, exercise.function)
    cases = exercise.make_cases()
    right = [solution(*deepcopy(case)) for case in cases]
    for line in lines(functions, exercise.parameters):
        exec(f"def wrapped({', '.join(exercise.parameters)}):\n    return {line}", names)
        if agrees(names["wrapped"], cases, right) and check(exercise.id, names["wrapped"]).passed:
            yield line


def agrees(function, cases, right):
    """Much quicker than a check, which would look for the cause of each failure."""

    with suppress(Exception):
        pairs = zip(cases, right, strict=True)
        return all(np.array_equal(function(*deepcopy(case)), result) for case, result in pairs)


@pytest.mark.parametrize("exercise", CORE, ids=lambda exercise: exercise.id)
def test_nothing_shown_before_passes(exercise):
    assert [line for code in shown_before(exercise) for line in passing(exercise, code)] == []


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("life-step", BuiltLesson(4).source("def next_generation")),
        ("cell-at", "def place(size, y, x):\n    return y // size, x // size"),
        (
            "count-neighbours",
            "def around(grid, row, col):\n"
            "    square = [grid[row + r][col + c] for r in (-1, 0, 1) for c in (-1, 0, 1)]\n"
            "    return sum(square) - grid[row][col]",
        ),
        (
            "next-state",
            "def born(alive, n):\n    return not alive and n == 3\n"
            "def stays(alive, n):\n    return alive and 2 <= n <= 3",
        ),
    ],
    ids=["renamed", "reordered", "padded", "joined"],
)
def test_a_give_away_is_found(exercise, code):
    assert any(passing(find_exercise(exercise), code))


@pytest.mark.parametrize("number", range(1, 14))
def test_a_core_solution_stands_in_its_lesson_only_folded(number):
    cells = BuiltLesson(number).cells
    plain = (cell for cell in cells if not cell.metadata.get("jupyter", {}).get("source_hidden"))
    code = "\n".join(cell.source for cell in plain if cell.cell_type == "code")
    own = (exercise for exercise in CORE if exercise.lesson == number)
    assert [line for exercise in own for line in passing(exercise, code, plain_calls)] == []
