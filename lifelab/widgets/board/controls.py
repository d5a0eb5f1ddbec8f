"""Buttons, sliders and texts that are bound to a board's state in both directions."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any

from ipywidgets import HTML, Box, Button, Dropdown, ToggleButton, Widget

from lifelab.widgets.controls import Action

# board.css lays these out. A layout and a style would each be a widget of its own to send.
Group, Press, Switch, Text = (
    type(kind.__name__, (kind,), {"layout": None, "style": None})
    for kind in (Box, Button, ToggleButton, HTML)
)


class Controls:
    """Makes controls. Each hands its action to `act`, and shows the state again on `sync`."""

    def __init__(self, act: Callable[[Action], None]) -> None:
        self.act = act
        self._bindings: list[tuple[Widget, str, Callable[[], object]]] = []
        self._syncing = False

    def sync(self) -> None:
        self._syncing = True
        try:
            for widget, trait, read in self._bindings:
                setattr(widget, trait, read())
        finally:
            self._syncing = False

    def bind(self, widget: Widget, **traits: Callable[[], object]) -> Widget:
        """Keep some traits of a widget at what their functions give."""
        for trait, read in traits.items():
            setattr(widget, trait, read())
            self._bindings.append((widget, trait, read))
        return widget

    def field(
        self, widget: Widget, read: Callable[[], object], write: Callable[[Any], object]
    ) -> Widget:
        """Bind a widget's value, and call `write` when the pupil changes it."""

        def changed(change: dict[str, Any]) -> None:
            if not self._syncing:
                self.act(partial(write, change["new"]))

        self.bind(widget, value=read).observe(changed, "value")
        return widget

    def button(self, label: str, action: Action, *, icon: str = "", tooltip: str = "") -> Button:
        made = Press(description=label, icon=icon, tooltip=tooltip or label)
        made.on_click(lambda _button: self.act(action))
        return made

    def switch(
        self, label: str, read: Callable[[], bool], write: Callable[[bool], object], **looks: str
    ) -> ToggleButton:
        return self.field(Switch(description=label, **looks), read, write)

    def choice(
        self,
        label: str,
        options: Sequence[tuple[str, object]],
        read: Callable[[], object],
        write: Callable[[Any], object],
    ) -> Dropdown:
        return self.field(Dropdown(description=label, options=options), read, write)

    def text(self, css_class: str, html: Callable[[], str]) -> HTML:
        return self.bind(Text().add_class(css_class), value=html)


def note(text: str) -> HTML:
    return Text(escape(text)).add_class("lifelab-note")


def extra(widget: Widget, *, unless: bool = False) -> Widget:
    """Have board.css hide a control until “More” is switched on."""
    return widget if unless else widget.add_class("lifelab-extra")


def group(css_class: str, *children: Widget) -> Box:
    """A box that board.css lays out."""
    return Group(children).add_class(css_class)
