"""All that one pupil offers for one exercise, and which of it counts."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from lifelab.classroom.assign.assignment import Item
from lifelab.classroom.assign.previews import answer_html
from lifelab.classroom.run.inside.statements import Statement
from lifelab.classroom.run.score import Score, fault_score, score_of
from lifelab.errors import LifeError
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.literals import decode
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import _
from lifelab.pupil_code import Failure, explain

MAX_CODE = 10_000
WORST_FIRST = ("open", "wrong", "fault", "right")


class PuzzleAnswers:
    def __init__(self, item: Item, puzzle: Puzzle) -> None:
        self.item, self._puzzle = item, puzzle
        message = _("The notebook holds no answer to this exercise.")
        self.score = score_of(item, Result(False, NOT_ATTEMPTED, message))

    @property
    def passed(self) -> bool:
        return self.score.passed

    def offer(self, encoded: object) -> bool:
        """A right answer stays. Of the others, the last counts."""
        if (answer := decode(encoded)) is None:
            return False
        try:
            score = score_of(self.item, self._puzzle.judge(answer))
            with suppress(LifeError):  # the score says what is wrong with its form
                if (given := self._puzzle.read_answer(answer)) is not None:
                    score = replace(score, answer=answer_html(self._puzzle, given))
        except Exception as error:
            score = fault_score(repr(error))
        if not self.passed and (score.passed or not self.score.is_fault):
            self.score = score
        return score.passed


@dataclass
class Attempt:
    """A function that the runner holds under `label`, with the helpers and data of one moment."""

    label: str
    name: str
    program: list[int]  # the number of its statement, then those of the names that it `uses`
    uses: list[str]
    missing: list[str]  # the other names in it
    checked: bool = False  # whether the notebook gave it to `check`
    score: Score | None = None  # once it is judged
    is_final: bool = False  # whether the score has its diagnosis, or needs none
    replies: dict[str, Any] = field(default_factory=dict)  # by request, so that none is run twice

    @property
    def passed(self) -> bool:
        return bool(self.score and self.score.passed)


class CodeAnswers:
    def __init__(self, item: Item, exercise: CodeExercise, seed: str) -> None:
        self.item, self.exercise, self.seed = item, exercise, seed
        self.attempts: dict[str, Attempt] = {}
        self.excused: Attempt | None = None  # one that is right, given `substitutes`

    @property
    def passed(self) -> bool:
        return any(attempt.passed for attempt in self.attempts.values())

    @property
    def judged(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts.values() if attempt.score]

    @property
    def best(self) -> Attempt | None:
        checked = {attempt.program[0] for attempt in self.judged if attempt.checked}

        def rank(attempt: Attempt) -> tuple[object, ...]:
            state = WORST_FIRST.index(attempt.score and attempt.score.state)
            place = attempt.program[0]
            return state, place in checked, place, len(attempt.uses), attempt.checked

        return max(self.judged, key=rank, default=None)

    @property
    def wrong_names(self) -> set[str]:
        return {attempt.name for attempt in self.judged if not attempt.passed}

    @property
    def uses(self) -> set[str]:
        return {name for attempt in self.judged for name in attempt.uses}

    def substitutes(self, others: Sequence["CodeAnswers"]) -> dict[str, tuple[str, str]]:
        """Solutions for the wrong answers that this one calls, and that do not call it."""
        return {
            name: (other.exercise.solution, other.exercise.function)
            for other in others
            if other is not self and not self.wrong_names & other.uses
            for name in other.wrong_names & self.uses - self.wrong_names
        }

    def score(
        self,
        statements: Sequence[Statement],
        failures: Mapping[int, Failure],
        modules: Mapping[str, str],
    ) -> Score:
        """That of the best attempt, unless a statement's failure says better why it is wrong."""
        function, best = self.exercise.function, self.excused or self.best
        message = _("The notebook has no function {name}.").format(name=function)
        score = (best and best.score) or score_of(self.item, Result(False, NOT_ATTEMPTED, message))
        program = best.program if best and score.state != "open" else []
        missing = set(best.missing if best else [function])
        own = {function, *missing, *(best.uses if best else ())}
        for number, failure in failures.items() if score.state in ("open", "wrong") else ():
            statement = statements[number]
            if set(statement.sets) & (own if statement.error else missing):
                score = score_of(self.item, Result(False, None, explain(failure)))
                program = [*program, number]
                break
        code = "\n\n".join(dict.fromkeys(statements[number].text for number in sorted(program)))
        for name, text in modules.items():
            if re.search(rf"\b(from|import) {re.escape(name.removesuffix('.py'))}\b", code):
                code += f"\n\n# {name}\n{text}"
        versions = {statements[attempt.program[0]].source for attempt in self.judged}
        return replace(score, code=code[:MAX_CODE], versions=max(len(versions), 1))
