"""The part of a world that the canvas shows, and at what size."""

from math import ceil, floor
from typing import NamedTuple

import numpy as np

from lifelab.engine import Cell
from lifelab.game.state.worlds import FARTHEST, Area

WIDTH, HEIGHT = 1000, 600  # of the largest canvas
MAX_SQUARES = 334 * 200  # in a frame; more would slow the browser down
SMALLEST_SQUARE = 3  # pixels, for a world with more cells than that
LARGEST_SQUARE = 56
SQUARE_ON_PLANE = 16
LEAST_FOLLOWING_SCALE = 0.75  # pixels a cell; gliders that fly further are let out of view


class Zoom(NamedTuple):
    """A square of `size` pixels stands for `block` × `block` cells."""

    size: int
    block: int = 1

    @property
    def scale(self) -> float:
        return self.size / self.block


_BLOCKS = sorted(base * 2**power for base in (2, 3) for power in range(25))
ZOOMS = [Zoom(SMALLEST_SQUARE, block) for block in reversed(_BLOCKS)] + [
    Zoom(size) for size in (3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, LARGEST_SQUARE)
]


def canvas_size(shape: tuple[int, int] | None, lanes: int = 1) -> tuple[int, int]:
    """Width and height: big cells for a small world, a viewport for one that is too large."""
    if shape is None:
        return 800, 480
    rows, cols = shape
    size = min(WIDTH // cols, HEIGHT // rows)
    if size < _smallest_square(shape):
        return min(WIDTH, max(cols * 10, 200)), min(HEIGHT, max(rows * 10, 200))
    width, height = (680, 400) if lanes == 1 else (920 // lanes, 320)
    size = min(size, max(12, min(LARGEST_SQUARE, width // cols, height // rows)))
    return cols * size, rows * size


def _smallest_square(shape: tuple[int, int]) -> int:
    return 2 if shape[0] * shape[1] <= MAX_SQUARES else SMALLEST_SQUARE


class Viewport:
    def __init__(self, shape: tuple[int, int] | None, extent: Area, lanes: int = 1) -> None:
        self.shape = shape
        self.centre: tuple[float, float]
        self.width, self.height = canvas_size(shape, lanes)
        self.fit(extent)

    @property
    def area(self) -> Area:
        """The cells in view."""
        (top, rows, _y), (left, cols, _x) = self._axis(0), self._axis(1)
        return Area(top, left, rows, cols)

    @property
    def origin(self) -> tuple[int, int]:
        """The x and y of the first cell in view."""
        return self._axis(1)[2], self._axis(0)[2]

    @property
    def is_partial(self) -> bool:
        """Whether the world is too large to be seen whole, cell by cell."""
        return self.shape != (self.area.rows, self.area.cols) or self.zoom.size < 6

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell under a pixel. It may lie outside the view and the world."""
        area, (x0, y0), scale = self.area, self.origin, self.zoom.scale
        return area.top + floor((y - y0) / scale), area.left + floor((x - x0) / scale)

    def fit(self, extent: Area) -> None:
        """Show all of `extent`, and on a plane keep doing so."""
        self.following = True
        self._show(extent)
        self._least_scale = min(self.zoom.scale / 2, LEAST_FOLLOWING_SCALE)

    def follow(self, extent: Area) -> None:
        """Move, and zoom out, no more than it takes to keep the live cells of a plane in view."""
        if self.shape is None and self.following:
            if self._least_scale <= self._zoom_for(extent).scale < self.zoom.scale:
                self._show(extent)
            self._include_if_it_fits(extent)

    def keep_in_sight(self, cells: np.ndarray) -> None:
        """Where not all live cells fit, stay with those in view, or else go to the nearest."""
        if not self.following or not len(cells):
            return
        in_view = cells[self.area.holds(*cells.T)]
        if not len(in_view):
            nearest = cells[np.abs(cells - self.centre).sum(axis=1).argmin()]
            self.centre = nearest[0] + 0.5, nearest[1] + 0.5
        elif len(in_view) < len(cells):
            self._include_if_it_fits(Area.around(in_view))

    def reveal(self, cell: Cell) -> None:
        if not self.area.holds(*cell):
            self.following = False
            self._include(Area(*cell, 1, 1), margin=2 * self.zoom.block)

    def zoom_by(self, notches: int, x: float | None = None, y: float | None = None) -> None:
        """Zoom in or out by notches, keeping the pixel (x, y) or the middle where it is."""
        across = 0 if x is None else x - self.width / 2
        down = 0 if y is None else y - self.height / 2
        self._shift(-across, -down)
        for _notch in range(abs(notches)):
            self.zoom = self._next_zoom(inwards=notches > 0)
        self._shift(across, down)
        self.centre = self._clamped(0), self._clamped(1)
        self.following &= self.shape is None or x is None  # on a field the pointer picks the place
        self._least_scale = self.zoom.scale  # following keeps the zoom that the pupil chose

    def pan(self, across: float, down: float) -> None:
        """Drag the world by some pixels. The view then stays where the pupil put it."""
        self.following = False
        self._shift(across, down)
        self.centre = self._clamped(0), self._clamped(1)

    def _shift(self, across: float, down: float) -> None:
        scale = self.zoom.scale
        self.centre = self.centre[0] - down / scale, self.centre[1] - across / scale

    def _show(self, extent: Area) -> None:
        self.zoom = self._zoom_for(extent)
        self.centre = extent.top + extent.rows / 2, extent.left + extent.cols / 2

    def _include_if_it_fits(self, extent: Area) -> None:
        spare = min(self._span(0) - extent.rows, self._span(1) - extent.cols)
        if spare >= 0:
            self._include(extent, margin=min(2 * self.zoom.block, spare // 2))

    def _next_zoom(self, *, inwards: bool) -> Zoom:
        if inwards:
            return next((zoom for zoom in ZOOMS if zoom.scale > self.zoom.scale), self.zoom)
        smaller = [zoom for zoom in ZOOMS if zoom.scale < self.zoom.scale][-1:] or [self.zoom]
        whole = [self._zoom_for(Area(0, 0, *self.shape))] if self.shape else []
        return max(smaller + whole, key=lambda zoom: zoom.scale)

    def _zoom_for(self, extent: Area) -> Zoom:
        room = min(self.height / extent.rows, self.width / extent.cols)
        if self.shape is None:
            room = min(SQUARE_ON_PLANE, room * 0.85)
            return next((zoom for zoom in reversed(ZOOMS) if zoom.scale <= room), ZOOMS[0])
        if room >= _smallest_square(self.shape):
            return Zoom(int(room))
        sides = (extent.rows, self.height), (extent.cols, self.width)
        block = max(ceil(cells / (pixels // SMALLEST_SQUARE)) for cells, pixels in sides)
        return Zoom(min(pixels // ceil(cells / block) for cells, pixels in sides), block)

    def _include(self, extent: Area, margin: int) -> None:
        def moved(axis: int) -> float:
            reach = self._span(axis) / 2 - margin
            first, last = extent[axis], extent[axis] + extent[axis + 2]
            return min(max(self.centre[axis], last - reach), first + reach)

        self.centre = moved(0), moved(1)

    def _span(self, axis: int) -> int:
        """How many cells fit on the canvas: down for axis 0, across for axis 1."""
        return max((self.height, self.width)[axis] // self.zoom.size, 1) * self.zoom.block

    def _clamped(self, axis: int) -> float:
        if self.shape is None:
            return min(max(self.centre[axis], -FARTHEST), FARTHEST)
        half = min(self._span(axis), self.shape[axis]) / 2
        return min(max(self.centre[axis], half), self.shape[axis] - half)

    def _axis(self, axis: int) -> tuple[int, int, int]:
        """The first cell in view, how many there are, and the pixel at which they begin."""
        size, block = self.zoom
        cells = min(self._span(axis), self.shape[axis]) if self.shape else self._span(axis)
        first = floor(self._clamped(axis) - cells / 2 + 0.5)
        if self.shape is None:
            first -= first % block  # the same cells stay together, so that nothing shimmers
        squares = -(-cells // block)
        return first, cells, ((self.height, self.width)[axis] - squares * size) // 2
