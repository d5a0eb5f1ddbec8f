"""Describes an answer that is wrong only at the edges: on which sides, and what it does there."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from lifelab.exercises.judging.evidence import Finding
from lifelab.language import N_, _

Numbers = NDArray[np.int64]

_SIDES = (N_("top edge"), N_("bottom edge"), N_("left edge"), N_("right edge"))
_FRAME = ((0, 0), (1, 1), (1, 1))


def at_border(
    distances: Sequence[Sequence[int]], habit: str = "", depths: Iterable[int] = (0, 1)
) -> Finding | None:
    """The fewest sides that hold all wrong cells, given how far each lies from the four sides."""
    for depth, count in product(depths, (1, 2, 3, 4)) if distances else ():
        for sides in combinations(range(4), count):
            if all(any(cell[n] <= depth for n in sides) for cell in distances):
                names = ", ".join(_(_SIDES[n]) for n in sides)
                detail = _("Affected: {sides}.").format(sides=names)
                return Finding("only-at-border", f"{detail} {habit}".strip())
    return None


def counting_habit(boards: Numbers, counts: Numbers, weights: Numbers) -> str:
    """In words, the treatment of the edges that gives these counts."""
    if not _border(counts).any():
        return _("The border cells are never worked out: you always get 0 for them.")
    habits = _neighbourhoods(boards)
    return next((text for text, around in habits if (around @ weights == counts).all()), "")


def stepping_habit(boards: Numbers, after: Numbers) -> str:
    """In words, the treatment of the edges with which Life gives these next boards."""
    if _border(after == boards).all():
        return _("The border cells are never worked out: they stay as they were.")
    for text, around in _neighbourhoods(boards):
        counts = around.sum(axis=-1) - boards
        if (after == ((counts == 3) | (counts == 2) & (boards == 1))).all():
            return text
    return ""


def _neighbourhoods(boards: Numbers) -> Iterator[tuple[str, Numbers]]:
    """Each wrong idea of what lies beyond the edge, with the nine cells around every cell."""
    side = boards.shape[-1]
    in_a_line = np.pad(boards.reshape(len(boards), -1), ((0, 0), (side + 1, side + 1)))
    for text, framed in (
        (
            _("Beyond the edge you count the border cells a second time."),
            np.pad(boards, _FRAME, "edge"),
        ),
        (
            _("Beyond the edge you count everything as alive."),
            np.pad(boards, _FRAME, constant_values=1),
        ),
        (
            _("The end of each row borders on the start of the next, as in one long list."),
            sliding_window_view(in_a_line, side + 2, axis=1)[:, ::side],
        ),
    ):
        yield text, sliding_window_view(framed, (3, 3), axis=(1, 2)).reshape(*boards.shape, 9)


def _border(boards: Numbers) -> Numbers:
    return np.concatenate([boards.take((0, -1), axis).ravel() for axis in (1, 2)])
