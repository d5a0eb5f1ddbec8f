"""How all the wrong results differ from the right ones, for an answer that no tweak mends."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any

from lifelab.exercises.judging.borders import at_border
from lifelab.exercises.judging.counterexamples import differing_cells, short
from lifelab.exercises.judging.edits.syntax import Clues, Scope, reads
from lifelab.exercises.judging.evidence import Evidence, Finding, alike
from lifelab.exercises.judging.probes import PLACES
from lifelab.exercises.judging.symptoms import wrong_results
from lifelab.exercises.literals import as_table, displayed, lengths, same
from lifelab.language import N_, _

Pairs = Sequence[tuple[Any, Any]]  # each wrong result with the right one

MIN_CASES = 3  # fewer may have something in common by chance
MAX_LISTED = 6

_SPECIAL: dict[str, Callable[[Any], bool]] = {
    N_("{name} is 0"): lambda value: type(value) in (int, float) and value == 0,
    N_("{name} is negative"): lambda value: isinstance(value, int | float) and value < 0,
    N_("{name} is empty"): lambda value: value in ([], "", set(), {}),
    N_("{name} has just one item"): lambda value: isinstance(value, list | set) and len(value) == 1,
    N_("{name} is a single number"): lambda value: isinstance(value, int | float),
    N_("{name} is left out"): lambda value: value is None,
    N_("{name} holds a number of several digits"): lambda value: (
        isinstance(value, str) and any(value[n : n + 2].isdigit() for n in range(len(value) - 1))
    ),
}


def differences(evidence: Evidence) -> Iterator[Finding]:
    """The most telling first."""
    results = wrong_results(evidence)
    pairs = list(results.values())
    has_no_crash = len(results) == len(evidence.wrong)
    if has_no_crash and len(pairs) >= MIN_CASES:
        yield from _no_answer(evidence, pairs)
        yield from _places_around(evidence, results)
        yield from _result_never_given(evidence, pairs)
    yield from _special_cases(evidence)
    if has_no_crash:
        yield from _strange_items(evidence, pairs)
    if has_no_crash and len(pairs) >= MIN_CASES:
        yield from _collections(evidence, results)
        yield from _numbers(evidence, pairs)
        yield from _wrong_cells(pairs)


def unused_code(evidence: Evidence) -> Iterator[Finding]:
    yield from _unreachable_lines(evidence)
    yield from _unused_parameters(evidence)


def is_wrecked(evidence: Evidence) -> bool:
    """Whether the results have nothing to do with the task."""
    pairs = list(wrong_results(evidence).values())
    tables = [as_table(trial.result) for trial in evidence.run.trials]
    is_blank = all(tables) and len({repr(c) for t in tables for row in t or () for c in row}) == 1
    return bool(pairs) and (is_blank or any(_no_answer(evidence, pairs)))


def _unreachable_lines(evidence: Evidence) -> Iterator[Finding]:
    for function in evidence.functions:
        for block in Scope(function, Clues(), is_helper=False).blocks():
            for first, second in pairwise(block):
                if isinstance(first, ast.Return) and reads(second):
                    yield Finding("after-return", place=(function.name, second.lineno))


def _unused_parameters(evidence: Evidence) -> Iterator[Finding]:
    """The solution uses all of its own, so its results depend on them."""
    for function in evidence.functions[:1]:
        used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
        solution = ast.walk(ast.parse(evidence.exercise.solution))
        needed = {node.id for node in solution if isinstance(node, ast.Name)}
        names = zip(function.args.args, evidence.exercise.parameters, strict=False)
        if unused := [our.arg for our, their in names if our.arg not in used and their in needed]:
            detail = _("Look closely at this: {part}").format(part=", ".join(unused))
            yield Finding("parameter-unused", detail, (function.name, function.lineno))


def _no_answer(evidence: Evidence, pairs: Pairs) -> Iterator[Finding]:
    trials = evidence.run.trials
    firsts = [next(iter(arguments.values()), None) for arguments in evidence.arguments]
    is_truth = all(type(trial.value) is bool or trial.value is None for trial in trials)
    if is_truth and any(right not in (0, 1) for _result, right in pairs):
        yield Finding("truth-for-value")
    elif all(_sort(result) != _sort(right) for result, right in pairs):
        nodes = [node for function in evidence.functions[:1] for node in ast.walk(function)]
        lines = [node.lineno for node in nodes if isinstance(node, ast.Return)]
        place = (evidence.functions[0].name, lines[0]) if len(lines) == 1 else None
        yield Finding("wrong-type", place=place)
    elif all(map(same, (trial.result for trial in trials), firsts)):
        yield Finding("returns-input")
    elif all(alike(trial, trials[0]) for trial in trials):
        yield Finding("always-the-same")
    elif len(pairs) == len(trials) and all(_is_opposite(*pair) for pair in pairs):
        yield Finding("condition-reversed")
    elif all(as_table(right) and as_table([result]) for result, right in pairs):
        yield Finding("flat-list")


def _places_around(evidence: Evidence, results: dict[int, tuple[Any, Any]]) -> Iterator[Finding]:
    """The cells or addresses that are missing, as seen from the cell that the call names."""
    missing: set[tuple[int, int]] = set()
    distances = []
    for number, (result, right) in results.items():
        row, col = map(evidence.arguments[number].get, ("row", "col"))
        rows, cols = evidence.shapes[number]
        if row is None or col is None or not as_table(result) or not as_table(right):
            return
        if rows:
            distances.append((row, rows - 1 - row, col, cols - 1 - col))
            cells = [(r, c) for r, c in differing_cells(result, right) if not result[r][c]]
            missing |= {((r - row + 1) % rows, (c - col + 1) % cols) for r, c in cells}
        else:
            missing |= {(at[0] - row + 1, at[-1] - col + 1) for at in right if at not in result}
    names = dict(zip(product(range(3), repeat=2), PLACES, strict=True))
    if border := at_border(distances, depths=(0,)):
        yield border
    elif missing and missing < set(names):
        places = ", ".join(_(names[place]) for place in sorted(missing))
        yield Finding("places-left-out", _("Affected: {sides}.").format(sides=places))


def _result_never_given(evidence: Evidence, pairs: Pairs) -> Iterator[Finding]:
    wanted = pairs[0][1]
    is_given = any(same(trial.result, wanted) for trial in evidence.run.trials)
    if not is_given and all(same(right, wanted) for _result, right in pairs):
        detail = _("Your function never gives {value}.").format(value=short(wanted))
        yield Finding("case-missing", detail)


def _special_cases(evidence: Evidence) -> Iterator[Finding]:
    """What holds for all wrong cases, and for few of the right ones."""
    wrong = set(evidence.wrong)
    if all(min(evidence.shapes[n]) == 1 for n in wrong):
        yield Finding("only-one-row")
    for name, (text, applies) in product(evidence.exercise.parameters, _SPECIAL.items()):
        cases = {n for n, each in enumerate(evidence.arguments) if applies(each.get(name))}
        if wrong <= cases and len(cases) < min(2 * len(wrong), len(evidence.arguments)):
            detail = _("It goes wrong only if {case}.").format(case=_(text).format(name=name))
            yield Finding("special-case", detail)


def _strange_items(evidence: Evidence, pairs: Pairs) -> Iterator[Finding]:
    """Cells that are neither 0 nor 1; characters that are only ever too many, or too few."""
    if all(type(each) is str for pair in pairs for each in pair):
        counted = [(Counter[Any](result), Counter[Any](right)) for result, right in pairs]
        extra = {sign for result, right in counted for sign in result - right}
        lost = {sign for result, right in counted for sign in right - result}
        signs = {sign for _result, right in pairs for sign in right if not sign.isdigit()}
        if bool(extra) != bool(lost) and not signs <= extra | lost:
            yield Finding("strange-items" if extra else "signs-lost", _listed(extra | lost))
        elif extra and extra.isdisjoint(_items([trial.result for trial in evidence.expected])):
            yield Finding("strange-items", _listed(extra))
    elif {item for trial in evidence.expected for item in _items(trial.result)} == {0, 1}:
        extra = {item for result, _right in pairs for item in _items(result)} - {0, 1}
        if 0 < len(extra) <= MAX_LISTED:
            yield Finding("strange-items", _listed(extra))


def _wrong_cells(pairs: Pairs) -> Iterator[Finding]:
    """Of grids: on which sides they lie, or that live cells only ever get lost."""
    cells = [(result, cell) for result, right in pairs for cell in differing_cells(result, right)]
    if all(differing_cells(*pair) for pair in pairs):
        distances = [(r, len(grid) - 1 - r, c, len(grid[0]) - 1 - c) for grid, (r, c) in cells]
        if border := at_border(distances, depths=(0,)):
            yield border
        elif not any(grid[row][col] for grid, (row, col) in cells):
            yield Finding("cells-lost")


def _collections(evidence: Evidence, results: dict[int, tuple[Any, Any]]) -> Iterator[Finding]:
    pairs = list(results.values())
    given = [next(iter(evidence.arguments[n].values()), None) for n in results]
    if all(isinstance(each, set) for each in (*given, *(side for pair in pairs for side in pair))):
        if all(result == right | old for (result, right), old in zip(pairs, given, strict=True)):
            yield Finding("old-cells-kept")
    elif all(lengths(result) != lengths(right) for result, right in pairs):
        yield Finding("wrong-length")
    table = as_table([each for pair in pairs for each in pair])
    if table and all(isinstance(displayed(right.value), tuple) for right in evidence.expected):
        places = range(len(table[0]))
        wrong = [str(n + 1) for n in places if not all(same(a[n], b[n]) for a, b in pairs)]
        if len(wrong) < len(places):
            detail = _("The wrong ones, counted from 1: {places}.").format(places=", ".join(wrong))
            yield Finding("some-parts-wrong", detail)


def _numbers(evidence: Evidence, pairs: Pairs) -> Iterator[Finding]:
    right = [item for trial in evidence.expected for item in _items(trial.result)]
    if not any(map(_is_negative, right)) and all(
        any(map(_is_negative, _items(result))) for result, _right in pairs
    ):
        yield Finding("below-zero")
    is_always = len(pairs) == len(evidence.run.trials) and as_table(list(map(list, pairs)))
    if is_always and len({round(result - right, 6) for result, right in pairs}) == 1:
        yield Finding("always-off")


def _items(value: Any) -> list[Any]:
    """The numbers or characters in a result."""
    if isinstance(value, list):
        return [item for each in value for item in _items(each)]
    return list(value) if type(value) is str else [value] if isinstance(value, int | float) else []


def _listed(items: Iterable[Any]) -> str:
    return _("Look closely at this: {part}").format(part=", ".join(sorted(map(short, items))))


def _is_opposite(result: Any, right: Any) -> bool:
    return set(_items(right)) <= {0, 1} and _items(result) == [not each for each in _items(right)]


def _is_negative(value: Any) -> bool:
    return isinstance(value, int | float) and value < 0


def _sort(value: Any) -> type:
    return float if isinstance(value, int) or value is None else type(value)
