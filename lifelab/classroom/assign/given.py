"""The code that a sheet gives, which must answer none of its exercises."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.exercises.checking import passes
from lifelab.exercises.judging.references import defined
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.language import _


def as_given(assignment: Assignment, item: Item, sheet: Sequence[Item] = ()) -> Exercise:
    """The exercise as it stands beside the others of a sheet, by default of the worksheet."""
    exercise = item.exercise if assignment.hints else replace(item.exercise, hints=())
    if not isinstance(exercise, CodeExercise):
        return exercise
    asked = [i.exercise for i in sheet or assignment.items if isinstance(i.exercise, CodeExercise)]
    starter = exercise.skeleton if assignment.is_helped and exercise.skeleton else exercise.starter
    programs = {"helpers": exercise.helpers, "starter": starter, "solution": exercise.solution}
    for old, new in _stand_ins(f"{exercise.helpers}\n{starter}", exercise.function, asked):
        programs = {key: code.replace(old, new).strip("\n") for key, code in programs.items()}
    return replace(exercise, **programs)  # type: ignore[arg-type]


def may_use(exercise: Exercise) -> str:
    """A sentence with each helper's name and parameters, if there are any."""
    if not isinstance(exercise, CodeExercise) or not exercise.helpers:
        return ""
    calls = (f"{node.name}({ast.unparse(node.args)})" for node in _functions(exercise.helpers))
    return _("You may use: {functions}").format(functions=", ".join(calls) or "…")


def _stand_ins(given: str, own: str, asked: Sequence[CodeExercise]) -> Iterator[tuple[str, str]]:
    """A function that does an exercise's work calls the pupil's answer, or makes way for it."""
    lines = given.split("\n")
    for node in (node for node in _functions(given) if node.name != own):
        first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        source = "\n".join(lines[first - 1 : node.end_lineno])
        function = defined(given, node.name).value
        alike = (each for each in asked if len(each.parameters) == len(node.args.args))
        if any(node.name == exercise.function for exercise in asked):
            yield source, ""
        elif answered := next((each for each in alike if passes(each, function)), None):
            names = ", ".join(answered.parameters)
            yield source, f"def {node.name}({names}):\n    return {answered.function}({names})"


def _functions(program: str) -> list[ast.FunctionDef]:
    return [node for node in ast.parse(program).body if isinstance(node, ast.FunctionDef)]
