"""A game over time: stepping, stepping back, drawing and undoing."""

from collections import deque
from collections.abc import Sequence
from itertools import count
from time import monotonic

import numpy as np

from lifelab.engine import random_grid
from lifelab.errors import LifeError
from lifelab.game.history import History, Moment
from lifelab.game.stepper import Stepper
from lifelab.game.worlds import World

FRAME_SECONDS = 0.1  # a frame shows fewer generations than asked for rather than take longer
PLOTTED_FRAMES = 400
SOUP_ON_PLANE = (24, 40)


class Game:
    """One world for each stepper, all from the same drawing and in the same generation."""

    def __init__(self, world: World, steppers: Sequence[Stepper]) -> None:
        self.steppers = tuple(steppers)
        self.running = False
        self.speed = 15.0  # frames a second
        self.stride = 1  # generations a frame
        self.density = 0.5
        self.problem: tuple[int, str] | None = None  # which stepper failed, and how
        self.steps, self.edits = History(), History()
        self.populations: deque[tuple[int, ...]] = deque(maxlen=PLOTTED_FRAMES)  # generation first
        self._serials = count()
        self._move_to(self._beginning(world))
        self._drawing = self.now

    @property
    def world(self) -> World:
        return self.now.worlds[0]

    @property
    def own_stepper(self) -> Stepper | None:
        """The stepper whose rule may change: a single board's, without a pupil's function."""
        return (
            self.steppers[0]
            if len(self.steppers) == 1 and self.steppers[0].function is None
            else None
        )

    @property
    def can_restart(self) -> bool:
        return self.now is not self._drawing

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
            self._return_to(self.steps.pop())

    def undo(self) -> None:
        if self.edits:
            self._return_to(self.edits.pop())

    def restart(self) -> None:
        """Go back to the last drawing, however long ago that was."""
        self._return_to(self._drawing)

    def draw(self, cells: np.ndarray, alive: bool, *, new_stroke: bool = True) -> None:
        """Set cells in every world. One undo takes back a whole stroke."""
        worlds = [world.with_cells(cells, alive) for world in self.now.worlds]
        self._edit(self._changed(worlds), undoable=new_stroke)

    def replace(self, world: World) -> None:
        """Begin anew from generation 0."""
        self._edit(self._beginning(world))
        self.steps = History()

    def clear(self) -> None:
        self.replace(self.world.like(np.zeros(self.world.shape or (0, 0), np.uint8)))

    def reseed(self) -> None:
        rows, cols = self.world.shape or SOUP_ON_PLANE
        self.replace(self.world.like(random_grid(rows, cols, density=self.density)))

    def wipe_trails(self) -> None:
        worlds = tuple(world.like(world.alive_in(world.extent)) for world in self.now.worlds)
        self._move_to(self.now._replace(worlds=worlds))

    def forget(self) -> None:
        """Free the memory of all but the present."""
        self.steps, self.edits, self._drawing = History(), History(), self.now

    def _beginning(self, world: World) -> Moment:
        serial = next(self._serials)
        return Moment((world,) * len(self.steppers), 0, serial, origin=serial)

    def _changed(self, worlds: Sequence[World], generations: int = 0) -> Moment:
        generation = self.now.generation + generations
        return Moment(tuple(worlds), generation, next(self._serials), self.now.origin)

    def _edit(self, moment: Moment, *, undoable: bool = True) -> None:
        if undoable:
            self.edits.push(self.now)
        self._move_to(moment)
        self._drawing = moment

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
