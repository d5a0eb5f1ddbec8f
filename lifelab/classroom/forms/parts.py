"""What the teacher's two forms share: fields, file choosers and the place for messages."""

import os
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

import ipywidgets as w

from lifelab.language import _

STYLE = """<style>
.lifelab-desk { max-width: 1000px; }
.lifelab-desk .widget-html-content { line-height: 1.45; align-self: center; }
.lifelab-desk .widget-html-content p { margin: .4em 0; }
.lifelab-desk .widget-html-content pre { line-height: 1.3; white-space: pre-wrap; }
.lifelab-desk .lm-TabBar-tab { flex-basis: 14em !important; }
.lifelab-desk-frame { border: 1px solid var(--jp-border-color2); }
.lifelab-desk-frame > * { flex-shrink: 0; }
</style>"""


def labelled(widget: w.Widget, label: str, width: str = "620px") -> w.Widget:
    widget.description = label
    widget.style.description_width = "170px"
    widget.layout = w.Layout(width=width, max_width="98%")
    return widget


def row(*children: w.Widget) -> w.HBox:
    return w.HBox(children, layout=w.Layout(flex_flow="row wrap", align_items="center"))


def offer(chooser: w.Dropdown, paths: Iterable[Path], nothing: str) -> None:
    """Fills a dropdown with paths. What was chosen stays chosen."""
    before, paths = chooser.value, list(paths)
    chooser.options = [(nothing, None), *((str(path), path) for path in paths)]
    chooser.index = paths.index(before) + 1 if before in paths else 0


class Messages(w.Output):
    """An Output, since JupyterLab resolves links to files there and not in an HTML widget."""

    outputs: tuple[dict[str, object], ...]

    def clear(self) -> None:
        self.outputs = ()

    def show_error(self, error: Exception) -> None:
        self._show(f'<div class="alert alert-danger" role="alert">⚠ {escape(str(error))}</div>')

    def show_files(self, files: Mapping[Path, str], notes: Sequence[str]) -> None:
        lines = "".join(f"<p>{escape(note)}</p>" for note in notes)
        links = "".join(f"<li>{_link(path)} – {escape(text)}</li>" for path, text in files.items())
        done = _("Done.")
        self._show(f"<p><b>✓ {escape(done)}</b></p>{lines}<ul>{links}</ul>")

    def _show(self, html: str) -> None:
        data = {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'}
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def _link(path: Path) -> str:
    if path.is_absolute() or os.pardir in path.parts:
        return escape(str(path))  # it may lie outside what JupyterLab serves
    return f'<a href="{quote(path.as_posix())}">{escape(str(path))}</a>'
