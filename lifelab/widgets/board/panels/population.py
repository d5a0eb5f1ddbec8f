"""The live chart of the population. A plotting library would be too slow for every frame."""

from collections.abc import Sequence
from html import escape
from time import monotonic

from ipywidgets import HTML, Widget

from lifelab.language import _
from lifelab.widgets.board.player import Player

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 640, 150, 60, 22, 20
SHORTEST = 20  # generations on the axis
INTERVAL = 0.2  # seconds between two charts while the game runs


def population_panel(player: Player) -> Widget:
    panel, drawn_at = HTML().add_class("lifelab-chart"), float("-inf")

    def html() -> str:
        nonlocal drawn_at
        too_soon = player.game.running and monotonic() - drawn_at < INTERVAL
        if too_soon or panel.layout.display == "none":
            return str(panel.value)
        drawn_at = monotonic()
        return chart(list(player.game.populations))

    return player.controls.bind(panel, value=html)


def chart(records: Sequence[tuple[int, ...]]) -> str:
    """SVG of records (generation, population of each board), with a line for each board."""
    generations, *lanes = zip(*records, strict=True)
    first, last = generations[0], max(generations[-1], generations[0] + SHORTEST)
    most, floor = max(1, *map(max, lanes)), HEIGHT - BOTTOM
    xs = [LEFT + (each - first) / (last - first) * (WIDTH - LEFT) for each in generations]

    def line(number: int, lane: Sequence[int]) -> str:
        ys = (floor - population / most * (floor - TOP) for population in lane)
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
        return f'<polyline class="lifelab-line-{number}" points="{points}"/>'

    labels = [
        (LEFT, 12, "start", _("Population")),
        (LEFT - 6, TOP + 4, "end", most),
        (LEFT - 6, floor, "end", 0),
        (LEFT, HEIGHT - 4, "start", first),
        ((LEFT + WIDTH) // 2, HEIGHT - 4, "middle", _("Generation")),
        (WIDTH, HEIGHT - 4, "end", last),
    ]
    texts = "".join(
        f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(str(text))}</text>'
        for x, y, anchor, text in labels
    )
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{escape(_("Population"))}">'
        f'<path d="M{LEFT} {TOP}V{floor}H{WIDTH}"/>{texts}'
        f"{''.join(line(number, lane) for number, lane in enumerate(lanes))}</svg>"
    )
