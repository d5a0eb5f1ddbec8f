"""The panel that edits the birth and survival rule."""

from functools import partial
from html import escape

from ipywidgets import HTML, Text, Widget

from lifelab.engine import parse_rule
from lifelab.game.stepper import check_rule_for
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
    stepper, controls = player.game.steppers[0], player.controls

    def set_rule(text: str) -> None:
        rule = parse_rule(text)
        check_rule_for(player.game.world, rule)
        stepper.rule = rule

    def switch_count(part: str, count: int, _on: bool) -> None:
        set_rule(str(stepper.rule._replace(**{part: getattr(stepper.rule, part) ^ {count}})))

    def row(part: str, label: str) -> Widget:
        def switch(count: int) -> Widget:
            return controls.switch(
                str(count),
                lambda: count in getattr(stepper.rule, part),
                partial(switch_count, part, count),
                tooltip=f"{label} {count}",
            )

        return group("lifelab-counts", HTML(escape(label)), *map(switch, range(9)))

    presets = [(_(name), rule) for rule, name in PRESETS.items()] + [(_("your own rule"), "")]
    parts = [
        controls.choice(
            _("Known rules"),
            presets,
            lambda: str(stepper.rule) if str(stepper.rule) in PRESETS else "",
            lambda rule: set_rule(rule or str(stepper.rule)),
        ),
        controls.field(
            Text(description=_("Rule"), continuous_update=False),
            lambda: str(stepper.rule),
            set_rule,
        ),
    ]
    if player.game.world.shape:
        parts.append(edges_choice(player))
    return group(
        "lifelab-rules",
        group("lifelab-bar", *parts),
        row("birth", _("Neighbours for birth (B)")),
        row("survival", _("Neighbours for survival (S)")),
    )


def edges_choice(player: Player) -> Widget:
    stepper = player.game.steppers[0]
    options = [(_("torus"), "torus"), (_("dead edges"), "dead")]
    return player.controls.choice(
        _("Edges"), options, lambda: stepper.edges, partial(setattr, stepper, "edges")
    )
