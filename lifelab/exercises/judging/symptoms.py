"""Crashes, and results that are not even of the right form."""

import ast
import json
from collections.abc import Iterator, Sequence
from typing import Any

from lifelab.exercises.judging.evidence import Evidence, Finding
from lifelab.exercises.literals import Other
from lifelab.pupil_code import Failure
from lifelab.pupil_code.explanations import hides_built_in

SWAPPED = "rows-cols-swapped"
OUT_OF_RANGE = "out-of-range"
ALIASED = "aliased-rows"

MIN_SQUARE_CASES = 10
MIN_OBLONG_SHARE = 0.2
PADDING = 2  # a frame of dead cells makes a grid this much larger


def square_cases(evidence: Evidence) -> list[int]:
    squares = [n for n, (rows, cols) in enumerate(evidence.shapes) if rows == cols > 2]
    return squares if len(squares) >= MIN_SQUARE_CASES else []


def only_on_oblong(evidence: Evidence, numbers: Sequence[int]) -> bool:
    """Whether these cases are none of the squares, but many of the wide or of the tall grids."""
    wide = [n for n, (rows, cols) in enumerate(evidence.shapes) if 2 < rows < cols]
    tall = [n for n, (rows, cols) in enumerate(evidence.shapes) if rows > cols > 2]
    squares, chosen = square_cases(evidence), set(numbers)
    many = any(len(chosen & set(each)) > MIN_OBLONG_SHARE * len(each) for each in (wide, tall))
    return many and bool(squares) and chosen.isdisjoint(squares)


def remembers(evidence: Evidence) -> bool:
    """Whether the same call gives different results."""
    sample = evidence.sample
    [again] = evidence.tried([None], [evidence.cases[n] for n in (*sample[::-1], *sample)])
    pairs = zip(again[: len(sample)][::-1], again[len(sample) :], strict=False)
    described = '"other":'  # such a value's text may hold an address, which differs each time
    return any(a.value != b.value and described not in json.dumps(a.value) for a, b in pairs)


def crashes(evidence: Evidence) -> Iterator[Finding]:
    trials = evidence.run.trials
    failures = {n: failure for n in evidence.wrong if (failure := trials[n].failure)}
    if hiding := [n for n, failure in failures.items() if hides_built_in(failure)]:
        yield Finding("built-in-overwritten", cases=hiding)
    nodes = [node for function in evidence.functions for node in ast.walk(function)]
    called = {
        f"name '{ast.unparse(n.func)}' is not defined" for n in nodes if isinstance(n, ast.Call)
    }
    if missing := [n for n, failure in failures.items() if failure.detail in called]:
        yield Finding("unknown-function", cases=missing)
    if deep := [n for n, failure in failures.items() if failure.kind == "RecursionError"]:
        yield Finding("endless-recursion", cases=deep)
    past = {n: failure for n, failure in failures.items() if failure.kind == "IndexError"}
    if not past:
        return
    if only_on_oblong(evidence, list(past)):
        yield Finding(SWAPPED, cases=list(past))
    elif all(each.length and (each.index or 0) < 0 for each in past.values()):
        yield Finding("index-below-start", cases=list(past))
    elif all(failure.length == 0 for failure in past.values()):
        yield Finding("list-still-empty", cases=list(past))
    elif short := [n for n, each in past.items() if _is_too_short(evidence, n, each)]:
        yield Finding("list-too-short", cases=short)
    elif any(each.length is not None or "axis" in each.detail for each in past.values()):
        yield Finding(OUT_OF_RANGE, cases=list(past))


def forms(evidence: Evidence) -> Iterator[Finding]:
    """Results that are not even of the right form."""
    trials = evidence.run.trials
    if all(trial.value is None and not trial.failure for trial in trials):
        nodes = [node for function in evidence.functions[:1] for node in ast.walk(function)]
        ends = [n for n in nodes if isinstance(n, ast.Return) and n.value]
        if any(trial.printed for trial in trials):
            yield Finding("prints-not-returns")
        elif ends and ends[0] not in evidence.functions[0].body:
            yield Finding("return-not-reached", place=(evidence.functions[0].name, ends[0].lineno))
        else:
            yield Finding("no-return")
    if all(trial.result == "" for trial in trials) and any(trial.printed for trial in trials):
        yield Finding("prints-not-returns")
    results = wrong_results(evidence)
    nothing = [n for n, (result, _right) in results.items() if result is None]
    if nothing and all(right.value is not None for right in evidence.expected):
        yield Finding("case-without-return", cases=nothing)
    if texts := [n for n, pair in results.items() if _has_text(pair[0]) > _has_text(pair[1])]:
        yield Finding("text-in-result", cases=texts)
    if aliased := [n for n in results if trials[n].aliased_rows]:
        yield Finding(ALIASED, cases=aliased)
    if only_on_oblong(evidence, evidence.wrong):
        yield Finding(SWAPPED)


def wrong_results(evidence: Evidence) -> dict[int, tuple[Any, Any]]:
    """Each with the right one."""
    trials, expected = evidence.run.trials, evidence.expected
    return {
        n: (trials[n].result, expected[n].result) for n in evidence.wrong if not trials[n].failure
    }


def _is_too_short(evidence: Evidence, number: int, failure: Failure) -> bool:
    """Whether the pupil made the list, with a length that has nothing to do with this case."""
    rows, cols = evidence.shapes[number]
    given = [len(each) for each in evidence.arguments[number].values() if hasattr(each, "__len__")]
    usual = {None, *given, rows, cols, rows * cols, rows + PADDING, cols + PADDING}
    return failure.length not in usual and failure.subject not in evidence.exercise.parameters


def _has_text(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_text, value))
    return isinstance(value, str) and not isinstance(value, Other)
