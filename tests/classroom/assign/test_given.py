"""Nothing that a sheet gives passes one of its checks."""

import ast
import random

import nbformat
import pytest

from lifelab import check
from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.notebooks import worksheet_notebook
from lifelab.exercises.families import all_families
from lifelab.exercises.judging.references import define
from lifelab.exercises.literals import decode, encode, plain, same
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.pupil_code import guarded

EVERY = [*all_exercises(), *(family.instance(1) for family in all_families().values())]
CODE = [exercise for exercise in EVERY if isinstance(exercise, CodeExercise)]


def given_cells(exercises, **options):
    sheet = worksheet_notebook(Assignment("de", "T", tuple(map(Item, exercises)), **options), False)
    cells = nbformat.reads(sheet.decode(), 4).cells
    return [cell.source for cell in cells if cell.cell_type == "code" and "def " in cell.source]


def leaks(exercises, **options):
    """Each given function that passes the check of an exercise, with that exercise."""
    program = "___ = None\n" + "\n".join(given_cells(exercises, **options))
    names = {}
    exec(compile(program, "<sheet>", "exec"), names)
    given = [node.name for node in ast.parse(program).body if isinstance(node, ast.FunctionDef)]
    for exercise in exercises:
        solution, cases = define(exercise.solution, exercise.function), exercise.make_cases()
        for name in given:
            if names[name].__code__.co_argcount != len(exercise.parameters):
                continue
            is_alike = all(agree(names[name], solution, case) for case in reversed(cases))
            if is_alike and check(exercise.id, names[name]).passed:
                yield name, exercise.id


def agree(function, solution, case):
    """In the result, and in what becomes of the arguments."""
    ours, theirs = decode(encode(case)), decode(encode(case))
    call = guarded(function, *ours, seconds=0.2)
    results = encode([call.value, ours]), encode([solution(*theirs), theirs])
    return not call.failure and same(*map(plain, results))


@pytest.mark.parametrize("skeletons", [pytest.param(False, marks=pytest.mark.slow), True])
def test_the_sheet_of_all_exercises_gives_no_answer(skeletons):
    assert list(leaks(CODE, skeletons=skeletons)) == []


@pytest.mark.parametrize("giver", [each for each in CODE if each.helpers], ids=lambda each: each.id)
def test_no_helper_answers_any_other_exercise_beside_it(giver):
    """A sheet leaks only if one exercise's helper answers another, so pairs cover every choice."""
    helpers = [n for n in ast.parse(giver.helpers).body if isinstance(n, ast.FunctionDef)]
    counts = {len(node.args.args) for node in helpers}
    for other in CODE:
        if other is not giver and len(other.parameters) in counts:
            assert list(leaks([giver, other])) == []


def test_random_sheets_give_no_answer():
    rng = random.Random(19)
    for _sheet in range(10):
        assert list(leaks(rng.sample(CODE, 8), skeletons=rng.random() < 0.5)) == []


def test_a_helper_that_would_answer_calls_the_pupils_function():
    exercises = list(map(find_exercise, ("next-state", "count-neighbours", "life-step")))
    given = "\n".join(given_cells(exercises))
    copied = "def count_neighbours(grid, row, col):\n    return live_neighbours(grid, row, col)"
    assert not check("count-neighbours", define(f"{given}\n{copied}", "count_neighbours")).passed
    own = [each.solution.removeprefix(each.helpers) for each in exercises]
    assert check("life-step", define("\n".join([given, *own]), "life_step")).passed
    assert exercises[2].helpers in "\n".join(given_cells(exercises[2:]))
