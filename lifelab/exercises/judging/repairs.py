"""Finds the line to blame: edit it, run the answer again, and see whether it got better."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from lifelab.exercises.judging.edits.syntax import Edit
from lifelab.exercises.judging.evidence import Evidence, Finding, alike
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.literals import lengths, same
from lifelab.language import _

MAX_SLIPS = 3
MAX_FULL_RUNS = 6  # of edits that pass the sample
MAX_SECOND_EDITS = 500  # that are tried in all, after one first edit or after several
SCORING_STEPS = 600_000  # spent on ranking the first of two edits
STEPS_TO_START = 300  # a trial costs as much as this many lines before its first one
IMPROVEMENT = 0.6  # at most this share of the error may remain
MAX_PART = 60


@dataclass(frozen=True)
class Repair:
    findings: list[Finding]
    slips: set[str]  # those of the findings' mistakes that are known slips
    left: Evidence | None  # what is still wrong after the edits


def repair(evidence: Evidence, *, slips_only: bool = False) -> Repair:
    """Known slips one after another, and then one edit of any sort, if that ends it."""
    findings: list[Finding] = []
    slips: set[str] = set()
    while True:
        edits = evidence.edits
        number, is_mended = _next_edit(
            evidence, slips_only, may_be_partial=len(findings) < MAX_SLIPS
        )
        if number is None:
            return Repair(findings, slips, evidence)
        slips |= {edits[number].mistake} if number in edits.slips else set()
        findings.append(_finding(edits[number], is_further=bool(findings)))
        if is_mended:
            return Repair(findings, slips, None)
        evidence = evidence.after(number)


def first_edits(evidence: Evidence) -> Iterator[tuple[Finding, Evidence, bool]]:
    """The edits that help most, each with what is left and whether that is much less."""
    edits, count = evidence.edits, evidence.edits.tweaks.stop
    steps = fmean(evidence.run.trials[n].steps for n in evidence.sample) + STEPS_TO_START
    affordable = max(2, int(SCORING_STEPS / (steps * max(1, count))))
    sample = evidence.sample[:: -(-len(evidence.sample) // affordable)]
    before = _error(evidence, sample, [evidence.run.trials[n] for n in sample])
    runs = evidence.tried(range(count), [evidence.cases[n] for n in sample])
    firsts = min(4, 1 + MAX_SECOND_EDITS // max(1, count))
    # After a crash or a result of the wrong size, almost any change looks like progress.
    is_comparable = all(
        not ours.failure and lengths(ours.result) == lengths(right.result)
        for ours, right in zip(evidence.run.trials, evidence.expected, strict=False)
    )
    errors = [_error(evidence, sample, trials) for trials in runs]
    for first in sorted(range(count), key=errors.__getitem__)[:firsts]:
        if errors[first] < before and (later := evidence.after(first)).wrong:
            is_much_better = is_comparable and set(later.wrong) < set(evidence.wrong)
            yield (
                _finding(edits[first]),
                later,
                is_much_better and errors[first] <= IMPROVEMENT * before,
            )


def last_edit(evidence: Evidence) -> Finding | None:
    edits = evidence.edits
    return _mending_finding(evidence, [n for n in range(edits.tweaks.stop) if edits[n].is_pupils])


def borrowed_edit(evidence: Evidence) -> Finding | None:
    """There are many of these, and they say less than the others, so they are tried last."""
    if all(trial.failure for trial in evidence.run.trials):  # the error says more
        return None
    return _mending_finding(evidence, evidence.edits.borrowings)


def _mending_finding(evidence: Evidence, numbers: Sequence[int]) -> Finding | None:
    number = _mending(evidence, numbers)
    return None if number is None else _finding(evidence.edits[number])


def _next_edit(
    evidence: Evidence, slips_only: bool, may_be_partial: bool
) -> tuple[int | None, bool]:
    """The number of the best proven edit, and whether it mends the answer."""
    edits, slips = evidence.edits, evidence.edits.slips
    partial = {
        proof: [n for n in slips if may_be_partial and edits[n].proof == proof]
        for proof in ("matters", "improves")
    }
    for find, numbers in (
        (_mending, slips),
        (_improving, partial["matters"]),
        (_mending, () if slips_only else edits.tweaks),
        (_improving, partial["improves"]),
    ):
        if (number := find(evidence, numbers)) is not None:
            return number, find is _mending
    return None, False


def _mending(evidence: Evidence, numbers: Sequence[int]) -> int | None:
    """The first edit after which every case is right. Most fail at once, on the smallest case."""
    sample = evidence.sample
    for stage in (sample[:1], sample[2::4], sample):
        numbers = _passing(evidence, numbers, stage)
    for _round in range(MAX_FULL_RUNS):
        if not numbers:
            break
        later = evidence.after(numbers[0])
        if not later.wrong:
            return numbers[0]
        numbers = _passing(evidence, numbers[1:], later.wrong[:1])
    return None


def _passing(evidence: Evidence, numbers: Sequence[int], cases: Sequence[int]) -> list[int]:
    """In their order, but those last that change an argument."""
    runs = evidence.tried(numbers, [evidence.cases[case] for case in cases])
    changes_input = {
        number: any(trial.changed_input for trial in trials)
        for number, trials in zip(numbers, runs, strict=True)
        if len(trials) == len(cases) and all(map(evidence.is_right, cases, trials))
    }
    return sorted(changes_input, key=changes_input.__getitem__)


def _improving(evidence: Evidence, numbers: Sequence[int]) -> int | None:
    """The first slip whose edit proves it, although the answer stays wrong."""
    sample, edits = evidence.sample, evidence.edits
    before = [evidence.run.trials[n] for n in sample]
    runs = evidence.tried(numbers, [evidence.cases[n] for n in sample])
    for number, after in zip(numbers, runs, strict=True):
        matters = edits[number].proof == "matters" and not all(map(alike, before, after))
        hid_errors = isinstance(edits[number].node, ast.Return)  # those of the later rounds
        if matters and (hid_errors or _results(after) >= _results(before)):
            return number
        error_before, error_after = (_error(evidence, sample, run) for run in (before, after))
        # An edit can look good on the sample and still spoil more cases than it mends.
        if error_after <= IMPROVEMENT * error_before and (
            len(evidence.after(number).wrong) <= len(evidence.wrong)
        ):
            return number
    return None


def _results(trials: Sequence[Trial]) -> int:
    return sum(not trial.failure for trial in trials)


def _error(evidence: Evidence, cases: Sequence[int], trials: Sequence[Trial]) -> float:
    """0 for a right case, up to 1 for a wrong result, and 1.5 for no result."""
    total = 1.5 * (len(cases) - len(trials))
    for case, trial in zip(cases, trials, strict=False):
        if trial.failure:
            total += 1.5
        elif not evidence.is_right(case, trial):
            total += 0.3 + 0.7 * _distance(trial.result, evidence.expected[case].result)
    return total


def _distance(result: Any, right: Any) -> float:
    """From 0 to 1."""
    if same(result, right):
        return 0
    if isinstance(result, set) and isinstance(right, set):
        return len(result ^ right) / len(result | right)
    if isinstance(result, str) and isinstance(right, str):
        result, right = [ord(sign) for sign in result], [ord(sign) for sign in right]
    if isinstance(result, list) and isinstance(right, list) and result and right:
        shared = sum(1 - _distance(*pair) for pair in zip(result, right, strict=False))
        return 1 - shared / max(len(result), len(right))
    if all(isinstance(each, int | float) and abs(each) < 1e15 for each in (result, right)):
        return float(0.5 + 0.4 * abs(result - right) / (abs(result) + abs(right)))
    return 1


def _finding(edit: Edit, is_further: bool = False) -> Finding:
    node = next(each for each in edit.changes if hasattr(each, "lineno"))
    part = ast.unparse(node) if isinstance(node, ast.expr) else ""
    detail = _("Look closely at this: {part}").format(part=part) if 0 < len(part) < MAX_PART else ""
    function = edit.scope.function
    has_line = node is not function or edit.scope.is_helper  # the edit may be all over the place
    place = (function.name, node.lineno) if has_line else None
    return Finding(edit.mistake, detail, place, is_further=is_further)
