"""A game over time: stepping, stepping back, drawing and undoing."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from time import monotonic

import numpy as np

from lifelab.engine import Rule, random_grid
from lifelab.errors import LifeError
from lifelab.game.state.history import History
from lifelab.game.state.initial_world import Home
from lifelab.game.state.moment import Moment, Setup
from lifelab.game.state.stepper import Stepper, check_rule_for
from lifelab.game.state.worlds import BoardEdges, Plane, World

FRAME_SECONDS = 0.1  # a frame shows fewer generations than asked for rather than take longer
PLOTTED_FRAMES = 400


class Game:
    """One world for each stepper, all from the same drawing and in the same generation."""

    def __init__(self, world: World, setup: Setup, home: Home) -> None:
        self.home = home
        self.running = False
        self.speed = 15.0  # frames a second
        self.stride = 1  # generations a frame
        self.problem: tuple[int, str] | None = None  # which stepper failed, and how
        self.steps, self.edits = History(), History()
        self.populations: deque[tuple[int, ...]] = deque(maxlen=PLOTTED_FRAMES)  # generation first
        self._serials = count()
        check_rule_for(world, setup.steppers[0].rule)
        self._move_to(self._beginning(world, setup))
        self._drawing = self.now

    @property
    def world(self) -> World:
        return self.now.worlds[0]

    @property
    def setup(self) -> Setup:
        return self.now.setup

    @property
    def steppers(self) -> tuple[Stepper, ...]:
        return self.setup.steppers

    @property
    def can_restart(self) -> bool:
        return self.now.worlds is not self._drawing.worlds

    def edges(self, lane: int = 0) -> BoardEdges:
        return self.steppers[lane].edges if self.world.shape else "endless"

    def advance(self, generations: int = 1) -> None:
        """Go on by one frame. If a stepper fails, the game pauses and keeps its last good state."""
        worlds, done, deadline = list(self.now.worlds), 0, monotonic() + FRAME_SECONDS
        fast = all(stepper.is_fast(self.world) for stepper in self.steppers)
        problem = None
        while done < generations and not problem and (not done or monotonic() < deadline):
            leap, following = min(generations - done, 16) if fast else 1, []
            for lane, stepper in enumerate(self.steppers):
                try:
                    following.append(stepper.apply(worlds[lane], leap))
                except LifeError as error:
                    problem, self.running = (lane, str(error)), False
                    break
            else:
                worlds, done = following, done + leap
        if done:
            self.steps.push(self.now)
            self._move_to(self._changed(worlds, done))
        self.problem = problem

    def toggle(self) -> None:
        self.running = not self.running

    def step(self) -> None:
        self.running = False
        self.advance()

    def back(self) -> None:
        if self.steps:
            self._rewind(self.steps.pop())

    def restart(self) -> None:
        """Go back to the last drawing, however long ago that was."""
        if self.can_restart:
            self._rewind(self._drawing)

    def undo(self) -> None:
        """Restore the whole state from before the last change."""
        if self.edits:
            self._return_to(self.edits.pop())

    def draw(self, cells: np.ndarray, alive: bool, *, new_stroke: bool = True) -> None:
        """Set cells in every world. One undo takes back a whole stroke."""
        worlds = [world.with_cells(cells, alive) for world in self.now.worlds]
        self._edit(self._changed(worlds), undoable=new_stroke)
        self._drawing = self.now

    def change(self, setup: Setup | None = None, world: World | None = None) -> None:
        """Go on from this generation with another setup, or with its cells in another world."""
        moment = self._changed(self.now.worlds)._replace(setup=setup or self.setup)
        if world is None or world is self.world:
            if moment.setup != self.setup:
                self._edit(moment)
            return
        is_reshaped = world.shape != self.world.shape
        self._edit(moment._replace(worlds=(world,)))
        if is_reshaped:  # the earlier generations belong to a world of another shape
            self.steps, self._drawing = History(), self.now

    def set_rule(self, rule: Rule) -> None:
        steppers = tuple(replace(stepper, rule=rule) for stepper in self.steppers)
        self.change(self.setup._replace(steppers=steppers))

    def replace(self, world: World, setup: Setup) -> None:
        """Begin anew from generation 0."""
        self._edit(self._beginning(world, setup))
        self.steps, self._drawing = History(), self.now

    def fill(self, grid: np.ndarray, setup: Setup) -> None:
        """Begin anew with a nameless grid, on the plane if the board is on it."""
        world = self.home.field(grid) if self.world.shape else Plane.of(np.argwhere(grid))
        self.replace(world, setup.unnamed())

    def clear(self) -> None:
        self.fill(np.zeros(self.world.shape or (0, 0), np.uint8), self.setup)

    def reseed(self, density: float | None = None) -> None:
        setup = self.setup._replace(density=density or self.setup.density)
        rows, cols = self.world.shape or (self.home.rows, self.home.cols)
        self.fill(random_grid(rows, cols, density=setup.density), setup)

    def forget(self) -> None:
        """Free the memory of all but the present."""
        self.steps, self.edits, self._drawing = History(), History(), self.now

    def _beginning(self, world: World, setup: Setup) -> Moment:
        serial = next(self._serials)
        return Moment((world,) * len(setup.steppers), setup, 0, serial, origin=serial)

    def _changed(self, worlds: Sequence[World], generations: int = 0) -> Moment:
        generation, serial = self.now.generation + generations, next(self._serials)
        return self.now._replace(worlds=tuple(worlds), generation=generation, serial=serial)

    def _edit(self, moment: Moment, *, undoable: bool = True) -> None:
        check_rule_for(moment.worlds[0], moment.setup.steppers[0].rule)
        if undoable:
            self.edits.push(self.now)
        self._move_to(moment)

    def _rewind(self, moment: Moment) -> None:
        """Earlier cells under the present setup, so that one drawing can be tried by two rules."""
        setup = self.setup
        self._return_to(moment)
        self.change(setup)

    def _return_to(self, moment: Moment) -> None:
        self.running = False
        self.steps.forget_since(moment.serial)
        self.edits.forget_since(moment.serial)
        self._move_to(moment)
        if self._drawing.serial > moment.serial:
            self._drawing = moment

    def _move_to(self, moment: Moment) -> None:
        self.now, self.problem = moment, None
        while self.populations and self.populations[-1][0] >= moment.generation:
            self.populations.pop()
        self.populations.append((moment.generation, *(w.population for w in moment.worlds)))
