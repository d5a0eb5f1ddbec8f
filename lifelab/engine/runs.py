"""Stretches of equal cells in a row, which pictures and RLE files are made of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def runs(table: NDArray[Any]) -> tuple[Indices, Indices, Indices, NDArray[Any]]:
    """Row, first column, length and value of each run of equal numbers other than 0."""
    begins = np.ones(table.shape, bool)
    begins[:, 1:] = table[:, 1:] != table[:, :-1]
    starts = np.flatnonzero(begins)
    lengths, values = np.diff(starts, append=table.size), table.ravel()[starts]
    shown = values != 0
    rows, cols = np.divmod(starts[shown], table.shape[1])
    return rows, cols, lengths[shown], values[shown]
