"""A verdict as self-contained HTML, with its counterexample in pictures."""

from collections.abc import Collection, Iterator
from html import escape
from typing import Any

import numpy as np

from lifelab.display.drawing import grid_svg, image_html, numbers_svg
from lifelab.engine import Cell
from lifelab.exercises.judging.counterexamples import differing_cells, short
from lifelab.exercises.literals import as_table
from lifelab.exercises.prose import figures
from lifelab.exercises.result import Counterexample, Result, State
from lifelab.language import N_, _

MAX_SIDE = 64  # larger values are described, not drawn

# The states differ in sign and word, not only in colour, and suit light and dark pages.
_STATES: dict[State, tuple[str, str, str]] = {
    "right": ("✔", N_("Solved"), "46,160,67"),
    "wrong": ("✘", N_("Not solved yet"), "230,126,34"),
    "open": ("○", N_("Not attempted yet"), "128,128,128"),
}


def result_html(result: Result) -> str:
    sign, heading, colour = _STATES[result.state]
    style = (
        f"border-left:6px solid rgb({colour});background-color:rgba({colour},0.12);"
        "padding:8px 14px;margin:4px 0;max-width:900px;line-height:1.45"
    )
    lines = "".join(f"<div>{escape(line)}</div>" for line in result.message.splitlines())
    example = counterexample_html(result.counterexample) if result.counterexample else ""
    return (
        f'<div class="lifelab-result lifelab-{result.state}" style="{style}">'
        f"<div><strong>{sign} {escape(_(heading))}</strong></div>{lines}{example}</div>"
    )


def counterexample_html(example: Counterexample) -> str:
    html = figures(_panels(example))
    notes = []
    if example.cell:
        notes.append(_("The frame shows the cell; its live neighbours are numbered."))
    if _differences(example):
        notes.append(_("In the results, frames show where they differ."))
    if notes:
        html += f'<div style="font-size:90%">{escape(" ".join(notes))}</div>'
    if example.printed:
        caption = escape(_("Your function printed:"))
        lines = "\n".join(example.printed.splitlines()[:12])
        html += f"<div>{caption}</div><pre>{escape(lines)}</pre>"
    return html


def _panels(example: Counterexample) -> Iterator[tuple[str, str]]:
    values = [*example.arguments.values(), example.result, example.expected]
    values += example.changed.values()
    box = _box([value for value in values if _is_world(value)])
    focus = [example.cell] if example.cell else []
    for place, (name, value) in enumerate(example.arguments.items()):
        if place == 0:
            yield _value_html(value, box, focus, example.neighbours), name
        else:
            yield _value_html(value, box), name
    for name, value in example.changed.items():
        caption = _("{name} after the call").format(name=name)
        yield _value_html(value, box, differing_cells(value, example.arguments[name])), caption
    marked = _differences(example)
    if example.has_result:
        shown = marked if example.has_expected else focus
        yield _value_html(example.result, box, shown), _("Your result")
    if example.has_expected:
        yield _value_html(example.expected, box, marked), _("The right result")
    if example.counted:
        counted = numbers_svg(np.array(example.counted, dtype=float), marked=focus)
        yield image_html(counted, _("A grid")), _("How often you count each place")


def _differences(example: Counterexample) -> Collection[Cell]:
    if not example.has_result or not example.has_expected:
        return ()
    if _is_world(example.result) and _is_world(example.expected):
        return set(example.result ^ example.expected)
    return differing_cells(example.result, example.expected)


def _value_html(
    value: Any,
    box: tuple[range, range] | None,
    marked: Collection[Cell] = (),
    neighbours: Collection[Cell] = (),
) -> str:
    if box and _is_world(value):
        rows, cols = box
        grid = [[(row, col) in value for col in cols] for row in rows]
        moved = [(row - rows[0], col - cols[0]) for row, col in marked]
        return f"{image_html(grid_svg(grid, marked=moved), _('A grid'))}<div>{_code(value)}</div>"
    table = as_table(value)
    if table is None or max(np.shape(table)) > MAX_SIDE:
        return _swatch(value) + _code(value)
    if np.isin(table, (0, 1)).all():
        numbers = {cell: number for number, cell in enumerate(neighbours, start=1)}
        svg = grid_svg(table, marked=marked, numbers=numbers)
    else:
        svg = numbers_svg(np.array(table, dtype=float), marked=marked)
    return image_html(svg, _("A grid"))


def _code(value: Any) -> str:
    text = value[:2000] if isinstance(value, str) and "\n" in value else short(value)
    style = "margin:0;padding:4px;text-align:left;white-space:pre-wrap;max-width:260px"
    return f'<pre style="{style}">{escape(text)}</pre>'


def _swatch(value: Any) -> str:
    """A patch of colour, if the value reads as one."""
    is_triple = isinstance(value, tuple) and len(value) == 3 and as_table([list(value)])
    if not is_triple or not 50 <= max(value) <= 255 or min(value) < 0:
        return ""
    colour = ",".join(str(int(part)) for part in value)
    return f'<div style="height:28px;background-color:rgb({colour})"></div>'


def _is_world(value: Any) -> bool:
    return isinstance(value, set) and all(
        isinstance(cell, tuple) and [type(part) for part in cell] == [int, int] for cell in value
    )


def _box(worlds: list[set[Cell]]) -> tuple[range, range] | None:
    """The rows and columns that hold all these sets of cells, if they are few enough to draw."""
    cells = set().union(*worlds)
    if not cells:
        return None
    rows, cols = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*cells, strict=True))
    return (rows, cols) if max(rows.stop - rows.start, cols.stop - cols.start) <= MAX_SIDE else None
