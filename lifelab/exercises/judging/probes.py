"""Asks a function about boards made for the purpose: whom it counts, which rule it plays, where."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lifelab.engine import Cell, count_neighbours
from lifelab.exercises.judging.borders import Numbers, at_border, counting_habit, stepping_habit
from lifelab.exercises.judging.evidence import Evidence, Finding
from lifelab.exercises.judging.references import References
from lifelab.exercises.judging.running import Trial
from lifelab.exercises.literals import as_table
from lifelab.exercises.model import Case
from lifelab.language import N_, _

RuleTable = Mapping[tuple[int, int], int]  # from (alive, neighbours) to alive

SIDE = 12
DENSITIES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.85, 0.9)
INNER = (slice(None), slice(2, -2), slice(2, -2))  # no neighbour of these lies on the border
MOORE = np.array([1, 1, 1, 1, 0, 1, 1, 1, 1])
MIDDLE = 4

PLACES = (
    N_("above left"),
    N_("above"),
    N_("above right"),
    N_("to the left"),
    N_("the cell itself"),
    N_("to the right"),
    N_("below left"),
    N_("below"),
    N_("below right"),
)
_DEPARTURES = {  # by the cell's state, and what the answer makes of it
    (0, 1): N_("Your dead cells are born, but should not be, if the neighbours number: {counts}."),
    (0, 0): N_(
        "Your dead cells stay dead, but should be born, if the neighbours number: {counts}."
    ),
    (1, 1): N_("Your live cells survive, but should die, if the neighbours number: {counts}."),
    (1, 0): N_("Your live cells die, but should survive, if the neighbours number: {counts}."),
}


def probe(evidence: Evidence) -> Finding | None:
    """What the exercise's probe shows."""
    exercise = evidence.exercise
    if not exercise.probe or exercise.samples or exercise.accept:
        return None
    return {"rule": _probe_rule, "counts": _probe_counts, "step": _probe_step}[exercise.probe](
        evidence
    )


def _probe_rule(evidence: Evidence) -> Finding | None:
    """The cases themselves are the whole table."""
    if any(trial.failure or trial.result not in (0, 1) for trial in evidence.run.trials):
        return None
    keys = [(int(case[0]) if case[1:] else 1, case[-1]) for case in evidence.cases]
    ours, right = (
        {key: int(trial.result) for key, trial in zip(keys, trials, strict=False)}
        for trials in (evidence.run.trials, evidence.expected)
    )
    return _other_rule(ours, right)


def _probe_counts(evidence: Evidence) -> Finding | None:
    """An empty grid, one live cell at each of the nine places, a full grid, and then the border."""
    full = np.ones((5, 5), int)
    lone = [np.pad(place.reshape(3, 3), 1) for place in np.eye(9, dtype=int)]
    dense = np.random.default_rng(0).integers(0, 2, (3, 5, 5))
    places = [(row, col) for row, col in product(range(5), repeat=2)]
    asked = [(board, (2, 2)) for board in (0 * full, *lone, full, full - sum(lone), *dense)]
    inner = len(asked)
    asked += product((full, dense[0]), places)
    ours, right = (
        [_count(trial, place) for trial, (_board, place) in zip(trials, asked, strict=False)]
        for trials in _both(evidence, [_case(evidence, *each) for each in asked])
    )
    if len(ours) < len(asked) or None in ours[:inner]:
        return None
    (empty, *weights, crowded), wanted = ours[:11], right[1:10]
    if empty != 0:
        detail = _("On a grid with no live cell at all, it counts {count}.").format(count=empty)
        return Finding("counts-the-dead", detail)
    if weights != wanted:
        return _other_neighbours(np.array(weights), np.array(wanted)) if any(weights) else None
    if ours[11] != right[11]:
        return Finding("counts-too-far")
    if crowded != right[10]:
        detail = _("Where all cells are alive, it counts {count} instead of {right}.")
        return Finding("counts-one-at-a-time", detail.format(count=crowded, right=right[10]))
    wrong = [place for (_board, place), a, b in zip(asked, ours, right, strict=True) if a != b]
    counts = np.reshape([-1 if count is None else count for count in ours[inner:]], (2, 5, 5))
    habit = counting_habit(np.array([full, dense[0]]), counts, np.array(wanted))
    return _at_border(wrong, 5, habit)


