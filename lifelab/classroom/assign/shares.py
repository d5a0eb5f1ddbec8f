"""How a key shares out a task's points."""

import ast
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate, pairwise

from lifelab.language import N_, _

Shares = tuple[tuple[float, str], ...]  # points, and what they are for

_CRITERIA = (
    ((ast.For, ast.While), N_("The loops reach all that they should, and no more")),
    ((ast.If, ast.Break, ast.Continue), N_("The conditions tell the cases apart")),
    ((ast.Assign, ast.AugAssign, ast.Expr), N_("Starting values and calculations are right")),
    ((ast.Return,), N_("The right result is returned")),
)


def shared_out(points: float, weights: Mapping[str, float]) -> Shares:
    """In half points where there are enough, and always adding up to `points`."""
    unit = 0.5 if points >= len(weights) / 2 else 0.05
    total = sum(weights.values())
    sums = [
        min(round(points * s / total / unit) * unit, points) for s in accumulate(weights.values())
    ]
    parts = (round(upper - lower, 2) for lower, upper in pairwise([0, *sums[:-1], points]))
    return tuple((part, text) for part, text in zip(parts, weights, strict=True) if part)


def program_shares(points: float, solution: str, given: str) -> Shares:
    """By sort of statement, and by how much of each is left to write. It names their lines."""
    source, known = solution.split("\n"), given.split("\n")
    lines: dict[str, set[int]] = defaultdict(set)
    for types, criterion in _CRITERIA:
        for node in ast.walk(ast.parse(solution)):
            if isinstance(node, types) and source[node.lineno - 1] not in known:
                lines[criterion].add(node.lineno)
    weights: dict[str, float] = {
        _("{criterion} (line {lines})").format(
            criterion=_(criterion), lines=", ".join(map(str, sorted(numbers)))
        ): sum(len(source[number - 1].split()) for number in numbers)
        for criterion, numbers in lines.items()
    }
    weights[_("It is valid Python, rightly indented")] = sum(weights.values()) / 6 or 1
    return shared_out(points, weights)
