"""A world, seen through a viewport, as rectangles and texts."""

from typing import Literal

import numpy as np

from lifelab.engine import ALIVE, runs
from lifelab.game.state.stepper import Stepper
from lifelab.game.state.worlds import World
from lifelab.game.view.next_generation import census, changes
from lifelab.game.view.palette import Palette
from lifelab.game.view.shapes import Colour, Frame, Rects, Texts
from lifelab.game.view.tools import Tools
from lifelab.game.view.viewport import Viewport

View = Literal["cells", "counts", "preview"]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
OUTSIDE, LINE, FAINT_LINE, TENTH_LINE = (52, 52, 56), (58, 58, 58), (28, 28, 28), (84, 84, 84)
BORN, GHOST, CURSOR, ZERO = (90, 200, 255), (200, 200, 200), (255, 225, 80), (110, 110, 110)

MAX_LEVELS = 64  # of colour in one frame
LINES_FROM, CLEAR_LINES_FROM, TEXT_FROM = 5, 12, 13  # pixels a cell


def frame_of(world: World, stepper: Stepper, tools: Tools, palette: Palette, view: View) -> Frame:
    """All that one board shows."""
    viewport = tools.viewport
    frame = cells(world, viewport, palette) + grid_lines(viewport, running=tools.game.running)
    if view == "counts" and viewport.zoom.size >= TEXT_FROM:
        frame += counts(world, stepper, viewport, palette)
    if view == "preview" and viewport.zoom.block == 1:
        frame += preview(world, stepper, viewport, palette)
    return frame + cursor(tools)


def cells(world: World, viewport: Viewport, palette: Palette) -> Frame:
    """The background, and one batch of horizontal runs for each colour."""
    size, block = viewport.zoom
    if block == 1:
        health = world.health_in(viewport.area)
    else:
        health = _shades(world.counts_in(viewport.area, block), block)
    rows, cols, lengths, values = runs(health)
    levels = sorted(set(values.tolist()))  # np.unique would import numpy.ma, slow in a browser
    if len(levels) > MAX_LEVELS:
        values = np.ceil(values / 20) * 20 - np.where(values < ALIVE, 10, 0)
        levels = sorted(set(values.tolist()))
    background, *colours = palette.colours([0, *levels])
    x0, y0 = viewport.origin
    height, width = (side * size for side in health.shape)
    frame: Frame = [Rects(background, x0, y0, width, height)]
    if (width, height) != (viewport.width, viewport.height):
        around = OUTSIDE if viewport.shape else background
        frame.insert(0, Rects(around, 0, 0, viewport.width, viewport.height))
    x, y = _pixels(viewport, rows, cols)
    widths = (lengths * size).astype(np.int16)
    for level, colour in zip(levels, colours, strict=True):
        these = values == level
        frame.append(Rects(colour, x[these], y[these], widths[these], size))
    return frame


def grid_lines(viewport: Viewport, *, running: bool) -> Frame:
    """The last pixel of each cell. Between small cells it is black, except for drawing."""
    size, area, (x0, y0) = viewport.zoom.size, viewport.area, viewport.origin
    if size < LINES_FROM or viewport.zoom.block > 1:
        return []

    def lines(colour: Colour, rows: np.ndarray, cols: np.ndarray) -> Frame:
        x, y = _pixels(viewport, rows + 1, cols + 1)
        return [
            Rects(colour, x - 1, y0, 1, area.rows * size),
            Rects(colour, x0, y - 1, area.cols * size, 1),
        ]

    rows, cols = np.arange(area.rows), np.arange(area.cols)
    if viewport.shape is None:  # without landmarks, a followed glider would seem to stand still
        tenths = rows[(rows + area.top) % 10 == 9], cols[(cols + area.left) % 10 == 9]
        return lines(FAINT_LINE, rows, cols) + lines(TENTH_LINE, *tenths)
    return lines(LINE if size >= CLEAR_LINES_FROM else BLACK if running else FAINT_LINE, rows, cols)


