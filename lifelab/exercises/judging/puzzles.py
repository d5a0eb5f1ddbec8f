"""Judge a predicted or drawn answer. The engine decides, so every valid drawing passes."""

from numbers import Real
from typing import Any

import numpy as np

from lifelab.engine import as_grid, picture
from lifelab.errors import LifeError
from lifelab.exercises.judging import counterexamples
from lifelab.exercises.judging.puzzle_vocabulary import population, vocabulary
from lifelab.exercises.model import Grid, Puzzle
from lifelab.exercises.registry import find_mistake
from lifelab.exercises.result import NOT_ATTEMPTED, Counterexample, Result
from lifelab.language import _, ngettext


def judge_puzzle(puzzle: Puzzle, answer: Any) -> Result:
    try:
        answer = read_answer(puzzle, answer)
    except LifeError as error:
        return Result(False, None, str(error))
    if answer is None or (puzzle.kind == "draw" and answer == puzzle.start):
        return Result(False, NOT_ATTEMPTED, _("No answer yet."))
    objection = _objection(puzzle, answer)
    if objection is None:
        return Result(True, None, _("Right!"))
    message, example = objection
    for known in puzzle.wrong_answers:
        if known.answer == answer:
            named = str(find_mistake(known.mistake).message)
            message = f"{named}\n{message}" if puzzle.wants_grid else named
            return Result(False, known.mistake, message, example)
    return Result(False, None, message, example)


def read_answer(puzzle: Puzzle, answer: Any) -> Grid | int | None:
    """The answer as a grid of the puzzle's size or as a whole number; None if there is none."""
    if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
        return None
    if puzzle.wants_grid:
        if isinstance(answer, str):
            answer = picture(answer if "\n" in answer else "\n".join(answer.split()))
        grid = as_grid(getattr(answer, "grid", answer))
        if grid.shape != np.shape(puzzle.solution):
            rows, cols = np.shape(puzzle.solution)
            text = _("The answer has to be a {rows} × {cols} grid.")
            raise LifeError(text.format(rows=rows, cols=cols))
        return grid.tolist()
    if isinstance(answer, str) and answer.strip().removeprefix("-").isdecimal():
        return int(answer[:100])
    if isinstance(answer, bool) or not isinstance(answer, Real) or answer % 1 != 0:
        raise LifeError(_("The answer has to be a whole number."))
    return int(answer)  # type: ignore[call-overload]


def _objection(puzzle: Puzzle, answer: Any) -> tuple[str, Counterexample | None] | None:
    if puzzle.kind == "draw":
        return _broken_requirement(puzzle, answer)
    if answer == puzzle.solution:
        return None
    if not puzzle.wants_grid:
        return _("Not right yet. Think it through once more, step by step."), None
    return _wrong_prediction(puzzle, answer)


def _broken_requirement(puzzle: Puzzle, grid: Grid) -> tuple[str, Counterexample] | None:
    names = {**vocabulary(puzzle), "grid": grid}
    for requirement in puzzle.requirements:
        if not eval(f"({requirement.test})", names):
            message = str(requirement.message).replace("{cells}", str(population(grid)))
            pictures = {_("Your drawing"): grid}
            if "after(" in requirement.test or "period(" in requirement.test:
                pictures[_("One generation later")] = names["after"](grid)
            return message, Counterexample(pictures, None, None, False, False)
    return None


def _wrong_prediction(puzzle: Puzzle, grid: Grid) -> tuple[str, Counterexample | None]:
    """Say how many cells are wrong and explain one, without showing the whole solution."""
    wrong = counterexamples.differing_cells(grid, puzzle.solution)
    text = ngettext(
        "{count} cell is not right yet.", "{count} cells are not right yet.", len(wrong)
    )
    message = text.format(count=len(wrong))
    start = puzzle.start
    if start is None or vocabulary(puzzle)["after"](start) != puzzle.solution:
        return message, None
    row, col = cell = wrong[0]
    neighbours = counterexamples.live_neighbours(start, cell, puzzle.edges)
    sentences = (
        message,
        counterexamples.count_in_words(cell, neighbours),
        counterexamples.fate_in_words(bool(start[row][col]), len(neighbours)),
    )
    example = Counterexample(
        {_("Before"): start}, grid, None, has_expected=False, cell=cell, neighbours=neighbours
    )
    return " ".join(sentences), example
