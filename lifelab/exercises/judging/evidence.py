"""What is known about an answer, the means to learn more, and the form of a finding."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from time import monotonic
from typing import Any

from lifelab.errors import LifeError
from lifelab.exercises.judging.counterexamples import size
from lifelab.exercises.judging.edits import Edits, edits_after
from lifelab.exercises.judging.edits.borrowing import clues_in
from lifelab.exercises.judging.edits.syntax import Clues
from lifelab.exercises.judging.experiments import Experiment
from lifelab.exercises.judging.references import References
from lifelab.exercises.judging.running import Run, Trial
from lifelab.exercises.judging.source import Functions, parsed
from lifelab.exercises.literals import as_table, encode, plain, same
from lifelab.exercises.model import Case, CodeExercise, Rows
from lifelab.pupil_code import guarded

SECONDS = 8.0  # after these, no further experiment begins
SAMPLE_WRONG, SAMPLE_RIGHT = 10, 4


@dataclass(frozen=True)
class Finding:
    mistake: str
    detail: str = ""  # what an experiment showed, in words
    place: tuple[str, int] | None = None  # a function's name, and a line in its cell
    cases: Sequence[int] = ()  # those that show it best, if not all wrong ones do
    counted: Rows | None = None
    title_only: bool = False
    line_only: bool = False  # where the finding before it says better what is wrong there
    is_further: bool = False  # another mistake than the one before it, not another view of that


@dataclass(frozen=True)
class Evidence:
    exercise: CodeExercise
    cases: Sequence[Case]
    run: Run
    experiment: Experiment | None
    is_brief: bool = False  # whether a cause is enough, without its line
    made: tuple[int, ...] = ()  # the edits after which the answer gave this run
    counts_changes: bool = False  # whether a changed argument is wrong too
    deadline: float = field(default_factory=lambda: monotonic() + SECONDS)

    @cached_property
    def expected(self) -> Sequence[Trial]:
        return References(self.exercise, self.cases).expected().trials

    @cached_property
    def functions(self) -> Functions:
        return parsed(self.run.source)

    @property
    def clues(self) -> Clues:
        """Grading is brief, and no solution may reach the process that runs a hand-in."""
        return clues_in(self.exercise.solution, self.exercise.function, is_secret=self.is_brief)

    @property
    def edits(self) -> Edits:
        return edits_after(self.run.source, self.clues, self.made)

    @cached_property
    def wrong(self) -> list[int]:
        """The cases with a wrong result, the smallest first."""
        wrong = [n for n, trial in enumerate(self.run.trials) if not self.is_right(n, trial)]
        return sorted(wrong, key=lambda number: size(self.cases[number]))

    @cached_property
    def sample(self) -> list[int]:
        """A few cases of all sizes to try things on, the wrong ones first."""
        right = sorted(set(range(len(self.run.trials))) - set(self.wrong))
        return _spread(self.wrong, SAMPLE_WRONG) + _spread(right, SAMPLE_RIGHT)

    @cached_property
    def arguments(self) -> list[dict[str, Any]]:
        """Of each case that was run, by name."""
        cases = (plain(encode(case)) for case in self.cases[: len(self.run.trials)])
        return [dict(zip(self.exercise.parameters, case, strict=False)) for case in cases]

    @cached_property
    def shapes(self) -> list[tuple[int, int]]:
        """The rows and columns of the grid that each case is about, or zeros."""
        return [_shape(arguments) for arguments in self.arguments]

    def is_right(self, number: int, trial: Trial) -> bool:
        if self.counts_changes and trial.changed_input:
            return False
        return is_right(self.exercise, self.cases[number], trial, self.expected[number])

    def tried(self, edits: Sequence[int | None], cases: Sequence[Case]) -> list[list[Trial]]:
        """The trials after each edit; they end early where it runs on. LifeError if it can't."""
        if not edits:
            return []
        if self.experiment is None or monotonic() > self.deadline:
            raise LifeError("no experiment")
        sent = [encode(case) for case in cases]
        request: dict[str, Sequence[Any]] = {
            "made": self.made,
            "edits": edits,
            **self.clues._asdict(),
            "cases": sent,
        }
        runs = self.experiment({key: list(items) for key, items in request.items()})["runs"]
        if len(runs) != len(edits):
            raise LifeError("the experiment took too long")
        return [list(map(Trial.from_json, trials)) for trials in runs]

    def after(self, edit: int) -> "Evidence":
        """The evidence about the answer with this edit made."""
        [trials] = self.tried([edit], self.cases)
        if not trials:
            raise LifeError("the edit cannot be made")
        return replace(self, run=replace(self.run, trials=tuple(trials)), made=(*self.made, edit))


def is_right(exercise: CodeExercise, case: Case, trial: Trial, expected: Trial) -> bool:
    if trial.failure:
        return False
    if not exercise.accept:
        return same(trial.result, expected.result)
    names = dict(zip(exercise.parameters, plain(encode(case)), strict=False))
    test = f"bool({exercise.accept})"
    return guarded(eval, test, {**names, "result": trial.result}, traced=True).value is True


def alike(one: Trial, other: Trial) -> bool:
    """The same result, or the same error but for the pupil's own names."""
    if one.failure and other.failure:
        words = [(each.kind, each.detail.split()[:2]) for each in (one.failure, other.failure)]
        if words[0][0] == words[1][0] == "IndexError":
            return (one.failure.length == 0) == (other.failure.length == 0)
        return words[0] == words[1]
    return not one.failure and not other.failure and same(one.result, other.result)


def _shape(arguments: dict[str, Any]) -> tuple[int, int]:
    if grid := as_table(next(iter(arguments.values()), None)):
        return len(grid), len(grid[0])
    rows, cols = arguments.get("rows"), arguments.get("cols")
    return (rows, cols) if isinstance(rows, int) and isinstance(cols, int) else (0, 0)


def _spread(items: Sequence[int], count: int) -> list[int]:
    return list(dict.fromkeys(items[n * len(items) // count] for n in range(count) if items))
