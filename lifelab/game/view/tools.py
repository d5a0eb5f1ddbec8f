"""The chosen tool, and what the pointer and the keys do with it."""

from collections.abc import Callable
from copy import copy
from typing import Literal

import numpy as np

from lifelab.engine import Cell
from lifelab.errors import LifeError
from lifelab.game.state.game import Game
from lifelab.game.state.worlds import Area
from lifelab.game.view.input import Key, Pointer, line
from lifelab.game.view.viewport import Viewport
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.patterns.geometry import placed

Tool = Literal["pen", "eraser", "stamp", "move", "ask"]

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Tools:
    def __init__(self, game: Game, viewport: Viewport) -> None:
        self.game, self.viewport = game, viewport
        self.tool: Tool = "pen"
        self.stamp = np.ones((1, 1), np.uint8)
        self.stamp_source = Pattern(self.stamp)
        self.cursor: Cell | None = None  # the cell last pointed at
        self.cursor_shown = False
        self.lane = 0  # which of the boards side by side is being pointed at
        self._held: Pointer | None = None
        self._alive = True  # what the current stroke makes of its cells

    @property
    def drawing(self) -> bool:
        """Whether a stroke is under way. The game waits for it, or it would die as it is drawn."""
        return self._held is not None and not self._pans(self._held) and self._strokes

    def take(self, tool: Tool) -> None:
        self.tool, self.cursor_shown = tool, False

    def take_stamp(self, pattern: Pattern) -> None:
        if not pattern.cells.any():
            raise LifeError(_("This pattern has no live cell."))
        self.take("stamp")
        self.stamp = Pattern(pattern.cells).cells  # without the board that a file may name
        self.stamp_source = pattern

    def stamp_as_pattern(self) -> Pattern:
        """The pattern that the stamp came from, turned as the stamp is."""
        pattern = copy(self.stamp_source)
        pattern.cells = placed(self.stamp, pattern.bounds) if pattern.bounds else self.stamp
        return pattern

    def rotate(self) -> None:
        self.tool, self.stamp = "stamp", np.rot90(self.stamp, -1)

    def flip(self) -> None:
        self.tool, self.stamp = "stamp", np.fliplr(self.stamp)

    def end_stroke(self) -> None:
        self._held = None

    def stamp_cells(self, middle: Cell) -> np.ndarray:
        """The stamp's (row, col) pairs around a cell, pushed in from the edges to stay whole."""
        corner = np.array(middle, np.int64) - np.array(self.stamp.shape) // 2
        if shape := self.game.world.shape:
            corner = np.maximum(np.minimum(corner, np.subtract(shape, self.stamp.shape)), 0)
        return np.asarray(np.argwhere(self.stamp) + corner)

    def point(self, event: Pointer) -> None:
        cell = self.viewport.cell_at(event.x, event.y)
        if event.kind == "down":
            self._held = event
            if not self._pans(event):
                self.cursor_shown = not self._strokes
                self._apply(cell)
        elif event.kind == "drag" and self._held:
            self._drag(self._held, event)
        elif event.kind == "up":
            self.end_stroke()
        elif event.kind in ("zoom-in", "zoom-out"):
            self.viewport.zoom_by(1 if event.kind == "zoom-in" else -1, event.x, event.y)
        elif self.tool == "stamp":
            self.cursor, self.cursor_shown = cell, event.kind == "hover"

    def press(self, key: Key) -> None:
        self.end_stroke()
        game = self.game
        repeating: dict[str, Callable[[], None]] = {
            "n": game.step,
            "b": game.back,
            "undo": game.undo,
            "+": lambda: self.viewport.zoom_by(1),
            "=": lambda: self.viewport.zoom_by(1),
            "-": lambda: self.viewport.zoom_by(-1),
        }
        once = {"space": game.toggle, "c": game.clear, "enter": self._apply_at_cursor}
        if self.tool == "stamp":
            once |= {"r": self.rotate, "f": self.flip}
        if key.name in ARROWS:
            self._walk(*ARROWS[key.name], drawing=key.shift)
        elif key.name in repeating:
            repeating[key.name]()
        elif key.name in once and not key.repeat:
            once[key.name]()

    @property
    def _strokes(self) -> bool:
        return self.tool in ("pen", "eraser")

    def _pans(self, down: Pointer) -> bool:
        return self.tool == "move" or down.shift

    def _apply(self, cell: Cell) -> None:
        inside = self.viewport.area.holds(*cell)
        self.cursor = cell if inside else None
        if self._strokes:
            world = self.game.now.worlds[self.lane]
            erases = inside and not self.game.running and world.alive_in(Area(*cell, 1, 1)).any()
            self._alive = self.tool == "pen" and not erases
            self._stroke([cell], new=True)
        elif self.tool == "stamp" and inside:
            shape = self.game.world.shape
            if shape and np.greater(self.stamp.shape, shape).any():
                message = _("The pattern is larger than the board. Try “{button}”.")
                raise LifeError(message.format(button=_("Alone on the board")))
            self.game.draw(self.stamp_cells(cell), True)

    def _drag(self, last: Pointer, event: Pointer) -> None:
        self._held = event._replace(shift=last.shift)
        start, end = (self.viewport.cell_at(at.x, at.y) for at in (last, event))
        if self._pans(last):
            self.viewport.pan(event.x - last.x, event.y - last.y)
            return
        if self._strokes and start != end:
            # Zoomed far out, a drag can cross millions of cells.
            far = max(abs(end[0] - start[0]), abs(end[1] - start[1])) > 10_000
            self._stroke([end] if far else list(line(start, end)), new=False)
        if self.viewport.area.holds(*end):
            self.cursor = end

    def _stroke(self, cells: list[Cell], *, new: bool) -> None:
        pairs = np.array(cells, np.int64)
        self.game.draw(pairs[self.viewport.area.holds(*pairs.T)], self._alive, new_stroke=new)

    def _walk(self, down: int, across: int, *, drawing: bool) -> None:
        if self.tool == "move":
            self.viewport.pan(-across * self.viewport.width / 10, -down * self.viewport.height / 10)
            return
        was_shown, (row, col) = self.cursor_shown, self._shown_cursor()
        if not was_shown:
            return
        cell = row + down * self.viewport.zoom.block, col + across * self.viewport.zoom.block
        if self.game.world.shape is None or self.game.world.extent.holds(*cell):
            self.cursor = cell
            self.viewport.reveal(cell)
            if drawing and self._strokes:
                self.game.draw(np.array([(row, col), cell]), self.tool == "pen")

    def _apply_at_cursor(self) -> None:
        self._apply(self._shown_cursor())

    def _shown_cursor(self) -> Cell:
        area = self.viewport.area
        if self.cursor is None or not area.holds(*self.cursor):
            self.cursor = area.top + area.rows // 2, area.left + area.cols // 2
        self.cursor_shown = True
        return self.cursor
