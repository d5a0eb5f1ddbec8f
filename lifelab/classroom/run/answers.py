"""All that one pupil offers for one exercise, and which of it counts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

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
from lifelab.pupil_code.failure import NEVER_ENDS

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
    substitutes: dict[str, tuple[str, str]] = field(default_factory=dict)  # solutions, by name
    score: Score | None = None  # once it is judged
    is_settled: bool = False  # whether a further check is spared
    lacks: str = ""  # the kind of error, if it missed a module or file

    @property
    def passed(self) -> bool:
        return bool(self.score and self.score.passed)


class CodeAnswers:
    def __init__(self, item: Item, exercise: CodeExercise, seed: str) -> None:
        self.item, self.exercise, self.seed = item, exercise, seed
        self.attempts: dict[str, Attempt] = {}  # by their labels
        self._second_chances: dict[str, Attempt] = {}

    @property
    def passed(self) -> bool:
        return any(attempt.passed for attempt in self.attempts.values())

    @property
    def judged(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts.values() if attempt.score]

    @property
    def best(self) -> Attempt | None:
        excused = [attempt for attempt in self._second_chances.values() if attempt.passed]
        return max(excused or self.judged, key=self._rank, default=None)

    def is_worth_a_run(self, attempt: Attempt) -> bool:
        """Not if the same statements have run for ever, with other data."""
        same = (each.score for each in self.judged if each.program == attempt.program)
        mistakes = [score.mistake.id for score in same if score and score.mistake]
        return not (self.passed or attempt.score or NEVER_ENDS in mistakes)

    def would_count(self, attempt: Attempt) -> bool:
        """Whether it is the one to report if it turns out wrong."""
        rivals = [each for each in self.judged if each is not attempt]
        return not attempt.substitutes and all(
            self._rank(each) <= self._rank(attempt) for each in rivals
        )

    def _rank(self, attempt: Attempt) -> tuple[int, ...]:
        place, state = attempt.program[0], attempt.score.state if attempt.score else "wrong"
        checked = [each.program[0] for each in self.attempts.values() if each.checked]
        return WORST_FIRST.index(state), place in checked, place, len(attempt.uses), attempt.checked

    def second_chances(self, others: Sequence["CodeAnswers"]) -> Iterator[Attempt]:
        """The attempts again, with solutions for the wrong answers that they call, if one way."""
        solutions = {
            name: (other.exercise.solution, other.exercise.function)
            for other in others
            if other is not self and not self._wrong_names() & other._uses()
            for name in other._wrong_names() - self._wrong_names()
        }
        for attempt in self.judged[::-1]:
            if given := {name: solutions[name] for name in attempt.uses if name in solutions}:
                again = replace(attempt, score=None, substitutes=given)
                yield self._second_chances.setdefault(attempt.label, again)

    def _wrong_names(self) -> set[str]:
        return {attempt.name for attempt in self.judged if not attempt.passed}

    def _uses(self) -> set[str]:
        return {name for attempt in self.judged for name in attempt.uses}

    def score(
        self,
        statements: Sequence[Statement],
        failures: Mapping[int, Failure],
        modules: Mapping[str, str],
    ) -> Score:
        """That of the best attempt, unless a statement's failure says better why it is wrong."""
        function, best = self.exercise.function, self.best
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
        if best and best.substitutes:
            note = _(
                "This function is right in itself and gets its points. It gives wrong results only "
                "because it calls {names} from another exercise."
            )
            score = replace(score, note=note.format(names=", ".join(sorted(best.substitutes))))
        versions = {statements[attempt.program[0]].source for attempt in self.judged}
        return replace(score, code=code[:MAX_CODE], versions=max(len(versions), 1))
