"""What a pupil mends in a core exercise is not broken again further on."""

import ast

import pytest

from lifelab.exercises.registry import all_exercises, find_exercise
from tests.lessons.built_lesson import BuiltLesson

MENDS = [each for each in all_exercises() if each.core and each.kind == "mend"]


def code_after(exercise):
    """The later code of the course, without the programs that are broken on purpose."""
    lessons = [*range(exercise.lesson, 14), "projekte"]
    cells = [cell for lesson in lessons for cell in BuiltLesson(lesson).cells]
    owners = [cell.metadata.get("lifelab", {}).get("exercise") for cell in cells]
    return [
        cell.source
        for cell, owner in list(zip(cells, owners, strict=True))[owners.index(exercise.id) :]
        if cell.cell_type == "code" and not (owner and find_exercise(owner).kind == "mend")
    ]


def lines(code):
    return {line.split("  #")[0].strip() for line in code.splitlines()}


@pytest.mark.parametrize("exercise", MENDS, ids=lambda exercise: exercise.id)
def test_the_broken_line_does_not_come_back(exercise):
    broken = lines(exercise.starter) - lines(exercise.solution)
    assert broken
    assert [code for code in code_after(exercise) if broken & lines(code)] == []


def test_no_later_board_freezes_its_trails():
    trees = map(ast.parse, code_after(find_exercise("thaw-trail")))
    calls = [
        ast.unparse(node) for tree in trees for node in ast.walk(tree) if type(node) is ast.Call
    ]
    fading = [
        call
        for call in calls
        if call.startswith("playground(")
        or (call.startswith("Board(") and "fading=True" in call and "step=" not in call)
    ]
    assert len(fading) >= 3
    assert [call for call in fading if "steady=True" not in call] == []
