"""What a pattern does on the unbounded plane, found by running it."""

import hashlib
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from lifelab.engine import MAX_CELLS, Grid, parse_rule, step
from lifelab.language import _, ngettext
from lifelab.patterns.geometry import cropped

Behaviour = Literal["still life", "oscillator", "spaceship", "dies out", "settles", "undecided"]

MAX_WORK = 500_000_000  # cells × generations


@dataclass(frozen=True)
class Classification:
    """`kind` is "still life", "oscillator", "spaceship", "dies out", "settles" or "undecided".

    The first three return to their first shape after `period`, moved by `shift` (rows, columns).
    For the others, `generation` is when the last cell is gone, when the pattern has turned into
    `outcome`, or how long it was watched.
    """

    kind: Behaviour
    period: int | None = None
    shift: tuple[int, int] = (0, 0)
    generation: int = 0
    outcome: "Classification | None" = None

    @property
    def speed(self) -> str | None:
        """A spaceship's speed, such as c/4 or 2c/5; c is one cell a generation."""
        if self.kind != "spaceship":
            return None
        cells, generations = Fraction(max(map(abs, self.shift)), self.period).as_integer_ratio()
        return f"{cells if cells > 1 else ''}c{f'/{generations}' if generations > 1 else ''}"

    def __str__(self) -> str:
        if self.kind == "still life":
            return _("still life")
        if self.kind == "oscillator":
            return _("oscillator with period {period}").format(period=self.period)
        if self.kind == "spaceship":
            message = _("spaceship with period {period} and speed {speed}")
            return message.format(period=self.period, speed=self.speed)
        if self.kind == "settles":
            message = _("from generation {generation} on: {outcome}")
            return message.format(generation=self.generation, outcome=self.outcome)
        if self.kind == "dies out":
            if not self.generation:
                return _("empty pattern")
            return _("dies out in generation {generation}").format(generation=self.generation)
        return ngettext(
            "undecided after {count} generation",
            "undecided after {count} generations",
            self.generation,
        ).format(count=self.generation)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """As a cell's last line, it reads as words."""
        printer.text(str(self))


def classify(cells: Grid, rule: str, generations: int) -> Classification:
    """Runs the cells until a shape returns, they die out, or time or room is used up."""
    if 0 in parse_rule(rule).birth:  # the whole plane comes to life
        return Classification("undecided")
    seen: dict[object, tuple[int, int, int]] = {}
    generation = row = col = work = 0
    while True:
        cells, top, left = cropped(cells)
        row, col = row + top, col + left
        if not cells.size:
            return Classification("dies out", generation=generation)
        shape = cells.shape, hashlib.sha256(np.packbits(cells).tobytes()).digest()
        if shape in seen:
            first, first_row, first_col = seen[shape]
            cycle = _cycle(generation - first, (row - first_row, col - first_col))
            return Classification("settles", generation=first, outcome=cycle) if first else cycle
        seen[shape] = generation, row, col
        rows, cols = len(cells) + 2, len(cells[0]) + 2
        work += rows * cols
        if generation == generations or work > MAX_WORK or rows * cols > MAX_CELLS:
            return Classification("undecided", generation=generation)
        cells = step(np.pad(cells, 1), rule=rule, edges="dead")
        generation, row, col = generation + 1, row - 1, col - 1


def _cycle(period: int, shift: tuple[int, int]) -> Classification:
    kind: Behaviour = "spaceship" if any(shift) else "oscillator" if period > 1 else "still life"
    return Classification(kind, period, shift)
