"""What holds for every family of fresh tasks, and for each of its instances."""

import ast
import hashlib
import re
from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import permutations

import numpy as np
import pytest

from lifelab import LifeError, check, step
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.checking import passes
from lifelab.exercises.families import INSTANCES, all_families
from lifelab.exercises.judging.references import define
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.kinds.puzzle_vocabulary import vocabulary
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import LANGUAGES

FIRST = {name: family.instance(1) for name, family in all_families().items()}


def families(kind=object):
    return pytest.mark.parametrize("name", [n for n, e in FIRST.items() if isinstance(e, kind)])


@cache
def instances(name):
    return [find_exercise(f"{name}-{number}") for number in INSTANCES]


def function_of(exercise, program=None):
    return define(f"{exercise.helpers}\n{program or exercise.solution}", exercise.function)


def fails(function, solution, cases):
    """Whether one of the check's cases tells the function from the solution."""
    for case in cases:
        arguments = deepcopy(case)
        try:
            if function(*arguments) != solution(*case) or arguments != case:
                return True
        except (TypeError, IndexError):
            return True
    return False


def test_each_lesson_has_its_families_and_each_exercise_its_twin():
    lessons = Counter(each.lesson for each in FIRST.values())
    coded = {each.lesson for each in FIRST.values() if each.kind == "write"}
    assert len(FIRST) >= 18 and len(INSTANCES) >= 20
    assert coded == {lesson for lesson, count in lessons.items() if count >= 2} == {*range(1, 9)}
    twins = [each for family in all_families().values() for each in family.twin_of]
    assert len(twins) == len(set(twins))
    assert set(twins) >= {each.id for each in all_exercises() if each.lesson <= 8}
    everything = [*all_exercises(), *FIRST.values()]
    functions = [each.function for each in everything if isinstance(each, CodeExercise)]
    assert len(functions) == len(set(functions))


@families()
def test_the_instances_differ_but_not_in_difficulty(name):
    def form(exercise):
        tree = ast.parse(exercise.solution if isinstance(exercise, CodeExercise) else "")
        statements = [type(node) for node in ast.walk(tree) if isinstance(node, ast.stmt)]
        start = getattr(exercise, "start", None) or []
        return exercise.points, *statements, len(start), sum(map(sum, start))

    assert len({form(each) for each in instances(name)}) == 1
    assert len({str(each.solution) for each in instances(name)}) == len(INSTANCES)


@families()
def test_the_words_are_whole_in_every_language(name):
    for exercise in instances(name):
        for text in (exercise.title, exercise.task, exercise.why, *exercise.hints):
            assert sorted(text.versions) == sorted(LANGUAGES)
            assert not re.search(r"\{\{|\}\}|np\.|None", "".join(text.versions.values()))
            assert not re.search("[а-я]", text.versions["de"] + text.versions["en"])
            assert not re.search(r"\b1 (Zellen|Zeilen|Spalten|Nachbarn|cells)", str(text.versions))
            counted = re.findall(
                r"(?<!меньше )\b(\d+) (клетки|соседа|строк|поколений|пикселей)\b",
                text.versions["ru"],
            )
            for number, noun in counted:
                is_few = int(number) % 10 in (2, 3, 4) and int(number) // 10 != 1
                assert is_few == (noun in ("клетки", "соседа")), (exercise.id, number, noun)
        assert exercise_cells(exercise)


@families(CodeExercise)
def test_a_function_needs_its_own_solution(name):
    exercises = instances(name)
    solutions = {each: function_of(each) for each in exercises}
    cases = {each: each.make_cases()[::-1] for each in exercises}
    for exercise, other in permutations(exercises, 2):
        assert fails(solutions[other], solutions[exercise], cases[exercise]), exercise.id
    taught = [
        function_of(each)
        for each in all_exercises()
        if getattr(each, "function", "") and each.lesson == FIRST[name].lesson
    ]
    for exercise in exercises:
        for function in (*taught, function_of(exercise, exercise.starter)):
            assert fails(function, solutions[exercise], cases[exercise]), exercise.id
        if exercise.kind == "write":
            gapped = ".+".join(map(re.escape, exercise.skeleton.split("___")))
            assert re.fullmatch(gapped, exercise.solution.removeprefix(exercise.helpers).strip())


@families(CodeExercise)
def test_the_check_passes_the_solution_and_names_known_mistakes(name):
    exercise, other = instances(name)[:2]
    assert check(exercise.id, function_of(exercise)).passed
    assert check(exercise.id, function_of(exercise, exercise.starter)).state == "open"
    result = check(exercise.id, function_of(other))
    assert result.state == "wrong" and result.counterexample
    for wrong in exercise.wrong_answers:
        result = check(exercise.id, function_of(exercise, wrong.answer))
        assert result.mistake == wrong.mistake, result.message


@pytest.mark.slow
@families(CodeExercise)
def test_the_solution_of_every_instance_passes(name):
    assert [each.id for each in instances(name) if not passes(each, function_of(each))] == []


@families(Puzzle)
def test_a_puzzle_needs_its_own_solution(name):
    for exercise in instances(name):
        others = (each.solution for each in instances(name) if each is not exercise)
        assert exercise.judge(exercise.solution).passed
        assert not any(exercise.judge(other).passed for other in others), exercise.id
        if not exercise.wants_grid:
            exec(exercise.proof, {**vocabulary(exercise), "solution": exercise.solution})
            with pytest.raises(AssertionError):
                exec(exercise.proof, {**vocabulary(exercise), "solution": exercise.solution + 1})


def test_a_wrong_cell_is_explained_by_the_instances_own_rule():
    exercise = next(e for e in instances("other-rule-board") if "S13" in str(e.rule))
    by_life = step(exercise.start, edges="dead")
    row, col = np.argwhere((by_life == 0) & np.array(exercise.start) & exercise.solution)[0]
    answer = deepcopy(exercise.solution)
    answer[row][col] = 0
    assert re.search("1 live neighbour.*will survive", check(exercise.id, answer).message)


@pytest.mark.parametrize("name", ["other-rule", "other-rule-0", "other-rule-25", "other-rule-01"])
def test_only_a_numbered_instance_is_an_exercise(name):
    with pytest.raises(LifeError):
        find_exercise(name)


def test_an_instance_never_changes():
    """Worksheets name an instance by its number, so a changed family needs a new id."""
    answers = [
        [family.parameters(n)["answers"] for n in INSTANCES] for family in all_families().values()
    ]
    assert hashlib.sha256(repr(answers).encode()).hexdigest()[:12] == "66c1fef5c3f0"
