"""Still pictures of grids, as SVG."""

import base64
from collections.abc import Collection, Mapping
from html import escape
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lifelab.display.output import show_output
from lifelab.engine import Cell, GridLike, as_grid, runs, to_text
from lifelab.errors import LifeError
from lifelab.language import _

MAX_SHOWN_CELLS = 1024 * 1024
MAX_WIDTH, MAX_HEIGHT = 600, 360  # pixels
_SCREEN = {"lines": "#4a4a4a", "dead": "#000", "alive": "#f00", "tint": "#24476b", "ink": "#fff"}
_PAPER = {"lines": "#777", "dead": "#fff", "alive": "#222", "tint": "#ddd", "ink": "#000"}
_MARK = "#ffd21f"


def show(grid: GridLike) -> None:
    """Show a grid, a pattern or a grid of numbers: a picture in a notebook, text elsewhere."""
    numbers = number_grid(grid)
    cells = as_grid(getattr(grid, "cells", grid)) if numbers is None else numbers
    if cells.size > MAX_SHOWN_CELLS:
        message = _("show() draws at most {limit} cells, and this grid has {cells}.")
        raise LifeError(message.format(limit=MAX_SHOWN_CELLS, cells=cells.size))
    text = to_text(cells) if numbers is None else _number_text(numbers)

    def html() -> str:
        return image_html(grid_svg(cells) if numbers is None else numbers_svg(numbers), _("A grid"))

    show_output(html, text)


def number_grid(value: Any) -> NDArray[np.float64] | None:
    """The value as an array, if it is a grid of numbers that are not all 0 or 1."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    if array.ndim != 2 or array.dtype.kind not in "iuf" or not np.isfinite(array).all():
        return None
    return None if np.isin(array, (0, 1)).all() else array.astype(np.float64)


def grid_svg(
    grid: GridLike,
    *,
    marked: Collection[Cell] = (),
    tinted: Collection[Cell] = (),
    numbers: Mapping[Cell, object] | None = None,
    paper: bool = False,
) -> str:
    """A grid of live and dead cells. Marked cells get a frame; `paper` is black on white."""
    cells = np.asarray(grid, dtype=bool)
    colours = _PAPER if paper else _SCREEN
    tint = np.zeros_like(cells)
    for cell in tinted:
        tint[cell] = True
    layers = {colours["tint"]: tint, colours["alive"]: cells}
    return _svg(cells.shape, layers, marked, numbers or {}, colours)


def numbers_svg(values: NDArray[np.float64], *, marked: Collection[Cell] = ()) -> str:
    """Neighbour counts or health: cells shaded by value, with the numbers where they fit."""
    is_health = values.max() > 9
    levels = (np.clip(values / (1000 if is_health else 9), 0, 1) * 255).astype(int)
    layers = {
        f"rgb({level},0,0)" if is_health else f"rgb(0,{level // 2},{level})": levels == level
        for level in np.unique(levels[levels > 0])
    }
    fits = _cell_size(values.shape) >= (20 if is_health else 12)
    numbers = {(r, c): _short(value) for (r, c), value in np.ndenumerate(values)} if fits else {}
    return _svg(values.shape, layers, marked, numbers, _SCREEN)


def cells_path(cells: NDArray[Any]) -> str:
    """An SVG path of one rectangle for each horizontal run of live cells."""
    boxes = zip(*(part.tolist() for part in runs(cells)), strict=True)
    return "".join(f"M{col} {row}H{col + length}v1H{col}z" for row, col, length, _value in boxes)


def image_html(svg: str, description: str) -> str:
    """SVG as an image element, which JupyterLab also shows in a notebook it does not trust."""
    data = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def _svg(
    shape: tuple[int, ...],
    layers: Mapping[str, NDArray[np.bool_]],
    marked: Collection[Cell],
    numbers: Mapping[Cell, object],
    colours: Mapping[str, str],
) -> str:
    rows, cols = shape
    size = _cell_size(shape)
    parts = [f'<rect width="{cols}" height="{rows}" fill="{colours["dead"]}"/>']
    parts += [
        f'<path fill="{colour}" d="{cells_path(mask)}"/>'
        for colour, mask in layers.items()
        if mask.any()
    ]
    if size >= 5:
        half = 0.5 / size  # a line fills one row of pixels, and the last one stays inside
        lines = [f"M0 {min(r + half, rows - half):.3f}h{cols}" for r in range(rows + 1)]
        lines += [f"M{min(c + half, cols - half):.3f} 0v{rows}" for c in range(cols + 1)]
        stroke = f'stroke="{colours["lines"]}" stroke-width="{1 / size:.3f}"'
        parts.append(f'<path {stroke} d="{"".join(lines)}"/>')
    if marked:
        frames = "".join(f"M{c + 0.1} {r + 0.1}h.8v.8h-.8z" for r, c in marked)
        parts.append(f'<path fill="none" stroke="{_MARK}" stroke-width=".14" d="{frames}"/>')
    if numbers:
        font = min(0.6, 1.5 / max(len(str(number)) for number in numbers.values()))
        parts.append(f'<g font-family="sans-serif" font-size="{font}" text-anchor="middle">')
        alive = layers.get(colours["alive"], np.zeros(shape))
        parts += [
            f'<text x="{c + 0.5}" y="{r + 0.5 + 0.36 * font:.2f}" '
            f'fill="{"#fff" if alive[r, c] else colours["ink"]}">'
            f"{escape(str(number))}</text>"
            for (r, c), number in numbers.items()
        ]
        parts.append("</g>")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{cols * size}" height="{rows * size}" '
        f'viewBox="0 0 {cols} {rows}" shape-rendering="crispEdges">{"".join(parts)}</svg>'
    )


def _cell_size(shape: tuple[int, ...]) -> int:
    rows, cols = shape
    return max(1, min(30 if max(shape) <= 6 else 24, MAX_HEIGHT // rows, MAX_WIDTH // cols))


def _short(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 10 else f"{value:.2g}"


def _number_text(values: NDArray[np.float64]) -> str:
    texts = [[_short(value) for value in row] for row in values]
    width = max(len(text) for row in texts for text in row)
    return "\n".join(" ".join(text.rjust(width) for text in row) for row in texts)
