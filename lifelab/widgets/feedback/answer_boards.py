"""Boards that run a pupil's answer."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import numpy as np
from ipywidgets import HTML, Widget

from lifelab.engine import as_grid, count_neighbours, random_grid
from lifelab.exercises.judging.counterexamples import first_grid
from lifelab.exercises.judging.references import define
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.model import CodeExercise
from lifelab.language import _
from lifelab.pupil_code import guarded
from lifelab.widgets.board.board import Board
from lifelab.widgets.board.side_by_side import side_by_side
from lifelab.widgets.feedback.attempt import Attempt

ROWS, COLS = 24, 40
SLOW = 3  # generations a second, for a small drawing


def showcase(attempt: Attempt) -> list[Widget]:
    """A solved function at work, if its exercise has a use for it."""
    exercise = attempt.exercise
    if not attempt.passed or not isinstance(exercise, CodeExercise) or not exercise.use:
        return []
    board = _board_using(exercise, attempt.answer)
    caption = _("Your {function} is at work on this board:").format(function=exercise.function)
    return [HTML(escape(caption)), board] if board else []


def board_offer(attempt: Attempt) -> tuple[str, Callable[[], Widget]] | None:
    """A button's label, and what makes the board that it opens."""
    exercise = attempt.exercise
    if isinstance(exercise, Puzzle):
        grid = exercise.grid_to_run(attempt.answer, attempt)
        board = partial(Board, grid, rule=exercise.rule, edges=exercise.edges or "dead", speed=SLOW)
        return (_("Run it on a board"), board) if grid else None
    example = attempt.counterexample
    if not isinstance(exercise, CodeExercise) or not example:
        return None
    grid, start = first_grid(example.arguments), next(iter(example.arguments.values()), None)
    label = _("Open the example on a board")
    if exercise.use == "rule":
        start = random_grid(12, 16, seed=1)
    elif exercise.use != "step" or not (grid or isinstance(start, set)):
        if not grid or not exercise.edges:
            return None
        return label, partial(Board, grid, edges=exercise.edges, view="counts", speed=SLOW)
    ours, fading = _as_step(exercise, attempt.answer), exercise.fading
    if not exercise.solution:  # a worksheet does not carry the solution of a teacher's own exercise
        return label, partial(Board, start, step=ours, fading=fading, speed=SLOW)
    right = _as_step(exercise, define(exercise.solution, exercise.function))
    steps = {_("Your function"): ours, _("The right rule"): right}
    return _("Compare on a board"), partial(side_by_side, start, steps, fading=fading)


def _board_using(exercise: CodeExercise, function: Callable[..., Any]) -> Board | None:
    soup = random_grid(ROWS, COLS, density=0.35)
    edges = exercise.edges or "torus"
    if exercise.use == "colour":
        return Board(soup, colour=function, fading=True, steady=True, speed=10, running=True)
    if exercise.use == "start":
        grid = _largest_result(exercise, function)
        return None if grid is None else Board(grid, edges=edges, speed=SLOW)
    step = _as_step(exercise, function)
    if _takes(exercise, set):
        return Board({(r, c) for r, c in np.argwhere(soup).tolist()}, step=step, running=True)
    return Board(soup, step=step, edges=edges, fading=exercise.fading, speed=10, running=True)


def _as_step(exercise: CodeExercise, function: Callable[..., Any]) -> Callable[[Any], Any]:
    """The function, in the form in which a board calls it."""
    if exercise.use == "rule":
        ask_each_cell = np.vectorize(function, otypes=[bool])
        return lambda grid: ask_each_cell(np.array(grid, dtype=bool), count_neighbours(grid))
    return (lambda grid: function(np.array(grid))) if _takes(exercise, np.ndarray) else function


def _takes(exercise: CodeExercise, kind: type) -> bool:
    return isinstance(exercise.make_cases()[0][0], kind)


def _largest_result(exercise: CodeExercise, function: Callable[..., Any]) -> Any:
    cases = exercise.make_cases()
    made = (guarded(lambda c=c: as_grid(function(*decode(encode(c))))).value for c in cases)
    return max((grid for grid in made if grid is not None), key=np.size, default=None)
