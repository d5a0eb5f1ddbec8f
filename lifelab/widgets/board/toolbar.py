"""The controls that every board has. Those that its step does not need wait behind “More”."""

from functools import partial
from html import escape
from math import ceil

from ipywidgets import Box, IntSlider, SelectionSlider, Widget

from lifelab.game.state.wording import world_in_words
from lifelab.game.view.tools import Tool
from lifelab.language import _, with_decimal_sign
from lifelab.patterns import pattern
from lifelab.widgets.board.controls import extra, group
from lifelab.widgets.board.player import Player

TOP_SPEED = 60
STRIDES = (1, 2, 4, 8, 16, 32, 64)
STAMPS = ("block", "blinker", "glider")


def side(player: Player, *, clear: bool, reseed: bool, stamps: bool) -> list[Widget]:
    """What stands beside a single board. The flags say what shows without “More”."""
    return [
        readout(player),
        world_line(player, 0),
        buttons(player, clear=clear, reseed=reseed),
        tool_buttons(player, stamps=stamps),
        speed_slider(player),
        _zooming(player),
    ]


def _zooming(player: Player) -> Box:
    """In view while the world does not fit the canvas, and built only when that first happens."""
    box = Box().add_class("lifelab-zooming")

    def parts() -> tuple[Widget, ...]:
        is_due = player.viewport.is_partial and not box.children
        return (stride_slider(player), zoom_buttons(player)) if is_due else tuple(box.children)

    player.controls.bind(box.layout, display=lambda: None if player.viewport.is_partial else "none")
    return player.controls.bind(box, children=parts)


def world_line(player: Player, lane: int) -> Widget:
    """Name, rule, edges and size. What differs from Life on the torus stands out."""

    def html() -> str:
        phrases = [(player.game.setup.name, False), *world_in_words(player.game, lane)]
        marked = (
            f"<b>{escape(words)}</b>" if is_unusual else f"<span>{escape(words)}</span>"
            for words, is_unusual in phrases
            if words
        )
        return " · ".join(marked)

    return player.controls.text("lifelab-world", html)


def readout(player: Player) -> Widget:
    """The generation and, for a single board, the population."""
    game = player.game

    def html() -> str:
        figures = {_("Generation"): game.now.generation}
        if len(game.steppers) == 1:
            figures[_("Population")] = game.world.population
        return "".join(f"<p>{escape(name)} <b>{n}</b></p>" for name, n in figures.items())

    return player.controls.text("lifelab-readout", html)


def buttons(player: Player, *, clear: bool, reseed: bool) -> Box:
    game, button, bind = player.game, player.controls.button, player.controls.bind
    play = bind(
        button("", game.toggle).add_class("lifelab-play"),
        description=lambda: _("Pause") if game.running else _("Start"),
        icon=lambda: "pause" if game.running else "play",
    )
    back = button(_("Back"), game.back, icon="step-backward", tooltip=_("One step back"))
    restart = button(
        _("To the start"), game.restart, icon="fast-backward", tooltip=_("Back to the last drawing")
    )
    undo = button(_("Undo"), game.undo, icon="undo", tooltip=_("Take back the last change"))
    refill = bind(
        button(_("Reseed"), game.reseed, icon="random"),
        tooltip=lambda: _("Fill the board at random, with the density {density}").format(
            density=with_decimal_sign(f"{game.setup.density:g}")
        ),
    )
    return group(
        "lifelab-buttons",
        play,
        bind(back, disabled=lambda: not game.steps),
        button(_("Step"), game.step, icon="step-forward", tooltip=_("One generation on")),
        bind(restart, disabled=lambda: not game.can_restart),
        extra(button(_("Clear"), game.clear, icon="trash"), unless=clear),
        extra(refill, unless=reseed),
        bind(undo if clear else undo.add_class("lifelab-undo"), disabled=lambda: not game.edits),
    )


def tool_buttons(player: Player, *, stamps: bool) -> Box:
    tools = player.tools
    kit = [
        extra(tool(player, "pen", _("Pen"), "pencil")),
        extra(tool(player, "eraser", _("Eraser"), "eraser")),
    ]
    if player.view == "preview":
        kit.insert(0, ask_tool(player).add_class("lifelab-wide"))

    def stamp(name: str) -> Widget:
        shape = pattern(name)
        label = shape.name[:1].upper() + shape.name[1:]
        return player.controls.switch(
            label,
            lambda: tools.tool == "stamp" and tools.stamp_source.name == shape.name,
            lambda on: tools.take_stamp(shape) if on else tools.take("pen"),
            tooltip=_("Stamp: {name}").format(name=label),
        ).add_class(f"lifelab-{name}")

    shapes = group("lifelab-stamps", *map(stamp, STAMPS))
    return group("lifelab-buttons", *kit, extra(shapes, unless=stamps))


def tool(player: Player, name: Tool, label: str, icon: str) -> Widget:
    tools = player.tools
    return player.controls.switch(
        label, lambda: tools.tool == name, lambda on: tools.take(name if on else "pen"), icon=icon
    )


def ask_tool(player: Player) -> Widget:
    return tool(player, "ask", _("Why?"), "question-circle")


def speed_slider(player: Player) -> Widget:
    game = player.game
    slider = IntSlider(
        description=_("Speed"),
        min=1,
        max=max(TOP_SPEED, ceil(game.speed)),
        tooltip=_("Frames a second"),
    )
    return player.controls.field(slider, lambda: round(game.speed), partial(setattr, game, "speed"))


def stride_slider(player: Player) -> Widget:
    slider = SelectionSlider(description=_("Generations a frame"), options=STRIDES)
    game = player.game
    player.controls.field(slider, lambda: game.stride, partial(setattr, game, "stride"))
    return slider.add_class("lifelab-long-label")


def zoom_buttons(player: Player) -> Box:
    button = player.controls.button
    return group(
        "lifelab-buttons",
        button(_("Zoom in"), lambda: player.viewport.zoom_by(1), icon="search-plus"),
        button(_("Zoom out"), lambda: player.viewport.zoom_by(-1), icon="search-minus"),
        button(_("Show all"), lambda: player.viewport.fit(player.game.world.extent), icon="expand"),
        tool(player, "move", _("Move"), "arrows"),
    )
