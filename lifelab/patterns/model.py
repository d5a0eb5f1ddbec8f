"""A pattern: cells with their rule, name and comments."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import DTypeLike

from lifelab.engine import Grid, GridLike, as_grid, to_text
from lifelab.engine.arguments import whole_number
from lifelab.patterns.classification import Classification, classify
from lifelab.patterns.geometry import cropped, placed
from lifelab.patterns.rle import encode_cells
from lifelab.patterns.rule_header import parse_rule_header
from lifelab.text import one_line, printable

MAX_LABEL = 200


class Pattern:
    """`cells` is the smallest box around the live cells, 0 × 0 if there are none.

    If the rule ends in `:T100,60` or `:P100,60`, `cells` is that whole board instead, and `bounds`
    is ("torus", 60, 100) or ("dead", 60, 100).
    """

    def __init__(
        self,
        cells: GridLike,
        rule: str = "B3/S23",
        name: str = "",
        author: str = "",
        *,
        comments: Iterable[str] = (),
    ) -> None:
        header = parse_rule_header(rule)
        grid = _as_cells(cells)
        self.cells: Grid = placed(grid, header.bounds) if header.bounds else cropped(grid)[0].copy()
        self.rule = str(header.rule)
        self.bounds = header.bounds
        self.from_file = False
        self.name = one_line(str(name), MAX_LABEL)
        self.author = one_line(str(author), MAX_LABEL)
        self.comments = tuple(comments.splitlines() if isinstance(comments, str) else comments)

    def to_rle(self) -> str:
        """The pattern as the text of an RLE file."""
        labels = [
            ("#N", one_line(str(self.name), MAX_LABEL)),
            ("#O", one_line(str(self.author), MAX_LABEL)),
        ]
        rows, cols = self.cells.shape
        lines = [f"{tag} {text}" for tag, text in labels if text]
        lines += [f"#C {printable(str(comment))}".rstrip() for comment in self.comments]
        lines.append(f"x = {cols}, y = {rows}, rule = {self.rule}{self.bounds or ''}")
        return "\n".join([*lines, encode_cells(self.cells), ""])

    def classify(self, generations: int = 1000) -> Classification:
        """What the pattern does on the unbounded plane, watched for at most `generations`."""
        return classify(self.cells, self.rule, whole_number("generations", generations, 1))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Grid:
        return np.array(self.cells, dtype=dtype, copy=copy)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        same_header = (self.rule, self.bounds) == (other.rule, other.bounds)
        return same_header and np.array_equal(self.cells, other.cells)

    def __repr__(self) -> str:
        rows, cols = self.cells.shape
        title = f"<Pattern {self.name!r}, {rows} × {cols}, {self.rule}{self.bounds or ''}>"
        return f"{title}\n{to_text(self.cells)}" if 0 < rows <= 40 and cols <= 80 else title


def _as_cells(cells: GridLike) -> Grid:
    """Like `as_grid`, but the empty pattern's 0 × 0 array is allowed."""
    if isinstance(cells, np.ndarray | Pattern) and np.size(cells) == 0:
        return np.zeros((0, 0), np.uint8)
    return as_grid(cells)
