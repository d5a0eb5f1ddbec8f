"""Exercises and answers outside a notebook, as a teacher sees them."""

import re

from lifelab.exercises.cells import solution_markdown, task_markdown
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Exercise, Rows
from lifelab.exercises.prose import life_block, prose_html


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
