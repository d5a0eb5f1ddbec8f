"""The box around a surface and its controls."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ipywidgets import HTML, Box, VBox, Widget

from lifelab.language import _
from lifelab.widgets.canvas.picture import png_of
from lifelab.widgets.canvas.reruns import on_rerun
from lifelab.widgets.canvas.surface import Surface


class Container(VBox):
    """Keeps plain keys from JupyterLab, and closes with all it holds when its cell runs again."""

    def __init__(self, children: Sequence[Widget] = ()) -> None:
        super().__init__(children)
        self.add_class("lifelab-shell")
        on_rerun(self.close)

    def close(self) -> None:
        if getattr(self, "comm", None) is not None:
            super().close()
            _close_parts(self)

    def _repr_mimebundle_(self, **options: object) -> dict[str, object]:
        """Widgets are not saved, so exports and previews get a picture of how this one began."""
        bundle = dict(super()._repr_mimebundle_(**options))
        pictures = [surface.pixels() for surface in _surfaces_in(self)]
        if any(picture.any() for picture in pictures):  # a Screen is shown before it is drawn on
            bundle["image/png"] = b64encode(png_of(pictures)).decode()
        return bundle

    def __repr__(self) -> str:
        """Short, because it is saved in the notebook."""
        return f"<{type(self).__name__}>"


def key_hint(keys: dict[str, str]) -> HTML:
    """A line of keys and their meanings, shown while a surface in its Container has the focus."""
    listed = " ".join(
        f"<span><kbd>{escape(key)}</kbd> {escape(meaning)}</span>" for key, meaning in keys.items()
    )
    invitation = escape(_("Click in the picture to use the keys."))
    hint = HTML(
        f'<p class="lifelab-unfocused">{invitation}</p><p class="lifelab-keys">{listed}</p>'
    )
    return hint.add_class("lifelab-hint")


def _surfaces_in(widget: Widget) -> list[Surface]:
    if isinstance(widget, Surface):
        return [widget]
    return [found for child in getattr(widget, "children", ()) for found in _surfaces_in(child)]


def _close_parts(widget: Widget) -> None:
    parts = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    if isinstance(widget, Box) and not isinstance(widget, Surface):
        parts += widget.children
    for part in parts:
        part.close()
        _close_parts(part)
