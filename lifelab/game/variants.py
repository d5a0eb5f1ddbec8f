"""The classic board's settings, and the five variants of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lifelab.engine import random_grid
from lifelab.game.state.game import Game
from lifelab.game.state.moment import DENSITY, Setup
from lifelab.game.state.stepper import DIVISOR, Stepper
from lifelab.game.state.worlds import Field
from lifelab.game.view.palette import GREEN, RED, Palette
from lifelab.language import N_

ROWS, COLS, SPEED = 60, 100, 15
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
        self.game, self.palette = game, palette
        self._last_divisor = DIVISOR  # remembered during instant death
        self._glider_origins: set[int] = set()

    @property
    def divisor(self) -> float:
        return self.game.steppers[0].divisor or self._last_divisor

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
                lambda: game.setup.density == SPARSE,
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
        self.game.reseed(round(density, 2))

    def set_divisor(self, divisor: float) -> None:
        self.game.change(self._with_divisor(round(divisor, 2)))

    def reset(self) -> None:
        game = self.game
        game.speed, game.stride, game.running, self.palette.tint = SPEED, 1, True, RED
        classic = Setup((Stepper(steady=game.steppers[0].steady),))
        game.replace(game.home.field(random_grid(ROWS, COLS)), classic)

    def _with_divisor(self, divisor: float | None) -> Setup:
        return self.game.setup._replace(steppers=(replace(self.game.steppers[0], divisor=divisor),))

    def _is_instant(self) -> bool:
        return self.game.steppers[0].divisor is None

    def _switch_instant(self, on: bool) -> None:
        game, self._last_divisor = self.game, self.divisor
        has_trails = on and isinstance(game.world, Field)
        wiped = game.home.field(game.world.alive_in(game.world.extent)) if has_trails else None
        game.change(self._with_divisor(None if on else self.divisor), wiped)

    def _is_glider(self) -> bool:
        return self.game.now.origin in self._glider_origins

    def _switch_glider(self, on: bool) -> None:
        if on:
            grid = np.zeros((ROWS, COLS), np.uint8)
            grid[*np.transpose(GLIDER)] = 1
            self.game.fill(grid, self.game.setup)
            self._glider_origins.add(self.game.now.origin)
        else:
            self.game.reseed()

    def _switch_sparse(self, density: float) -> None:
        if self._is_glider():  # the empty board wins, as in the lesson's code
            self.game.change(self.game.setup._replace(density=density))
        else:
            self.set_density(density)
