"""Finds the other task that an answer solves: the right one on other input, or turned round."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

import numpy as np

from lifelab.exercises.judging.evidence import Evidence, Finding
from lifelab.exercises.judging.references import References
from lifelab.exercises.literals import lengths, same
from lifelab.language import N_, _

MIN_WRONG = 3  # fewer may fit by chance
SECONDS = 0.5  # the solution may not end on input that it was not made for

Change = Callable[[Any], Any]

_OF_ITEMS: dict[str, Change] = {
    N_("Of {name}, only the first item counts."): lambda items: items[:1],
    N_("Of {name}, only the last item counts."): lambda items: items[-1:],
    N_("The first item of {name} is left out."): lambda items: items[1:],
    N_("The last item of {name} is left out."): lambda items: items[:-1],
    N_("Of {name}, only the first column counts."): lambda grid: [row[:1] for row in grid],
    N_("Of {name}, only the last column counts."): lambda grid: [row[-1:] for row in grid],
    N_("Of {name}, only the diagonal counts: row and column are always the same number."): (
        lambda grid: (np.array(grid) * np.eye(len(grid), len(grid[0]))).tolist()
    ),
    N_("Items that occur several times in {name} count only once."): (
        lambda items: list(dict.fromkeys(items))
    ),
}
_OF_NUMBERS: dict[str, Change] = {
    N_("It works as if {name} had the opposite sign."): lambda number: -number,
    N_("It works as if {name} were 1 larger."): lambda number: number + 1,
    N_("It works as if {name} were 1 smaller."): lambda number: number - 1,
    N_("It works as if {name} were always 0."): lambda number: 0 * number,
    N_("It works as if {name} were never more than 1."): lambda number: min(number, 1),
}
_OF_RESULTS: dict[str, Change] = {
    N_("Its order is reversed."): lambda right: right[::-1],
    N_("Left and right are swapped."): lambda right: [row[::-1] for row in right],
    N_("Rows have become columns."): lambda right: np.array(right).T.tolist(),
    N_("Live and dead are swapped."): lambda right: (1 - np.array(right)).tolist(),
    N_("The zeros are missing: nothing is added in the other case."): lambda right: [
        [cell for cell in item if cell] if isinstance(item, list) else item
        for item in right
        if item != 0
    ],
}
_OF_ARGUMENTS: dict[str, Change] = {
    N_("Rows have become columns."): lambda given: np.array(given).T.tolist(),
    N_("Live and dead are swapped."): lambda given: (1 - np.array(given)).tolist(),
}


def relations(evidence: Evidence) -> Iterator[Finding]:
    """Each holds for every case."""
    trials = evidence.run.trials
    if len(evidence.wrong) < MIN_WRONG or any(trial.failure for trial in trials):
        return
    ours, right = ([trial.result for trial in each] for each in (trials, evidence.expected))
    if all(same(result, ours[0]) for result in ours):
        return
    for text, change in _OF_RESULTS.items():
        if any(map(lengths, right)) and _follow(ours, change, right):
            yield Finding("result-rearranged", _(text))
    given = [next(iter(arguments.values()), None) for arguments in evidence.arguments]
    for text, change in _OF_ARGUMENTS.items():
        if all(map(lengths, given)) and _follow(ours, change, given):
            yield Finding("other-transformation", _(text))
    if _follow(right, lambda result: np.array(result)[1:-1, 1:-1].tolist(), ours):
        yield Finding("frame-kept")
    with suppress(TypeError):
        if list(map(_sorted, ours)) == list(map(_sorted, right)):
            yield Finding("result-rearranged", _("Only the order is wrong."))
    for place, name in enumerate(evidence.exercise.parameters):
        pairs = [(each, case[place:]) for each, case in zip(right, evidence.cases, strict=True)]
        if _follow(ours, lambda pair: (np.array(pair[0]) * float(pair[1][0])).tolist(), pairs):
            text = _("Each value is {name} times too large.")
            yield Finding("result-rearranged", text.format(name=name))
    if not evidence.exercise.samples:
        yield from _other_input(evidence)


def _other_input(evidence: Evidence) -> Iterator[Finding]:
    sorts = (("items-ignored", list | str, _OF_ITEMS), ("argument-misread", int, _OF_NUMBERS))
    parameters = enumerate(evidence.exercise.parameters)
    for (place, name), (mistake, kind, changes) in product(parameters, sorts):
        if all(isinstance(arguments.get(name), kind) for arguments in evidence.arguments):
            for text, change in changes.items():
                stages = (evidence.wrong[-2:], range(len(evidence.cases)))
                if all(_solves(evidence, stage, place, change) for stage in stages):
                    yield Finding(mistake, _(text).format(name=name))


def _solves(evidence: Evidence, numbers: Sequence[int], place: int, change: Change) -> bool:
    """Whether the answer gives what the solution gives with one argument changed."""
    cases = [evidence.cases[number] for number in numbers]
    try:
        cases = [(*case[:place], change(case[place]), *case[place + 1 :]) for case in cases]
    except (TypeError, ValueError, LookupError):  # the change is for another kind of value
        return False
    theirs = References(evidence.exercise, cases).run(evidence.exercise.solution, SECONDS).trials
    ours = (evidence.run.trials[number] for number in numbers)
    agree = (not b.failure and same(a.result, b.result) for a, b in zip(ours, theirs, strict=False))
    return len(theirs) == len(cases) and all(agree)


def _sorted(items: Any) -> list[Any]:
    return sorted(sorted(item) if isinstance(item, list) else item for item in items)


def _follow(results: Sequence[Any], change: Change, sources: Sequence[Any]) -> bool:
    with suppress(TypeError, ValueError, LookupError):  # the change is for another kind of value
        return all(map(same, results, map(change, sources)))
    return False
