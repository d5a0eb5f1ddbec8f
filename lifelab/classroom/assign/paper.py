"""Exercises outside a notebook: on paper, and as a teacher's preview."""

import re
from dataclasses import dataclass

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.files import TEMPLATES
from lifelab.display.drawing import grid_svg, image_html
from lifelab.exercises.cells import solution_markdown, task_html, task_markdown
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Exercise, Rows
from lifelab.exercises.prose import life_block, prose_html
from lifelab.language import _
from lifelab.templating import render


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
    return [
        b"".join(render(TEMPLATES, page, title=assignment.title, puzzles=puzzles)) for page in pages
    ]


def _printed(item: Item, puzzle: Puzzle) -> Printed:
    blank = image_html(grid_svg(puzzle.blank, paper=True), _("A grid")) if puzzle.blank else ""
    choices = [prose_html(str(choice), paper=True) for choice in puzzle.choices]
    task, why = task_html(puzzle, paper=True), prose_html(str(puzzle.why), paper=True)
    return Printed(
        item, task, choices, blank, answer_html(puzzle, puzzle.solution, paper=True), why
    )


def preview_html(exercise: Exercise) -> str:
    return prose_html(f"**{exercise.title}**\n\n{_preview(exercise)}")


def preview_text(exercise: Exercise) -> str:
    """The Markdown without its fences, which reads well enough in a terminal."""
    return re.sub(r"(?m)^(```.*|= *)$\n?", "", _preview(exercise))


def _preview(exercise: Exercise) -> str:
    parts = task_markdown(exercise), exercise.given_markdown(), solution_markdown(exercise)
    return "\n\n".join(filter(None, parts))


def answer_html(puzzle: Puzzle, answer: Rows | int, paper: bool = False) -> str:
    if isinstance(answer, list):
        return prose_html(life_block(answer), paper=paper)
    is_choice = 1 <= answer <= len(puzzle.choices)
    text = f"({answer}) {puzzle.choices[answer - 1]}" if is_choice else str(answer)[:100]
    return prose_html(text, paper=paper)
