"""The widget around a player: what Board, the playground and side_by_side have in common."""

from collections.abc import Sequence
from pathlib import Path

import anywidget
from ipywidgets import Widget

from lifelab.engine import Cell, Grid, parse_rule
from lifelab.game.state.exchange import live_cells, put_grid
from lifelab.game.state.initial_world import Start
from lifelab.language import _
from lifelab.patterns import Pattern
from lifelab.widgets.board import messages
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.panels.drawer import drawer
from lifelab.widgets.board.player import Player
from lifelab.widgets.canvas.container import Container, key_hint

HERE = Path(__file__).parent


class _Skin(anywidget.AnyWidget):
    """Brings the style sheet, and the labels for screen readers that ipywidgets leaves out."""

    _esm = (HERE / "board.js").read_text(encoding="utf-8")
    _css = (HERE / "board.css").read_text(encoding="utf-8")


class GameWidget(Container):
    def __init__(
        self,
        player: Player,
        stage: Sequence[Widget],
        *,
        below: Sequence[Widget] = (),
        labels: Sequence[str] = (),
    ) -> None:
        self._player = player
        text = player.controls.text
        keys = {
            _("Space"): _("start or pause"),
            "C": _("clear"),
            "N": _("step"),
            "B": _("back"),
            "← ↑ ↓ →": _("choose a cell"),
            "Enter": _("draw"),
        }
        super().__init__(
            [
                _Skin(),
                group("lifelab-stage", *stage),
                text("lifelab-problems", lambda: messages.problems(player, labels)),
                text("lifelab-explanation", lambda: messages.explanation(player)),
                text("lifelab-prints", lambda: messages.prints(player)),
                *below,
                key_hint(keys),
                drawer(player),
            ]
        )
        self.add_class("lifelab-board")
        player.refresh()

    @property
    def grid(self) -> Grid | set[Cell]:
        """A copy of the live cells: an array of 0 and 1, or a set. Assigning begins anew."""
        return live_cells(self._player.game)

    @grid.setter
    def grid(self, grid: Start) -> None:
        self._player.notice = ""
        if isinstance(grid, Pattern):
            self._player.open(grid)
        else:
            put_grid(self._player.game, grid)
        self._player.refresh()

    @property
    def rule(self) -> str:
        """The rule that the board has now, such as "B3/S23"."""
        return str(self._player.game.steppers[0].rule)

    @rule.setter
    def rule(self, rule: str) -> None:
        self._player.game.set_rule(parse_rule(rule))
        self._player.refresh()

    @property
    def generation(self) -> int:
        return self._player.game.now.generation

    @property
    def running(self) -> bool:
        return self._player.game.running

    @running.setter
    def running(self, running: bool) -> None:
        self._player.game.running = bool(running)
        self._player.refresh()

    def close(self) -> None:
        """Stop the game and take the board off the page."""
        if getattr(self, "comm", None) is not None:
            self._player.close()
            super().close()
