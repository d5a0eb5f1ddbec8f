"""Joins a game to its surfaces and controls, and runs it in an asyncio task."""

import asyncio
from contextlib import suppress
from functools import partial
from time import monotonic

from lifelab.errors import LifeError
from lifelab.game.state.exchange import open_pattern
from lifelab.game.state.game import Game
from lifelab.game.state.worlds import Plane
from lifelab.game.view.input import Key, Pointer
from lifelab.game.view.painting import TEXT_FROM, View, frame_of
from lifelab.game.view.palette import Palette
from lifelab.game.view.tools import Tools
from lifelab.game.view.viewport import Viewport
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.widgets.board.controls import Controls
from lifelab.widgets.canvas.pace import Pace
from lifelab.widgets.canvas.surface import Surface
from lifelab.widgets.controls import Action

# Each change of the counters costs the browser a layout, which takes as long as a frame.
READABLE_SPEED = 20  # up to this, they follow every frame
SYNC_INTERVAL = 0.25  # seconds, above it


class Player:
    def __init__(self, game: Game, palette: Palette, view: View = "cells") -> None:
        self.game, self.palette = game, palette
        self.notice = ""  # why the last action was refused, or what it could not do
        self.tools = Tools(game, self._new_viewport())
        self.controls = Controls(self.act)
        self.surfaces = [
            Surface(
                self.viewport.width,
                self.viewport.height,
                label=_("Board. The arrow keys choose a cell, Enter changes it."),
                on_pointer=partial(self._point, lane),
                on_key=partial(self._press, lane),
            )
            for lane in range(len(game.steppers))
        ]
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._tracked = game.now.origin, game.now.generation, self.viewport.zoom
        self._synced_at = 0.0
        self._size_surfaces()
        self.show(view)

    @property
    def viewport(self) -> Viewport:
        return self.tools.viewport

    def show(self, view: View) -> None:
        """Switch the view, and get close enough to read it."""
        self.view = view
        self._zoom_to_read()
        if view == "preview" and self.game.world.population:
            self.tools.take("ask")
        elif self.tools.tool == "ask":
            self.tools.take("pen")

    def open(self, pattern: Pattern) -> None:
        """Begin anew with only this pattern, and show it whole."""
        self.notice = open_pattern(self.game, pattern)
        self.viewport.fit(self.game.world.extent)

    def act(self, action: Action) -> None:
        """Do what a control asks for."""
        self.tools.end_stroke()  # its release may have been lost with a closed page
        self.notice = ""
        self._attempt(action)

    def refresh(self, *, hurried: bool = False) -> None:
        """Bring canvas, controls and loop in line with the game."""
        if self._closed:
            self.game.running = False
            return
        self._track_world()
        lanes = zip(self.surfaces, self.game.now.worlds, self.game.steppers, strict=True)
        for surface, world, stepper in lanes:
            surface.paint(frame_of(world, stepper, self.tools, self.palette, self.view))
            surface.listen(hover=self.tools.tool == "stamp", zoom=True)
        is_fast = hurried and self.game.running and self.game.speed > READABLE_SPEED
        if not is_fast or monotonic() - self._synced_at >= SYNC_INTERVAL:
            self._synced_at = monotonic()
            self.controls.sync()
        self._start_or_stop()

    def close(self) -> None:
        self._closed, self.game.running = True, False
        self._start_or_stop()
        self.game.forget()

    def _attempt(self, action: Action, *, hurried: bool = False) -> None:
        """Errors in callbacks and tasks never reach the notebook, so they go under the board."""
        try:
            action()
        except LifeError as error:
            self.notice = str(error)
        except Exception as error:
            self.notice, self.game.running = f"{type(error).__name__}: {error}", False
        self.refresh(hurried=hurried)

    def _point(self, lane: int, events: list[Pointer]) -> None:
        def point() -> None:
            for event in events:
                self.tools.point(event)

        self.tools.lane = lane
        if events[0].kind == "down":
            self.notice = ""
        self._attempt(point)

    def _press(self, lane: int, key: Key) -> None:
        self.tools.lane = lane
        self.act(partial(self.tools.press, key))

    def _start_or_stop(self) -> None:
        if self.game.running and (self._task is None or self._task.done()):
            with suppress(RuntimeError):  # a plain script has no event loop
                self._task = asyncio.get_running_loop().create_task(self._run())
        elif not self.game.running and self._task:
            self._task.cancel()
            self._task = None

    async def _run(self) -> None:
        pace = Pace()
        while self.game.running:
            await pace.wait(self.game.speed)
            for surface in self.surfaces:
                await surface.caught_up()
            if not self.tools.drawing:
                self._attempt(partial(self.game.advance, self.game.stride), hurried=True)

    def _track_world(self) -> None:
        """Adapt the viewport to a new or moved world, but not to a stroke in progress."""
        now, world = self.game.now, self.game.world
        origin, generation, zoom = self._tracked
        has_moved = (generation, zoom) != (now.generation, self.viewport.zoom)
        if world.shape != self.viewport.shape:
            self.tools.viewport = self._new_viewport()
            self._size_surfaces()
            self._zoom_to_read()
        elif now.origin != origin:
            if world.shape is None or not world.alive_in(self.viewport.area).any():
                self.viewport.fit(world.extent)
                self._zoom_to_read()
        elif has_moved and isinstance(world, Plane) and world.population:
            self.viewport.follow(world.extent)
            self.viewport.keep_in_sight(world.cells)
        elif zoom != self.viewport.zoom:
            self.viewport.keep_in_sight(world.cells)
        self._tracked = now.origin, now.generation, self.viewport.zoom

    def _zoom_to_read(self) -> None:
        while self.view == "counts" and self.viewport.zoom.size < TEXT_FROM:
            self.viewport.zoom_by(1)

    def _new_viewport(self) -> Viewport:
        return Viewport(self.game.world.shape, self.game.world.extent, len(self.game.steppers))

    def _size_surfaces(self) -> None:
        width, height = self.viewport.width, self.viewport.height
        size = self.viewport.zoom.size
        snap = width // size if size >= 10 and len(self.surfaces) == 1 else 1
        for surface in self.surfaces:
            surface.resize(width, height, snap=snap)
