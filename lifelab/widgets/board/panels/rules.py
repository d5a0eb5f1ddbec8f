"""The panel that edits the birth and survival rule."""

from functools import partial
from html import escape

from ipywidgets import HTML, Text, Widget

from lifelab.engine import Rule, parse_rule
from lifelab.game.state.exchange import set_edges
from lifelab.game.state.wording import edges_in_words
from lifelab.game.state.worlds import BoardEdges
from lifelab.language import N_, _
from lifelab.widgets.board.controls import group
from lifelab.widgets.board.player import Player

PRESETS = {
    "B3/S23": N_("Conway's Life"),
    "B36/S23": N_("HighLife"),
    "B3678/S34678": N_("Day and Night"),
    "B2/S": N_("Seeds"),
    "B3/S012345678": N_("Life without Death"),
    "B3/S12345": N_("Maze"),
    "B3/S45678": N_("Coral"),
    "B1357/S1357": N_("Replicator"),
    "B35678/S5678": N_("Diamoeba"),
}


def rule_panel(player: Player) -> Widget:
    game, controls = player.game, player.controls

    def rule() -> Rule:
        return game.steppers[0].rule

    def set_rule(text: str) -> None:
        game.set_rule(parse_rule(text))

    def switch_count(part: str, count: int, _on: bool) -> None:
        game.set_rule(rule()._replace(**{part: getattr(rule(), part) ^ {count}}))

    def row(part: str, label: str) -> Widget:
        def switch(count: int) -> Widget:
            return controls.switch(
                str(count),
                lambda: count in getattr(rule(), part),
                partial(switch_count, part, count),
                tooltip=f"{label} {count}",
            )

        return group("lifelab-counts", HTML(escape(label)), *map(switch, range(9)))

    presets = [(_(name), preset) for preset, name in PRESETS.items()] + [(_("your own rule"), "")]
    parts = [
        controls.choice(
            _("Known rules"),
            presets,
            lambda: str(rule()) if str(rule()) in PRESETS else "",
            lambda preset: set_rule(preset or str(rule())),
        ),
        controls.field(
            Text(description=_("Rule"), continuous_update=False),
            lambda: str(rule()),
            set_rule,
        ),
        edges_choice(player),
    ]
    return group(
        "lifelab-rules",
        group("lifelab-bar", *parts),
        row("birth", _("Neighbours for birth (B)")),
        row("survival", _("Neighbours for survival (S)")),
    )


def edges_choice(player: Player) -> Widget:
    kinds: list[BoardEdges] = ["torus", "dead", "endless"]
    options = [(edges_in_words(kind), kind) for kind in kinds]
    game = player.game
    return player.controls.choice(_("Edges"), options, game.edges, partial(set_edges, game))
