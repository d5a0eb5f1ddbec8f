"""Brings a failure on the classic board down to the smallest example that shows it."""

from lifelab.exercises.cases import make_cases
from lifelab.exercises.judging import judge
from lifelab.exercises.judging.judge import Ask, Tried, try_versions, with_results
from lifelab.exercises.model import Case

CELLS_PER_SHAPE = 700  # small boards show a fault less often, so more of them are tried
MAX_THINNINGS = 80


async def smallest(tried: Tried, ask: Ask) -> Tried:
    if tried.test.size[0] <= judge.LARGE or tried.trial.was_stopped:
        return tried
    shape, expression = list(judge.CLASSIC), tried.test.exercise.cases
    for axis in (0, 1):
        too_small = 2
        while shape[axis] - too_small > 1:
            middle = (too_small + shape[axis]) // 2
            rows, cols = (shape[0], middle) if axis else (middle, shape[1])
            seeds = range(min(6, 1 + CELLS_PER_SHAPE // (rows * cols)))
            cases = [case for seed in seeds for case in make_cases(expression, seed, (rows, cols))]
            if found := await _first_like(tried, cases, ask):
                tried, shape = found, [rows, cols]
            else:
                too_small = middle
    return await _thinned(tried, ask)


async def _thinned(tried: Tried, ask: Ask) -> Tried:
    """With as few live cells as it takes, where the grid is the only list."""
    grid, *others = tried.test.case
    if not isinstance(grid, list) or any(hasattr(each, "__len__") for each in others):
        return tried
    live = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value]
    chunk, start = len(live) // 2, 0
    for _attempt in range(MAX_THINNINGS):
        if start >= len(live):
            chunk, start = chunk // 2, 0
        if not chunk:
            break
        kept = [*live[:start], *live[start + chunk :]]
        board = [[0] * len(row) for row in grid]
        for row, col in kept:
            board[row][col] = grid[row][col]
        if found := await _first_like(tried, [(board, *others)], ask):
            tried, live = found, kept
        else:
            start += chunk
    return tried


async def _first_like(tried: Tried, cases: list[Case], ask: Ask) -> Tried | None:
    """The first of these cases that has the same flaw."""
    [run] = await try_versions(with_results(tried.test.exercise, cases), judge.CLASSIC_STEPS, ask)
    fails = bool(tried.trial.failure)
    return next((t for t in run if t.flaw == tried.flaw and bool(t.trial.failure) == fails), None)
