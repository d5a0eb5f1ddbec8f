"""Working a board's widgets without a browser."""

from html import unescape

import numpy as np
from ipywidgets import HTML, Box, ToggleButton

from lifelab.game.view.input import Key, Pointer
from lifelab.language import _

GLIDER = {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}


def grid_of(cells, rows=8, cols=8):
    return [[int((row, col) in cells) for col in range(cols)] for row in range(rows)]


def live(grid):
    return grid if isinstance(grid, set) else set(map(tuple, np.argwhere(grid).tolist()))


def widgets(root):
    yield root
    for child in root.children if isinstance(root, Box) else ():
        yield from widgets(child)


def control(board, label):
    """The last control with this English label: a panel's, where its switch has the same."""
    return [each for each in widgets(board) if getattr(each, "description", "") == _(label)][-1]


def opened(board, panel, kind=None):
    """Fold a panel out, and give the board or the panel's widget of that kind."""
    switches = (each for each in widgets(board) if isinstance(each, ToggleButton))
    next(each for each in switches if each.description == _(panel)).value = True
    return next(each for each in widgets(board) if isinstance(each, kind)) if kind else board


def text(board, css_class):
    shown = (each for each in widgets(board) if isinstance(each, HTML))
    return unescape("".join(each.value for each in shown if css_class in each._dom_classes))


def point(board, kind, row, col, *, lane=0, shift=False):
    viewport = board._player.viewport
    (x, y), area, scale = viewport.origin, viewport.area, viewport.zoom.scale
    event = Pointer(kind, x + (col - area.left + 0.5) * scale, y + (row - area.top + 0.5) * scale)
    board._player.surfaces[lane]._on_pointer([event._replace(shift=shift)])


def stroke(board, first, *more, **options):
    point(board, "down", *first, **options)
    for cell in more:
        point(board, "drag", *cell, **options)
    point(board, "up", *first, **options)


def press(board, *names, **options):
    for name in names:
        board._player.surfaces[0]._on_key(Key(name, **options))


def pixels(board):
    """The rectangles of the last frame as an image, indexed [y, x]."""
    player = board._player
    image = np.full((player.viewport.height, player.viewport.width, 3), -1)
    for part in player.surfaces[0]._frame:
        if hasattr(part, "width"):
            for x, y, width, height in np.broadcast(*part[1:]):
                image[max(y, 0) : y + height, max(x, 0) : x + width] = part.colour
    return image


def written(board):
    """The texts of the last frame, by cell."""
    player = board._player
    parts = [part for part in player.surfaces[0]._frame if hasattr(part, "items")]
    return {player.viewport.cell_at(x, y): sign for part in parts for sign, x, y in part.items}