def counts(world: World, stepper: Stepper, viewport: Viewport, palette: Palette) -> Frame:
    alive, numbers = census(world, stepper, viewport.area)
    on_dead, on_alive = map(_ink, palette.colours([0, ALIVE]))
    groups = (on_alive, alive), (on_dead, ~alive & (numbers > 0)), (ZERO, ~alive & (numbers == 0))
    return [_texts(viewport, ink, where, numbers[where].tolist(), 0.55) for ink, where in groups]


def preview(world: World, stepper: Stepper, viewport: Viewport, palette: Palette) -> Frame:
    """A + where a cell will be born and a × where one will die; in small cells, dots."""
    born, dying = changes(world, stepper, viewport.area)
    marks = (BORN, born, "+"), (_ink(palette.colours([ALIVE])[0]), dying, "×")
    size = viewport.zoom.size
    if size >= TEXT_FROM:
        return [_texts(viewport, ink, at, [sign] * int(at.sum()), 0.95) for ink, at, sign in marks]
    return [_squares(viewport, ink, *np.nonzero(at), inset=size // 3) for ink, at, _sign in marks]


def cursor(tools: Tools) -> Frame:
    """The outline of the chosen cell, or the stamp where it would land."""
    viewport, area, (size, block) = tools.viewport, tools.viewport.area, tools.viewport.zoom
    if tools.cursor is None or not tools.cursor_shown or not area.holds(*tools.cursor):
        return []
    if tools.tool == "stamp":
        pairs = tools.stamp_cells(tools.cursor)
        squares = np.zeros((area.rows // block + 1, area.cols // block + 1), bool)
        squares[*((pairs[area.holds(*pairs.T)] - area[:2]) // block).T] = True
        return [_squares(viewport, GHOST, *np.nonzero(squares), inset=size // 5)]
    row, col = (np.array([tools.cursor]) - area[:2]).T // block
    x, y = _pixels(viewport, row, col)
    frame = [_outline(int(x[0]), int(y[0]), size, 3 if size >= 20 else 2)]
    if tools.tool == "ask":
        frame.append(_outline(int(x[0]) - size, int(y[0]) - size, 3 * size, 1))
    return list(frame)


def _shades(counts: np.ndarray, block: int) -> np.ndarray:
    """Two healths for blocks of cells: few colours make long runs, and no cell goes unseen."""
    return np.where(counts * 4 >= block * block, ALIVE, np.where(counts > 0, 650, 0))


def _pixels(
    viewport: Viewport, rows: np.ndarray, cols: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    (x0, y0), size = viewport.origin, viewport.zoom.size
    return (x0 + cols * size).astype(np.int16), (y0 + rows * size).astype(np.int16)


def _squares(
    viewport: Viewport, colour: Colour, rows: np.ndarray, cols: np.ndarray, *, inset: int
) -> Rects:
    x, y = _pixels(viewport, rows, cols)
    side = viewport.zoom.size - 2 * inset - (viewport.zoom.size >= LINES_FROM)
    return Rects(colour, x + inset, y + inset, side, side)


def _outline(x: int, y: int, side: int, thick: int) -> Rects:
    near, far = -1, side - thick
    corners = np.array([[near, near], [near, far], [near, near], [far, near]]) + np.array([x, y])
    sizes = np.array([[side + 1, thick]] * 2 + [[thick, side + 1]] * 2)
    return Rects(CURSOR, corners[:, 0], corners[:, 1], sizes[:, 0], sizes[:, 1])


def _texts(
    viewport: Viewport, ink: Colour, where: np.ndarray, texts: list[object], share: float
) -> Texts:
    size = viewport.zoom.size
    x, y = _pixels(viewport, *np.nonzero(where))
    middles = (x + (size - 1) / 2).tolist(), (y + size * 0.53).tolist()
    return Texts(ink, max(11, int(size * share)), list(zip(map(str, texts), *middles, strict=True)))


def _ink(background: Colour) -> Colour:
    red, green, blue = background
    return BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 128 else WHITE
