"""Exercises outside a notebook: on paper, and as a teacher's preview."""

from dataclasses import dataclass

from lifelab.classroom.assignment import Assignment, Item
from lifelab.classroom.pages import render
from lifelab.drawing import grid_svg, image_html
from lifelab.engine import to_text
from lifelab.exercises.cells import task_html, task_markdown
from lifelab.exercises.model import CodeExercise, Exercise, Puzzle
from lifelab.exercises.prose import prose_html
from lifelab.language import _


@dataclass(frozen=True)
class Printed:
    """A puzzle's parts as HTML."""

    item: Item
    task: str
    choices: list[str]
    blank: str  # a grid to draw on, if the answer is one
    solution: str
    why: str


def print_pages(assignment: Assignment) -> list[bytes]:
    """The page and its key, or nothing if no exercise works without a computer."""
    puzzles = [_printed(i, i.exercise) for i in assignment.items if isinstance(i.exercise, Puzzle)]
    pages = ("print.html", "print-key.html") if puzzles else ()
    return [render(page, title=assignment.title, puzzles=puzzles) for page in pages]


def _printed(item: Item, puzzle: Puzzle) -> Printed:
    blank = ""
    if isinstance(puzzle.solution, list):
        empty = [[0] * len(row) for row in puzzle.solution]
        given = puzzle.start if puzzle.kind == "draw" and puzzle.start else empty
        blank = image_html(grid_svg(given, paper=True), _("A grid"))
    choices = [prose_html(str(choice), paper=True) for choice in puzzle.choices]
    task, why = task_html(puzzle, paper=True), prose_html(str(puzzle.why), paper=True)
    return Printed(item, task, choices, blank, _solution_html(puzzle, paper=True), why)


def preview_html(exercise: Exercise) -> str:
    choices = "".join(f"\n1. {choice}" for choice in getattr(exercise, "choices", ()))
    starter = f"```\n{exercise.starter}\n```" if isinstance(exercise, CodeExercise) else ""
    parts = [f"**{exercise.title}**", task_markdown(exercise), choices, starter]
    text = "\n\n".join([*parts, "**" + _("The solution") + "**"])
    return prose_html(text) + _solution_html(exercise)


def preview_text(exercise: Exercise) -> str:
    choices = [f"{n}. {text}" for n, text in enumerate(getattr(exercise, "choices", ()), start=1)]
    task = task_markdown(exercise).replace("```life\n", "").replace("\n= \n", "\n")
    parts = [task.replace("\n```", ""), "\n".join(choices), getattr(exercise, "starter", "")]
    return "\n\n".join(filter(None, [*parts, _("The solution") + ":", _solution_text(exercise)]))


def _solution_text(exercise: Exercise) -> str:
    assert isinstance(exercise, CodeExercise | Puzzle)
    solution = exercise.solution
    if isinstance(solution, int) and isinstance(exercise, Puzzle) and exercise.choices:
        return f"({solution}) {exercise.choices[solution - 1]}"
    return to_text(solution).strip() if isinstance(solution, list) else str(solution)


def _solution_html(exercise: Exercise, paper: bool = False) -> str:
    text = _solution_text(exercise)
    if isinstance(exercise, Puzzle):
        text = f"```life\n{text}\n```" if exercise.wants_grid else text
    return prose_html(text if isinstance(exercise, Puzzle) else f"```\n{text}\n```", paper=paper)