def _probe_step(evidence: Evidence) -> Finding | None:
    """Which way of counting makes each inner cell's fate follow from its state and its count?"""
    rng = np.random.default_rng(0)
    boards = np.array([rng.random((SIDE, SIDE)) < density for density in DENSITIES], dtype=int)
    runs = _both(evidence, [_case(evidence, board) for board in boards])
    ours, right = ([_next_board(trial) for trial in trials] for trials in runs)
    if len(ours) < len(boards) or any(board is None for board in ours):
        return None
    after, wanted = np.array(ours), np.array(right)
    if (after == wanted)[INNER].all():
        wrong = [(row, col) for _n, row, col in np.argwhere(after != wanted)]
        return _at_border(wrong, SIDE, stepping_habit(boards, after))
    before, fates = _neighbourhoods(boards), after[INNER].ravel()
    rule = _table(before, MOORE, wanted[INNER].ravel()) or {}
    lookup = np.array([[rule.get((alive, n), 0) for n in range(12)] for alive in (0, 1)])
    for weights in _ways_to_count():
        if (lookup[before[:, MIDDLE], before @ weights] == fates).all() and fates.any():
            return _other_neighbours(weights, MOORE)
    if table := _table(before, MOORE, fates):
        ignores_neighbours = len({(alive, fate) for (alive, _n), fate in table.items()}) == 2
        return Finding("neighbours-ignored") if ignores_neighbours else _other_rule(table, rule)
    for done_first in (np.arange(9) < MIDDLE, np.arange(9).reshape(3, 3).T.ravel() < MIDDLE):
        if _table(np.where(done_first, _neighbourhoods(after), before), MOORE, fates):
            return Finding("in-place")
    return None


def _both(evidence: Evidence, cases: Sequence[Case]) -> tuple[Sequence[Trial], Sequence[Trial]]:
    """What the answer does with these cases, and what the solution does."""
    [ours] = evidence.tried([None], cases)
    return ours, References(evidence.exercise, cases).expected().trials


def _case(evidence: Evidence, board: Numbers, place: Cell = (0, 0)) -> Case:
    """The exercise's first case, with this board and this cell in it."""
    first, *others = evidence.cases[0]
    grid: Any = board if isinstance(first, np.ndarray) else board.tolist()
    if isinstance(first, set):
        grid = set(map(tuple, np.argwhere(board).tolist()))
    counts = count_neighbours(board, edges="dead").tolist()
    known = {"row": place[0], "col": place[1], "counts": counts}
    return grid, *map(known.get, evidence.exercise.parameters[1:], others)


def _count(trial: Trial, place: Cell) -> Any:
    table = as_table(trial.result)
    count = table[place[0]][place[1]] if table and np.shape(table) == (5, 5) else trial.result
    return int(count) if isinstance(count, int | float) and count in range(-99, 100) else None


def _next_board(trial: Trial) -> Numbers | None:
    result = trial.result
    if isinstance(result, set):
        result = [[(row, col) in result for col in range(SIDE)] for row in range(SIDE)]
    fits = as_table(result) and np.shape(result) == (SIDE, SIDE) and np.isin(result, (0, 1)).all()
    return np.array(result, dtype=int) if fits else None


def _neighbourhoods(boards: Numbers) -> Numbers:
    """A row of nine cells for each inner cell."""
    return sliding_window_view(boards, (3, 3), axis=(1, 2))[:, 1:-1, 1:-1].reshape(-1, 9)


def _table(neighbourhoods: Numbers, weights: Numbers, fates: Numbers) -> RuleTable | None:
    """The rule that gives these fates, unless like cells meet different ones."""
    seen = np.unique([neighbourhoods[:, MIDDLE], neighbourhoods @ weights, fates], axis=1)
    table = {(alive, count): fate for alive, count, fate in seen.T.tolist()}
    return table if len(table) == seen.shape[1] else None


def _ways_to_count() -> Iterator[Numbers]:
    """Any choice of the nine places, and then all eight with one twice and at most one missing."""
    yield from map(np.array, sorted(product((0, 1), repeat=9), key=lambda way: way[MIDDLE]))
    single = np.eye(9, dtype=int)
    for twice, missing in product(single, [0 * MOORE, *single]):
        yield np.maximum(MOORE + twice - missing, 0)


def _other_neighbours(weights: Numbers, wanted: Numbers) -> Finding:
    differing = np.flatnonzero(weights != wanted).tolist()
    text = _("{place}: {count} instead of {right}")
    parts = (text.format(place=_(PLACES[n]), count=weights[n], right=wanted[n]) for n in differing)
    detail = _("How often a place is counted: {places}.").format(places="; ".join(parts))
    counted = weights.reshape(3, 3).tolist()
    if differing == [MIDDLE] and weights[MIDDLE] == 1:
        return Finding("counts-itself", counted=counted)
    if weights.tolist() == [0, 1, 0, 1, 0, 1, 0, 1, 0]:
        return Finding("four-neighbours", counted=counted)
    return Finding("other-neighbours", detail, counted=counted)


def _other_rule(ours: RuleTable, right: RuleTable) -> Finding:
    sentences = []
    for (alive, fate), text in _DEPARTURES.items():
        counts = [str(n) for n in range(9) if ours.get((alive, n)) == fate != right[alive, n]]
        sentences += [_(text).format(counts=", ".join(counts))] if counts else []
    return Finding("other-rule", " ".join(sentences))


def _at_border(wrong: Sequence[Cell], side: int, habit: str) -> Finding | None:
    return at_border([(row, side - 1 - row, col, side - 1 - col) for row, col in wrong], habit)
