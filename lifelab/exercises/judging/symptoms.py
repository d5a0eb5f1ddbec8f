"""What the wrong results have in common."""

import ast
import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lifelab.exercises.judging.evidence import Evidence, Finding, alike
from lifelab.exercises.literals import Other, as_table, displayed, same
from lifelab.language import N_, _
from lifelab.pupil_code.explanations import hides_built_in

SWAPPED = "rows-cols-swapped"
OUT_OF_RANGE = "out-of-range"
ALIASED = "aliased-rows"

MIN_CASES = 3  # fewer may have something in common by chance
MIN_SQUARE_CASES = 10
MIN_OBLONG_SHARE = 0.2
PADDING = 2  # a frame of dead cells makes a grid this much larger

_SPECIAL: dict[str, Callable[[Any], bool]] = {
    N_("{name} is 0"): lambda value: type(value) in (int, float) and value == 0,
    N_("{name} is negative"): lambda value: isinstance(value, int | float) and value < 0,
    N_("{name} is empty"): lambda value: value in ([], "", set(), {}),
    N_("{name} has just one item"): lambda value: isinstance(value, list | set) and len(value) == 1,
}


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
    elif all(failure.length == 0 for failure in past.values()):
        yield Finding("list-still-empty", cases=list(past))
    elif short := [n for n, each in past.items() if each.length not in _lengths(evidence, n)]:
        yield Finding("list-too-short", cases=short)
    elif any(each.length is not None or "axis" in each.detail for each in past.values()):
        yield Finding(OUT_OF_RANGE, cases=list(past))


def forms(evidence: Evidence) -> Iterator[Finding]:
    """Results that are not even of the right form."""
    trials = evidence.run.trials
    if all(trial.value is None and not trial.failure for trial in trials):
        yield Finding("prints-not-returns" if any(t.printed for t in trials) else "no-return")
    results = _wrong_results(evidence)
    nothing = [n for n, (result, _right) in results.items() if result is None]
    if nothing and all(right.value is not None for right in evidence.expected):
        yield Finding("case-without-return", cases=nothing)
    if texts := [n for n, pair in results.items() if _has_text(pair[0]) > _has_text(pair[1])]:
        yield Finding("text-in-result", cases=texts)
    if aliased := [n for n in results if trials[n].aliased_rows]:
        yield Finding(ALIASED, cases=aliased)
    if only_on_oblong(evidence, evidence.wrong):
        yield Finding(SWAPPED)


def patterns(evidence: Evidence) -> Iterator[Finding]:
    """What is true of all wrong results, for an answer whose line was not found."""
    yield from _unused_parameters(evidence)
    results, trials = _wrong_results(evidence), evidence.run.trials
    if len(results) < max(MIN_CASES, len(evidence.wrong)):
        return
    pairs, is_always = list(results.values()), len(results) == len(trials)
    firsts = [next(iter(arguments.values()), None) for arguments in evidence.arguments]
    if all(_sort(result) != _sort(right) for result, right in pairs):
        yield Finding("wrong-type")
    elif all(map(same, (trial.result for trial in trials), firsts)):
        yield Finding("returns-input")
    elif all(alike(trial, trials[0]) for trial in trials):
        yield Finding("always-the-same")
    elif is_always and all(right in (0, 1) and result == (not right) for result, right in pairs):
        yield Finding("condition-reversed")
    elif all(as_table(right) and as_table([result]) for result, right in pairs):
        yield Finding("flat-list")
    elif all(_lengths_of(result) != _lengths_of(right) for result, right in pairs):
        yield Finding("wrong-length")
    elif is_always and as_table(list(map(list, pairs))) and _has_one_offset(pairs):
        yield Finding("always-off")
    if all(min(evidence.shapes[n]) == 1 for n in results):
        yield Finding("only-one-row")
    may_be_negative = any(_is_negative(right.result) for right in evidence.expected)
    if not may_be_negative and all(_is_negative(result) for result, _right in pairs):
        yield Finding("below-zero")
    yield from _wrong_parts(evidence, pairs)
    for name in evidence.exercise.parameters:
        for text, applies in _SPECIAL.items():
            if all(applies(evidence.arguments[n].get(name)) for n in results):
                detail = _("It goes wrong only if {case}.").format(case=_(text).format(name=name))
                yield Finding("special-case", detail)


def _wrong_parts(evidence: Evidence, pairs: Sequence[tuple[Any, Any]]) -> Iterator[Finding]:
    """Of a tuple, such as a colour or an address."""
    table = as_table([each for pair in pairs for each in pair])
    if table and all(isinstance(displayed(right.value), tuple) for right in evidence.expected):
        places = range(len(table[0]))
        wrong = [str(n + 1) for n in places if not all(same(a[n], b[n]) for a, b in pairs)]
        if len(wrong) < len(places):
            detail = _("The wrong ones, counted from 1: {places}.").format(places=", ".join(wrong))
            yield Finding("some-parts-wrong", detail)


def _is_negative(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_negative, value))
    return isinstance(value, int | float) and value < 0


def _unused_parameters(evidence: Evidence) -> Iterator[Finding]:
    """The solution uses all of its own, so its results depend on them."""
    for function in evidence.functions[:1]:
        used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        solution = ast.walk(ast.parse(evidence.exercise.solution))
        needed = {node.id for node in solution if isinstance(node, ast.Name)}
        for ours, theirs in zip(function.args.args, evidence.exercise.parameters, strict=False):
            if ours.arg not in used and theirs in needed:
                detail = _("Look closely at this: {part}").format(part=ours.arg)
                yield Finding("parameter-unused", detail, (function.name, function.lineno))


def _wrong_results(evidence: Evidence) -> dict[int, tuple[Any, Any]]:
    """Each with the right one."""
    trials, expected = evidence.run.trials, evidence.expected
    return {
        n: (trials[n].result, expected[n].result) for n in evidence.wrong if not trials[n].failure
    }


def _lengths(evidence: Evidence, number: int) -> set[int | None]:
    """The lengths that a list of cells may well have in this case."""
    rows, cols = evidence.shapes[number]
    given = [len(each) for each in evidence.arguments[number].values() if hasattr(each, "__len__")]
    return {None, *given, rows, cols, rows * cols, rows + PADDING, cols + PADDING}


def _has_one_offset(pairs: Sequence[tuple[float, float]]) -> bool:
    return len({round(result - right, 6) for result, right in pairs}) == 1


def _has_text(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_has_text, value))
    return isinstance(value, str) and not isinstance(value, Other)


def _sort(value: Any) -> type:
    return float if isinstance(value, int) or value is None else type(value)


def _lengths_of(value: Any) -> list[int]:
    """Of a list or a text, and of the lists in it."""
    if not isinstance(value, list | str):
        return []
    return [len(value), *(len(item) for item in value if isinstance(item, list))]
