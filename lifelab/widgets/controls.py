"""The button that boards, verdicts and forms share."""

from collections.abc import Callable

from ipywidgets import Button, Layout

Action = Callable[[], object]


def button(
    label: str, action: Action, *, icon: str = "", tooltip: str = "", primary: bool = False
) -> Button:
    """A button that is as wide as its label in any language."""
    made = Button(
        description=label,
        icon=icon,
        tooltip=tooltip or label,
        button_style="primary" if primary else "",
        layout=Layout(width="auto", flex="0 0 auto"),
    )
    made.on_click(lambda _button: action())
    return made
