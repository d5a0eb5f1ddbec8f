"""Line charts with labelled axes, drawn by pygal as a self-contained SVG picture."""

import math
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np
import pygal
from pygal.style import Style

from lifelab.display.drawing import image_html
from lifelab.display.output import show_output
from lifelab.errors import LifeError
from lifelab.language import _, with_decimal_sign
from lifelab.text import printable, shown

Values = list[float | None]

MAX_POINTS = 20_000
MAX_DOTTED_POINTS = 30
LARGEST = 1e100
# Each line has its own dashes as well as its own colour, for grey printers and colour-blind eyes.
COLOURS = ("#0072b2", "#d55e00", "#007f5f", "#222222", "#b0539a", "#a67c00", "#3d9bd1", "#777777")
DASHES = ("none", "10,4", "2,3", "10,3,2,3", "5,5", "18,4", "10,3,2,3,2,3", "2,7")
_EXAMPLE = 'plot(x, {"A": [1, 2, 3]}, ...)'
_SAMPLE_WIDTH = 40  # of a line in the legend

# The picture brings its own white paper, so it reads the same in every theme and on a poster.
_STYLE = Style(
    background="#fff",
    plot_background="#fff",
    foreground="#222",
    foreground_strong="#222",
    foreground_subtle="#ccc",
    colors=COLOURS,
    opacity="1",
    stroke_opacity="1",
    stroke_width="2.2",
    font_family="sans-serif",
    label_font_size=13,
    major_label_font_size=13,
    legend_font_size=14,
    title_font_size=15,
)
_CSS = "inline:.axis .guide.line{stroke:#ddd!important;stroke-dasharray:none!important}"


def plot(
    x: Iterable[float],
    series: Mapping[Any, Iterable[float | None]],
    *,
    x_label: str,
    y_label: str,
    title: str = "",
    log: bool = False,
) -> None:
    """Show one line for each entry of `series`; `log` makes the vertical axis logarithmic."""
    xs, lines = checked_data(x, series, log)
    x_label, y_label, title = (printable(str(text)) for text in (x_label, y_label, title))
    description = f"{title or y_label} ({x_label}): " + ", ".join(name for name, _ys in lines)
    svg = partial(chart_svg, xs, lines, x_label=x_label, y_label=y_label, title=title, log=log)
    rows = zip(xs, *(ys for _name, ys in lines), strict=True)
    table = ["\t".join("" if value is None else f"{value:g}" for value in row) for row in rows]
    printed = "\n".join([description, *table])
    show_output(lambda: image_html(svg(), description), description, printed=printed)


def checked_data(x: Any, series: Any, log: bool) -> tuple[list[float], list[tuple[str, Values]]]:
    """The x values and the named lines as plain floats, or a LifeError that says what is off."""
    if not isinstance(series, Mapping) or not series:
        raise LifeError(_("plot() needs a name for each line: {example}").format(example=_EXAMPLE))
    if len(series) > len(DASHES):
        message = _("plot() draws at most {limit} lines, and here are {count}.")
        raise LifeError(message.format(limit=len(DASHES), count=len(series)))
    xs = [_number("x", value) for value in _items("x", x)]
    lines = []
    for key, values in series.items():
        name = printable(str(key))
        ys = [None if value is None else _number(name, value) for value in _items(name, values)]
        if len(ys) != len(xs):
            message = _('The lists must be equally long: x has length {xs}, "{name}" has {ys}.')
            raise LifeError(message.format(xs=len(xs), name=name, ys=len(ys)))
        if log and any(y is not None and y <= 0 for y in ys):
            message = _('With log=True all values must be above 0, and in "{name}" one is not.')
            raise LifeError(message.format(name=name))
        lines.append((name, ys))
    if all(y is None for _name, ys in lines for y in ys):
        raise LifeError(_("There is nothing to plot yet: the lists hold no numbers."))
    return xs, lines


def chart_svg(
    xs: list[float],
    lines: list[tuple[str, Values]],
    *,
    x_label: str,
    y_label: str,
    title: str = "",
    log: bool = False,
) -> str:
    values = [y for _name, ys in lines for y in ys if y is not None]
    y_ticks = log_ticks(min(values), max(values)) if log else ticks(min(0, *values), max(values))
    height = _log_height if log else float
    chart = pygal.XY(
        style=_STYLE,
        css=["file://style.css", "file://graph.css", _CSS],
        js=[],
        width=720,
        height=380 + 21 * math.ceil(len(lines) / 2),
        explicit_size=True,
        margin_right=36,
        margin_bottom=26 + 21 * (len(lines) % 2),  # pygal leaves no room for a half-filled row
        title=title or None,
        x_title=x_label,
        y_title=y_label,
        legend_at_bottom=True,
        legend_at_bottom_columns=2,
        legend_box_size=14,
        truncate_legend=34,
        truncate_label=-1,
        show_x_guides=True,
        show_dots=len(xs) <= MAX_DOTTED_POINTS,
        dots_size=3,
        allow_interruptions=True,
        disable_xml_declaration=True,
    )
    chart.x_labels = [{"value": x, "label": tick_text(x)} for x in ticks(min(xs), max(xs))]
    chart.y_labels = [{"value": height(y), "label": tick_text(y)} for y in y_ticks]
    for (name, ys), dashes in zip(lines, DASHES, strict=False):
        points = [(x, None if y is None else height(y)) for x, y in zip(xs, ys, strict=True)]
        chart.add(name, points, stroke_style={"dasharray": dashes, "linejoin": "round"})
    chart.add_xml_filter(_without_scripts)
    chart.add_xml_filter(partial(_with_line_samples, count=len(lines)))
    return str(chart.render())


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


def _log_height(value: float) -> float:
    """pygal's own log scale would bend both axes. The offset keeps it from drawing an axis at 1."""
    return math.log10(value) + 1000


def _items(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | Mapping) or not np.iterable(values):
        raise LifeError(_('"{name}" must be a list of numbers.').format(name=name))
    items = list(islice(values, MAX_POINTS + 1))
    if len(items) > MAX_POINTS:
        message = _('"{name}" is too long: plot() draws at most {limit} points a line.')
        raise LifeError(message.format(name=name, limit=MAX_POINTS))
    return items


def _number(name: str, value: Any) -> float:
    if isinstance(value, Real | np.bool_) and -LARGEST <= value <= LARGEST:  # type: ignore[operator]
        return float(value)
    message = _('"{name}" holds {value}, which is no number that can be plotted.')
    raise LifeError(message.format(name=name, value=shown(value)))


def _without_scripts(root: Any) -> Any:
    definitions = root.find("defs")
    for script in definitions.findall("script"):
        definitions.remove(script)
    return root


def _with_line_samples(root: Any, count: int) -> Any:
    """Swap the legend's coloured squares for pieces of the lines, dashes and all."""
    for index in range(count):
        entry = root.find(f".//g[@id='activate-serie-{index}']")
        sample, text = entry.find("rect"), entry.find("text")
        left, middle = float(sample.get("x")), float(sample.get("y")) + 7
        sample.tag = "path"
        sample.attrib.clear()
        sample.set("d", f"M{left} {middle}h{_SAMPLE_WIDTH}")
        sample.set("stroke", COLOURS[index])
        sample.set("stroke-dasharray", DASHES[index])
        text.set("x", str(left + _SAMPLE_WIDTH + 8))
    return root
