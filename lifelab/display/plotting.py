"""`plot`: a pupil's lists, checked and shown as a line chart."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from lifelab.display.chart import LARGEST, STYLES, Line, chart_svg
from lifelab.display.drawing import image_html
from lifelab.display.output import show_output
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import printable, shown

MAX_POINTS = 20_000
_EXAMPLE = 'plot(x, {"A": [1, 2, 3]}, ...)'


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


def checked_data(x: Any, series: object, log: bool) -> tuple[list[float], list[Line]]:
    """The x values and the named lines as plain floats, or a LifeError that says what is off."""
    if not isinstance(series, Mapping) or not series:
        raise LifeError(_("plot() needs a name for each line: {example}").format(example=_EXAMPLE))
    if len(series) > len(STYLES):
        message = _("plot() draws at most {limit} lines, and here are {count}.")
        raise LifeError(message.format(limit=len(STYLES), count=len(series)))
    xs = [_number("x", value) for value in _items("x", x)]
    lines: list[Line] = []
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
