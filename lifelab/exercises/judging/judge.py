"""Right or wrong. The answer runs elsewhere, and is reached through requests in JSON."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from lifelab.exercises.cases import make_cases
from lifelab.exercises.judging.references import PATIENCE, expected
from lifelab.exercises.judging.running import ALIASED, SHARES_EARLIER, SHARES_INPUT, Trial
from lifelab.exercises.literals import as_table, decode, encode, plain, same
from lifelab.exercises.model import Case, CodeExercise
from lifelab.pupil_code import guarded

Ask = Callable[[dict[str, Any]], Awaitable[dict[str, Any]]]  # see `serving.serve`

CLASSIC = (60, 100)
SMALL_STEPS, CLASSIC_STEPS = 2_000_000, 10_000_000  # for one case
LARGE = 200  # cells: more than any small case has
GENERATIONS = 4  # that a step is fed its own results for
HARMLESS = {"pattern", "picture", "random_grid", "<module>"}  # lifelab's, and no help in any task

WRONG, CHANGES_INPUT = "wrong-result", "changes-input"
FLAWS = (WRONG, CHANGES_INPUT, ALIASED, SHARES_INPUT, SHARES_EARLIER)
USES_BUILT_IN, LOOPS_OVER_CELLS = "uses-built-in", "loops-over-cells"


@dataclass(frozen=True, eq=False)
class Test:
    exercise: CodeExercise
    case: Case
    expected: Trial
    is_fed: bool = False  # whether the answer gets its own last result, which should equal the case

    @cached_property
    def sent(self) -> Any:
        return encode(self.case)

    @cached_property
    def arguments(self) -> dict[str, Any]:
        return dict(zip(self.exercise.parameters, plain(self.sent), strict=False))

    @cached_property
    def size(self) -> tuple[int, ...]:
        """Orders tests from small to large. A 3×3 board reads better than a sliver."""
        area = weight = slivers = 0
        for value in self.arguments.values():
            if table := as_table(value):
                area += max(9, len(table) * len(table[0]))
                weight += sum(map(bool, chain(*table)))
                slivers += min(len(table), len(table[0])) < 3
            elif isinstance(value, list | set | dict | str):
                area += len(value)
                weight += len(repr(value)) if isinstance(value, set) else 0  # near the origin
        return area, slivers, weight

    def flaw(self, trial: Trial) -> str | None:
        """What is wrong with a trial of this test, if anything."""
        exercise = self.exercise
        if trial.failure or not self._accepts(trial.result):
            return WRONG
        if trial.changed_input and not exercise.changes_input:
            return CHANGES_INPUT
        is_allowed = trial.sharing == SHARES_INPUT and exercise.changes_input
        if not trial.sharing or is_allowed or self.expected.sharing or exercise.lesson is None:
            return None
        return trial.sharing if exercise.use == "step" or as_table(trial.result) else None

    def _accepts(self, result: Any) -> bool:
        if not self.exercise.accept:
            return same(result, self.expected.result)
        code, names = f"bool({self.exercise.accept})", {**self.arguments, "result": result}
        return guarded(eval, code, names, seconds=PATIENCE, max_steps=SMALL_STEPS).value is True


@dataclass(frozen=True)
class Tried:
    test: Test
    trial: Trial

    @cached_property
    def flaw(self) -> str | None:
        return self.test.flaw(self.trial)


@dataclass(frozen=True)
class Judgement:
    tests: Sequence[Test]  # the small ones
    small: list[Tried]  # the exercise's own cases, up to one that had to be stopped
    hard: list[Tried]  # own results and the classic board, once all else is right
    objection: str | None = None  # to the way in which right results came about

    @cached_property
    def flawed(self) -> list[Tried]:
        """A stop first, then wrong results before side effects, and the smallest first."""
        flawed = sorted((t for t in self.small + self.hard if t.flaw), key=lambda t: t.test.size)
        return sorted(flawed, key=lambda t: (not t.trial.was_stopped, FLAWS.index(t.flaw)))

    @property
    def passed(self) -> bool:
        return not self.flawed and not self.objection


async def judge(exercise: CodeExercise, ask: Ask, seed: int | str) -> Judgement:
    tests = _small_tests(exercise, seed)
    small = await _run(tests, SMALL_STEPS, ask)
    if any(each.flaw == WRONG for each in small):
        return Judgement(tests, small, [])
    judgement = Judgement(tests, small, [], _objection(exercise, small))
    if not judgement.passed or not (harder := _hard_tests(exercise, seed)):
        return judgement
    hard = await _run(harder, CLASSIC_STEPS, ask)
    return Judgement(tests, small, hard, _objection(exercise, [*small, *hard]))


def with_results(exercise: CodeExercise, cases: Sequence[Case]) -> list[Test]:
    pairs = zip(cases, expected(exercise, cases), strict=True)
    return [Test(exercise, case, right) for case, right in pairs]


async def try_versions(
    tests: Sequence[Test], steps: int, ask: Ask, versions: Sequence[Any] = ((),)
) -> list[list[Tried]]:
    """Sealed runs: one of the answer as it is, or one for each version of its text."""
    reply = await ask({"try": [test.sent for test in tests], "steps": steps, "versions": versions})
    return [list(map(Tried, tests, map(Trial.from_json, run))) for run in reply["runs"]]


async def _run(tests: Sequence[Test], steps: int, ask: Ask) -> list[Tried]:
    fed = [number for number, test in enumerate(tests) if test.is_fed]
    reply = await ask({"run": [test.sent for test in tests], "steps": steps, "fed": fed})
    trials = [Trial.from_json(each) for each in reply["trials"]]
    is_whole = not (trials and trials[-1].was_stopped)
    return [Tried(*pair) for pair in zip(tests, trials, strict=is_whole)]


@lru_cache(maxsize=64)
def _small_tests(exercise: CodeExercise, seed: int | str) -> list[Test]:
    return with_results(exercise, exercise.make_cases(seed))


@lru_cache(maxsize=64)
def _hard_tests(exercise: CodeExercise, seed: int | str) -> list[Test]:
    """None for a teacher's own exercise, whose worksheet could not try them."""
    if exercise.lesson is None or exercise.samples:
        return []
    tests = with_results(exercise, make_cases(exercise.cases, seed, CLASSIC))
    classic = [test for test in tests if test.size[0] > LARGE][::-3]
    if exercise.use != "step":
        return classic
    starts = sorted(_small_tests(exercise, seed), key=lambda test: test.size)[-6::2]
    return [*chain(*map(_generations, starts)), *classic]


def _generations(test: Test) -> Iterator[Test]:
    yield test
    for _generation in range(GENERATIONS - 1):
        grid, like = decode(test.expected.value), test.case[0]
        case = (grid.astype(like.dtype) if hasattr(like, "dtype") else grid,)
        test = replace(with_results(test.exercise, [case])[0], is_fed=True)
        yield test


def _objection(exercise: CodeExercise, tried: Sequence[Tried]) -> str | None:
    used = {name for each in tried for name in each.trial.built_ins}
    is_course = exercise.lesson is not None
    if used - exercise.may_use - HARMLESS if is_course else used & exercise.built_in:
        return USES_BUILT_IN
    return LOOPS_OVER_CELLS if not exercise.cell_loops and _loops_over_cells(tried) else None


def _loops_over_cells(tried: Sequence[Tried]) -> bool:
    """Whether the lines that run grow in number with the cells: by one for every four or more."""
    steps = dict(sorted((each.test.size[0], each.trial.steps) for each in tried))
    small, large = min(steps), max(steps)
    return 4 * (steps[large] - steps[small]) > large - small
