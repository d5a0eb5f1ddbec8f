"""Draw a pattern that meets some requirements. The engine decides, so every valid one passes."""

from typing import Any

from lifelab.exercises.kinds.puzzle import Objection, Puzzle
from lifelab.exercises.kinds.puzzle_vocabulary import population, vocabulary
from lifelab.exercises.model import Rows
from lifelab.exercises.result import Counterexample, Result
from lifelab.language import N_, _


class Draw(Puzzle):
    kind = "draw"
    instruction = N_("Draw a pattern")
    activity = N_("drawing")
    has_many_solutions = True

    @property
    def blank(self) -> Rows | None:
        return self.start or super().blank

    def is_attempt(self, answer: Rows | int | None) -> bool:
        return answer not in (None, self.start)

    def grid_to_run(self, answer: Any, result: Result) -> Rows | None:
        was_read = result.passed or result.counterexample
        return self.read_grid(answer) if was_read else None

    def objection(self, answer: Any) -> Objection | None:
        names = {**vocabulary(self), "grid": answer}
        for requirement in self.requirements:
            if not eval(f"({requirement.test})", names):
                message = str(requirement.message).replace("{cells}", str(population(answer)))
                pictures = {_("Your drawing"): answer}
                if requirement.shows_next:
                    pictures[_("One generation later")] = names["after"](answer)
                return message, Counterexample(pictures, None, None, False, False)
        return None
