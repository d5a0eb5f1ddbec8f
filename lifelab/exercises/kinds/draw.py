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
        names = vocabulary(self)
        asked: list[int] = []  # the generations of the drawing that a test has looked at

        def after(grid: Rows, generations: int = 1) -> Any:
            if grid is answer:
                asked.append(generations)
            return names["after"](grid, generations)

        for requirement in self.requirements:
            asked.clear()
            if not eval(f"({requirement.test})", {**names, "grid": answer, "after": after}):
                message = str(requirement.message).replace("{cells}", str(population(answer)))
                pictures = {_("Your drawing"): answer}
                if requirement.shows_next:
                    later = asked[0] if asked else 1
                    pictures[_caption(later)] = after(answer, later)
                return message, Counterexample(pictures, None, None, False, False)
        return None


def _caption(generation: int) -> str:
    if generation == 1:
        return _("One generation later")
    return _("In generation {generation}").format(generation=generation)
