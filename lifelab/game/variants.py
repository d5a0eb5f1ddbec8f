"""The classic board's settings, and the five variants of it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lifelab.engine import LIFE, random_grid
from lifelab.game.game import Game
from lifelab.game.palette import GREEN, RED, Palette
from lifelab.language import N_

ROWS, COLS, DENSITY, SPEED, DIVISOR = 60, 100, 0.5, 15, 1.1
SPARSE, SLOW = 0.15, 4
GLIDER = [(10, 11), (11, 12), (12, 10), (12, 11), (12, 12)]


class Variant(NamedTuple):
    name: str  # to be translated
    code: str  # the line that it stands for in lesson 07
    is_on: Callable[[], bool]
    switch: Callable[[bool], None]


class Variants:
    """A variant is on while its setting has its value, however the setting got there."""

    def __init__(self, game: Game, palette: Palette) -> None:
        self.game, self.palette, self.stepper = game, palette, game.steppers[0]
        self.divisor = DIVISOR  # remembered during instant death
        self._glider_origin: int | None = None

    def all(self) -> list[Variant]:
        game, palette = self.game, self.palette
        return [
            Variant(N_("Instant death"), "health = 0", self._is_instant, self._switch_instant),
            Variant(
                N_("Glider on an empty board"),
                f"cells = {GLIDER}",
                self._is_glider,
                self._switch_glider,
            ),
            Variant(
                N_("Sparse seeding"),
                f"density = {SPARSE}",
                lambda: game.density == SPARSE,
                lambda on: self._switch_sparse(SPARSE if on else DENSITY),
            ),
            Variant(
                N_("Green life"),
                "(0, int(255 * h), int(140 * h))",
                lambda: palette.tint == GREEN,
                lambda on: setattr(palette, "tint", GREEN if on else RED),
            ),
            Variant(
                N_("Slow motion"),
                f"speed = {SLOW}",
                lambda: game.speed == SLOW,
                lambda on: setattr(game, "speed", SLOW if on else SPEED),
            ),
        ]

    def set_density(self, density: float) -> None:
        self.game.density = round(density, 2)
        self.game.reseed()

    def set_divisor(self, divisor: float) -> None:
        self.divisor = self.stepper.divisor = round(divisor, 2)

    def reset(self) -> None:
        game = self.game
        game.speed, game.stride, game.density, game.running = SPEED, 1, DENSITY, True
        self.stepper.rule, self.stepper.edges, self.palette.tint = LIFE, "torus", RED
        self.set_divisor(DIVISOR)
        game.replace(game.world.like(random_grid(ROWS, COLS, density=DENSITY)))

    def _is_instant(self) -> bool:
        return self.stepper.divisor is None

    def _switch_instant(self, on: bool) -> None:
        self.stepper.divisor = None if on else self.divisor
        if on:
            self.game.wipe_trails()

    def _is_glider(self) -> bool:
        return self.game.now.origin == self._glider_origin

    def _switch_glider(self, on: bool) -> None:
        if on:
            empty = self.game.world.like(np.zeros((ROWS, COLS), np.uint8))
            self.game.replace(empty.with_cells(np.array(GLIDER), True))
            self._glider_origin = self.game.now.origin
        else:
            self.game.reseed()

    def _switch_sparse(self, density: float) -> None:
        if self._is_glider():  # the empty board wins, as in the lesson's code
            self.game.density = density
        else:
            self.set_density(density)
