"""An ipycanvas canvas that takes whole frames, survives a reload and reports clean input."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import Any

import anywidget
import ipycanvas
import numpy as np
from ipywidgets import Box
from traitlets import Unicode

from lifelab.game.view.input import Key, Pointer, key_name
from lifelab.game.view.shapes import Frame, Rects, Texts
from lifelab.widgets.canvas.backpressure import Backpressure
from lifelab.widgets.canvas.picture import pixels_of

HERE = Path(__file__).parent

BEHIND_INTERVAL = 0.1  # a cell that is still running hears no answers, but may want to animate


class _Bridge(anywidget.AnyWidget):
    """The script beside the canvas: input, focus and acknowledgements.

    Nothing is sent to it once it is made: an anywidget that took over 2 s to load, as on a slow
    laptop, never hears the kernel again. It listens to the canvas and reads CSS classes instead.
    """

    _esm = (HERE / "surface.js").read_text(encoding="utf-8")
    _css = (HERE / "surface.css").read_text(encoding="utf-8")
    label = Unicode().tag(sync=True)
    canvas_id = Unicode().tag(sync=True)


class Surface(Box):
    """A canvas of `width` × `height` pixels that shrinks to fit. It belongs in a Container."""

    def __init__(
        self,
        width: int,
        height: int,
        *,
        label: str,
        on_pointer: Callable[[list[Pointer]], None],
        on_key: Callable[[Key], None],
    ) -> None:
        self._canvas = ipycanvas.Canvas(width=width, height=height)
        self._bridge = _Bridge(label=label, canvas_id=self._canvas.model_id)
        self._bridge.on_msg(self._receive)
        self._on_pointer, self._on_key = on_pointer, on_key
        self._frame: Frame = []
        self._stale = False  # whether the browser may be showing something else than the frame
        self._sent_at = float("-inf")
        self._backpressure = Backpressure()
        super().__init__([self._canvas, self._bridge])
        self.add_class("lifelab-surface")
        self.resize(width, height)

    def resize(self, width: int, height: int, *, snap: int = 1) -> None:
        """Set the size. The shown width is a multiple of `snap`, which keeps grid lines even."""
        room = f"min({width}px, var(--lifelab-width), var(--lifelab-height) * {width / height:.4f})"
        self.layout.max_width = room
        self.layout.width = f"round(down, {room}, {snap}px)"
        if (width, height) != (self._canvas.width, self._canvas.height):
            self._canvas.width, self._canvas.height = width, height
            self._ask(repaint=True)  # the browser may wipe the canvas after the next frame

    def listen(self, *, hover: bool, zoom: bool) -> None:
        """Whether to report a pointer that only hovers, and Ctrl with the wheel."""
        for name, wanted in (("lifelab-hover", hover), ("lifelab-zoom", zoom)):
            (self.add_class if wanted else self.remove_class)(name)

    def paint(self, frame: Frame) -> None:
        """Show a frame that covers the whole canvas. It may be skipped, but never the last one."""
        self._frame, self._stale = frame, True
        if not self.behind or monotonic() - self._sent_at > BEHIND_INTERVAL:
            self._send_frame()

    def pixels(self) -> np.ndarray:
        """What the last frame looks like."""
        return pixels_of(self._frame, self._canvas.width, self._canvas.height)

    @property
    def behind(self) -> bool:
        """Whether the browser is slow, scrolled elsewhere, gone, or was never there."""
        return self._backpressure.behind

    async def caught_up(self) -> None:
        """Wait while the browser is behind. That can be for ever, so call it only in a task."""
        await self._backpressure.caught_up()

    def close(self) -> None:
        # A frame that reaches a closed canvas breaks every canvas on the page, and one may be on
        # its way. So the canvas stays, and only gives back its memory.
        if getattr(self, "comm", None) is not None:
            self._canvas.width = self._canvas.height = 1
            self._bridge.on_msg(self._receive, remove=True)
            self._bridge.close()
            self._bridge.layout.close()
            self._frame = []
        super().close()

    def _send_frame(self) -> None:
        if self.comm is None:
            return
        self._stale, self._sent_at = False, monotonic()
        _draw(self._canvas, self._frame)
        if self._backpressure.count_frame():
            self._ask()

    def _ask(self, *, repaint: bool = False) -> None:
        self._canvas.send({"number": self._backpressure.ask(), "repaint": repaint})

    def _receive(self, _bridge: object, message: dict[str, Any], _buffers: object) -> None:
        if message["type"] == "pointer":
            self._on_pointer([Pointer(*event) for event in message["events"]])
        elif message["type"] == "key":
            self._on_key(Key(key_name(message["key"]), message["repeat"], message["shift"]))
        else:  # an answer; without a number, the canvas has just come into view
            self._backpressure.answer(message.get("number"))
            if self._stale or message["repaint"]:
                self._send_frame()


def _draw(canvas: ipycanvas.Canvas, frame: Frame) -> None:
    """Send a frame as one message."""
    # A reloaded page no longer knows which canvas is meant, so every batch has to say it again.
    ipycanvas.canvas._CANVAS_MANAGER._current_canvas = None
    batch = ipycanvas.hold_canvas()
    batch.__enter__()
    try:
        for part in frame:
            if isinstance(part, Rects):
                _draw_rects(canvas, part)
            else:
                _draw_texts(canvas, part)
    finally:  # in a `with`, an interrupt would leave every canvas batching for good
        batch.__exit__(None, None, None)


def _draw_rects(canvas: ipycanvas.Canvas, rects: Rects) -> None:
    colour, *box = rects
    count = np.broadcast(*box).size
    if count and isinstance(colour, np.ndarray):
        canvas.fill_styled_rects(np.broadcast_to(box[0], count), *box[1:], colour)
    elif count:
        canvas.fill_style = "#{:02x}{:02x}{:02x}".format(*colour)
        (canvas.fill_rects if any(np.ndim(side) for side in box) else canvas.fill_rect)(*box)


def _draw_texts(canvas: ipycanvas.Canvas, texts: Texts) -> None:
    canvas.fill_style = "#{:02x}{:02x}{:02x}".format(*texts.colour)
    canvas.font = f"600 {texts.size}px system-ui, sans-serif"
    canvas.text_align, canvas.text_baseline = "center", "middle"
    for item in texts.items:
        canvas.fill_text(*item)
