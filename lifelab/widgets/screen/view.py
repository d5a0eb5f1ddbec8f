"""What a Screen looks like: the canvas, the Stop button, and what the program has to say."""

import asyncio
from functools import partial
from html import escape
from pathlib import Path

from ipywidgets import HTML, HBox, ToggleButton

from lifelab.game.view.input import Key
from lifelab.language import _
from lifelab.widgets.canvas.container import Container, key_hint
from lifelab.widgets.canvas.surface import Surface
from lifelab.widgets.controls import button
from lifelab.widgets.screen.events import KEY_SIGNS, EventQueue

PRINTED_LINES = 8
PRINTED_CHARACTERS = 2000
STYLE = Path(__file__).with_name("view.css").read_text(encoding="utf-8")


class ScreenView(Container):
    """One run of a program. Stopping or closing the view cancels its task."""

    task: asyncio.Task[None] | None = None

    def __init__(self, width: int, height: int) -> None:
        self.queue = EventQueue(width, height)
        self.surface = Surface(
            width,
            height,
            label=_("The screen of your program"),
            on_pointer=self.queue.add_pointers,
            on_key=self.queue.add_key,
        )
        self.stop_button = ToggleButton(description=_("Stop"), icon="stop")
        self.stop_button.observe(lambda _change: self.end(), "value")
        self.status = HTML().add_class("lifelab-ended")
        self.problem = HTML().add_class("lifelab-said")
        self.printed = HTML().add_class("lifelab-said")
        self.has_ended = False
        self._printed = ""
        self._set_status(_("Stopped."))
        hint = key_hint({"⌨": _("The keys now go to your program.")})
        self.bar = HBox([self.stop_button, self.status, hint, HTML(f"<style>{STYLE}</style>")])
        self.touch_keys = HBox().add_class("lifelab-touch-keys")
        super().__init__([self.surface, self.touch_keys, self.bar, self.problem, self.printed])
        self.add_class("lifelab-screen")

    def offer_keys(self, names: list[str]) -> None:
        """Buttons in place of keys. They show only on a touch screen."""
        labels = KEY_SIGNS | {"space": _("Space")}
        self.touch_keys.children = [
            button(labels.get(name, name.upper()), partial(self.queue.add_key, Key(name)))
            for name in names
        ]

    def end(self, reason: str = "") -> None:
        if self.has_ended:
            return
        self.has_ended = True
        if self.task:
            self.task.cancel()
        if reason:
            self._set_status(reason)
        self.stop_button.value = self.stop_button.disabled = True

    def tell(self, problem: str) -> None:
        self.problem.value = f'<pre role="alert">{_as_html(problem)}</pre>'

    def add_printed(self, text: str) -> None:
        if text:
            lines = (self._printed + text)[-PRINTED_CHARACTERS:].splitlines(keepends=True)
            self._printed = "".join(lines[-PRINTED_LINES:])
            self.printed.value = f"<pre>{_as_html(self._printed)}</pre>"

    def close(self) -> None:
        self.has_ended = True
        if self.task and not self.task.get_loop().is_closed():
            self.task.cancel()
        super().close()

    def _set_status(self, reason: str) -> None:
        self.status.value = escape(reason + " " + _("Run the cell to start again."))


def _as_html(text: str) -> str:
    return escape(text.encode(errors="replace").decode())  # half a surrogate pair cannot be sent
