"""The live chart of the population."""

from collections.abc import Sequence
from time import monotonic

from ipywidgets import HTML, Widget

from lifelab.display.chart import chart_svg
from lifelab.language import _
from lifelab.widgets.board.player import Player

HEIGHT = 220  # pixels
MIN_GENERATIONS = 20  # on the axis
INTERVAL = 0.2  # seconds between two charts while the game runs


def population_panel(player: Player) -> Widget:
    panel, drawn_at = HTML().add_class("lifelab-chart"), float("-inf")

    def html() -> str:
        nonlocal drawn_at
        too_soon = player.game.running and monotonic() - drawn_at < INTERVAL
        if too_soon or "lifelab-closed" in panel._dom_classes:
            return str(panel.value)
        drawn_at = monotonic()
        return _chart(player.game.populations)

    return player.controls.bind(panel, value=html)


def _chart(records: Sequence[tuple[int, ...]]) -> str:
    """A line for each board, from records (generation, population of each board)."""
    generations, *lanes = zip(*records, strict=True)
    xs = [*generations, generations[0] + MIN_GENERATIONS]
    lines = [("", [*lane, None]) for lane in lanes]
    return chart_svg(xs, lines, x_label=_("Generation"), y_label=_("Population"), height=HEIGHT)
