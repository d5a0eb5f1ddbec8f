"""A line chart with labelled axes and a legend, as a self-contained SVG picture."""

import math
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lifelab.language import with_decimal_sign

Line = tuple[str, Sequence[float | None]]  # its name in the legend, and its values; None is a gap

LARGEST = 1e100
MAX_DOTTED_POINTS = 30
# Each line has its own dashes as well as its own colour, for grey printers and colour-blind eyes.
STYLES = (
    ("#0072b2", "none"),
    ("#d55e00", "10,4"),
    ("#007f5f", "2,3"),
    ("#222222", "10,3,2,3"),
    ("#b0539a", "5,5"),
    ("#a67c00", "18,4"),
    ("#3d9bd1", "10,3,2,3,2,3"),
    ("#777777", "2,7"),
    ("#5e3c99", "18,4,5,4"),
    ("#b2182b", "7,10"),
    ("#6b8e23", "2,3,2,9"),
    ("#8c510a", "28,5"),
)
_STROKES = [f'stroke="{ink}" stroke-dasharray="{dash}" stroke-width="2.2"' for ink, dash in STYLES]
WIDTH, RIGHT_MARGIN, LEGEND_ROW, LETTER_WIDTH = 720, 36, 21, 8  # pixels
MAX_NAME = 34  # letters in the legend


class Axis(NamedTuple):
    """Ticks, spread from the pixel `start` to the pixel `end`."""

    ticks: list[float]
    start: float
    end: float
    scale: Callable[[float], float] = float

    def pixel(self, value: float) -> float:
        low, high = self.scale(self.ticks[0]), self.scale(self.ticks[-1])
        share = (self.scale(value) - low) / (high - low)
        return round(self.start + min(max(share, 0), 1) * (self.end - self.start), 1)


def chart_svg(
    xs: Sequence[float],
    lines: Sequence[Line],
    *,
    x_label: str,
    y_label: str,
    title: str = "",
    log: bool = False,
    height: int = 374,
) -> str:
    """`height` is without the legend. The paper is white, so it reads alike in every theme."""
    values = [y for _name, ys in lines for y in ys if y is not None]
    y_ticks = log_ticks(min(values), max(values)) if log else _ticks_for([0, *values])
    left = 40 + LETTER_WIDTH * max(len(tick_text(tick)) for tick in y_ticks)
    across = Axis(_ticks_for(xs), left, WIDTH - RIGHT_MARGIN)
    up = Axis(y_ticks, height - 54, 40 if title else 14, math.log10 if log else float)
    names = [name for name, _ys in lines] if any(name for name, _ys in lines) else []
    whole_height = height + LEGEND_ROW * math.ceil(len(names) / 2)
    parts = [
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(WIDTH / 2, 24, title, 'font-size="15" font-weight="bold"'),
        _axes(across, up, x_label, y_label),
        *(_line(number, xs, ys, across, up) for number, (_name, ys) in enumerate(lines)),
        f'<g class="legends" transform="translate({left}, {height})">{_legend(names)}</g>',
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{whole_height}" '
        f'viewBox="0 0 {WIDTH} {whole_height}" role="img" aria-label="{escape(y_label)}" '
        f'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#222">'
        f"{''.join(parts)}</svg>"
    )


def ticks(low: float, high: float) -> list[float]:
    """Round numbers, 1, 2 or 5 times a power of ten apart, that reach over both ends."""
    if math.isclose(low, high, rel_tol=1e-6, abs_tol=1 / LARGEST):
        high = low + max(1, abs(low))
    least = (high - low) / 10
    power = 10.0 ** math.floor(math.log10(least))
    gap = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * 0.999)
    first, last = math.floor(low / gap + 1e-9), math.ceil(high / gap - 1e-9)
    return [index * gap for index in range(first, last + 1)]


def log_ticks(low: float, high: float) -> list[float]:
    """Powers of ten that reach over both ends."""
    first = math.floor(math.log10(max(low, 1 / LARGEST)))
    last = max(first + 1, math.ceil(math.log10(high)))
    gap = math.ceil((last - first) / 10)
    return [10.0**power for power in range(first, last + gap, gap)]


def tick_text(value: float) -> str:
    """A number as it is written at school: no exponent if it can be helped, a decimal comma."""
    if value == 0 or 1e-7 <= abs(value) < 1e10:
        text = np.format_float_positional(value + 0.0, precision=10, fractional=False, trim="-")
    else:
        text = f"{value:.8g}"
    return with_decimal_sign(text)


def _ticks_for(values: Sequence[float]) -> list[float]:
    """Whole numbers get no ticks between them."""
    marks = ticks(min(values), max(values))
    if marks[1] - marks[0] < 1 and all(value % 1 == 0 for value in values):
        return sorted({round(mark) for mark in marks})
    return marks


def _axes(across: Axis, up: Axis, x_label: str, y_label: str) -> str:
    left, right, bottom, top = across.start, across.end, up.start, up.end
    guides = [f"M{across.pixel(tick)} {bottom}V{top}" for tick in across.ticks]
    guides += [f"M{left} {up.pixel(tick)}H{right}" for tick in up.ticks]
    return "".join(
        [
            f'<path d="{"".join(guides)}" stroke="#888" stroke-opacity=".3"/>',
            f'<path d="M{left} {top}V{bottom}H{right}" fill="none" stroke="#888"/>',
            *(_text(across.pixel(x), bottom + 18, tick_text(x)) for x in across.ticks),
            *(
                _text(left - 7, up.pixel(y) + 4, tick_text(y), 'text-anchor="end"')
                for y in up.ticks
            ),
            _text((left + right) / 2, bottom + 40, x_label, 'font-size="15"'),
            _text(-(top + bottom) / 2, 20, y_label, 'font-size="15" transform="rotate(-90)"'),
        ]
    )


def _line(
    number: int, xs: Sequence[float], ys: Sequence[float | None], across: Axis, up: Axis
) -> str:
    parts, stroke = [], _STROKES[number]
    for _is_gap, stretch in groupby(zip(xs, ys, strict=True), lambda point: point[1] is None):
        points = [(across.pixel(x), up.pixel(y)) for x, y in stretch if y is not None]
        path = " ".join(f"{x},{y}" for x, y in points)
        parts.append(f'<polyline fill="none" stroke-linejoin="round" {stroke} points="{path}"/>')
        if len(xs) <= MAX_DOTTED_POINTS or len(points) == 1:
            parts += [f'<circle cx="{x}" cy="{y}" r="3"/>' for x, y in points]
    return f'<g fill="{STYLES[number][0]}">{"".join(parts)}</g>'


def _legend(names: Sequence[str]) -> str:
    parts = []
    for number, name in enumerate(names):
        x, y = number % 2 * 320, number // 2 * LEGEND_ROW + 6
        label = name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"
        parts.append(f'<path d="M{x} {y}h40" {_STROKES[number]}/>')
        parts.append(_text(x + 48, y + 5, label, 'font-size="14" text-anchor="start"'))
    return "".join(parts)


def _text(x: float, y: float, text: str, looks: str = "") -> str:
    return f'<text x="{x}" y="{y}" {looks}>{escape(text)}</text>'
