"""Say what will happen, before running it."""

from typing import Any

import numpy as np

from lifelab.engine import fate_in_words
from lifelab.exercises.judging import counterexamples
from lifelab.exercises.kinds.puzzle import Objection, Puzzle
from lifelab.exercises.kinds.puzzle_vocabulary import vocabulary
from lifelab.exercises.model import Rows
from lifelab.exercises.prose import life_block
from lifelab.exercises.result import Counterexample, Result
from lifelab.language import N_, _, ngettext

NOT_RIGHT_YET = N_("Not right yet. Think it through once more, step by step.")


class Predict(Puzzle):
    kind = "predict"
    instruction = N_("Make a prediction")

    @property
    def dots(self) -> Rows | None:
        fits = np.any(self.start or []) and np.shape(self.start or []) == np.shape(self.solution)
        return self.start if fits else None

    def task_boards(self) -> list[str]:
        start = [life_block(self.start)] if self.start and np.any(self.start) else []
        return start + super().task_boards()

    def grid_to_run(self, answer: Any, result: Result) -> Rows | None:
        return self.start if result.passed else None  # earlier, it would give the answer away

    def objection(self, answer: Any) -> Objection | None:
        if answer == self.solution:
            return None
        if not self.wants_grid:
            return _(NOT_RIGHT_YET), None
        return self._wrong_cells(answer)

    def _wrong_cells(self, grid: Rows) -> Objection:
        """Say how many cells are wrong and explain one, without showing the whole solution."""
        wrong = counterexamples.differing_cells(grid, self.solution)
        text = ngettext(
            "{count} cell is not right yet.", "{count} cells are not right yet.", len(wrong)
        )
        message = text.format(count=len(wrong))
        start = self.start
        if start is None or vocabulary(self)["after"](start) != self.solution:
            return message, None
        row, col = cell = wrong[0]
        neighbours = counterexamples.live_neighbours(start, cell, self.edges)
        sentences = (
            message,
            counterexamples.count_in_words(cell, neighbours),
            fate_in_words(bool(start[row][col]), len(neighbours), self.rule),
        )
        example = Counterexample(
            {_("Before"): start}, grid, None, has_expected=False, cell=cell, neighbours=neighbours
        )
        return " ".join(sentences), example
