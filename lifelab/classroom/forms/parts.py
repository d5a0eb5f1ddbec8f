"""What the teacher's two forms share: fields, file choosers and the place for messages."""

import os
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote

import ipywidgets as w

from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.assignment_file import ENDING, packed
from lifelab.classroom.files import Written, file_errors, folder_files
from lifelab.language import _
from lifelab.runtime.contents import zipped

# An image that fails to load runs its handler. The observer waits until the message is laid out.
INTO_VIEW = """<img hidden alt="" src="data:," onerror="new ResizeObserver(([{target}], watch) => {
if (target.offsetHeight) { watch.disconnect(); target.scrollIntoView({block: 'nearest'}); }
}).observe(this.parentNode)">"""
AS_BLOB = """if (!this.href.startsWith('blob:')) this.href = window.URL.createObjectURL(new Blob(
[Uint8Array.from(atob(this.parentNode.dataset.content), c => c.charCodeAt())], {type: this.type}))
"""


def labelled(widget: w.Widget, label: str, width: str = "620px") -> w.Widget:
    widget.description = label
    widget.style.description_width = "170px"
    widget.layout = w.Layout(width=width, max_width="98%")
    return widget


def number_field(value: str, tooltip: str) -> w.Text:
    """Text, since a browser's number field may read 1,5 as 15."""
    return w.Text(value, tooltip=tooltip, layout=w.Layout(width="52px", flex="0 0 auto"))


def alert(text: str) -> str:
    return f'<span class="lifelab-desk-alert" role="alert">⚠ {escape(text)}</span>'


def done(text: str) -> str:
    return f'<span role="status">✓ {escape(text)}</span>'


def heading(text: str, advice: str = "") -> w.HTML:
    return w.HTML(f"<h3>{escape(text)}</h3>{escape(advice)}")


def framed(*children: w.Widget) -> w.VBox:
    box = w.VBox(children, layout=w.Layout(max_height="440px", overflow="hidden auto"))
    box.add_class("lifelab-desk-frame")
    return box


def option(label: str, ticked: bool = False) -> w.Checkbox:
    layout = w.Layout(width="auto", min_width="330px")
    return w.Checkbox(ticked, description=label, indent=False, layout=layout)


def row(*children: w.Widget) -> w.HBox:
    return w.HBox(children, layout=w.Layout(flex_flow="row wrap", align_items="center"))


def offer(chooser: w.Dropdown, paths: Mapping[str, Path], nothing: str) -> None:
    """Fills a dropdown with paths under their labels. What was chosen stays chosen."""
    before, options = chooser.value, ((nothing, None), *paths.items())
    if options != chooser.options:
        chooser.options = options
        chooser.index = list(paths.values()).index(before) + 1 if before in paths.values() else 0


class Messages(w.Output):
    """An Output, since JupyterLab resolves links to files there and not in an HTML widget."""

    outputs: tuple[dict[str, object], ...]

    def clear(self) -> None:
        self.outputs = ()

    def show_error(self, error: Exception | str) -> None:
        self._show(f'<div class="alert alert-danger" role="alert">⚠ {escape(str(error))}</div>')

    def show_files(self, written: Written, assignment: Path | None = None) -> None:
        """Given an assignment's folder, it also offers that as one file."""
        notes = "".join(f"<p>{escape(note)}</p>" for note in written.notes)
        offers = [(_link(path), text) for path, text in written.files.items()]
        if assignment:
            link = download_link(assignment.resolve().name + ENDING, packed(assignment))
            offers.append((link, _("the assignment with your corrections, to keep or take along")))
        links = (f"<li>{link}{' – ' * bool(text)}{escape(text)}</li>" for link, text in offers)
        folder = next(iter(written.files)).parent
        where = _("Done. The files are in the folder {folder}.").format(folder=folder)
        head = alert(written.warning) if written.warning else done(where)
        self._show(
            f'<b>{head}</b><div class="lifelab-desk-notes">{notes}</div><ul>{"".join(links)}</ul>'
        )

    def _show(self, html: str) -> None:
        data = {"text/html": f'<div class="tex2jax_ignore mathjax_ignore">{html}{INTO_VIEW}</div>'}
        self.clear()  # so that the same message scrolls into view again
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def _link(path: Path) -> str:
    """A page opens in a tab of its own, where it prints whole. Most other files are downloaded."""
    name = escape(path.name)
    # JupyterLab would save a trial into the worksheet, and split a table at its decimal commas.
    if path.suffix in (".ipynb", ".toml") and path.name != WORKSHEET:
        is_served = not (path.is_absolute() or os.pardir in path.parts)
        return f'<a href="{quote(path.as_posix())}">{name}</a>' if is_served else name
    with file_errors():
        if path.is_dir():
            return download_link(f"{path.name}.zip", zipped(dict(folder_files(path))))
        return download_link(path.name, path.read_bytes())


def download_link(name: str, content: bytes) -> str:
    """It carries the content, and so works alike on the desktop and the site."""

    def anchor(text: str, how: str, media_type: str = "application/octet-stream") -> str:
        handlers = f'onpointerdown="{AS_BLOB}" onclick="{AS_BLOB}"'  # for a middle click too
        return f'<a href="data:," {how} type="{media_type}" {handlers}>{text}</a>'

    saved = f'download="{escape(name)}"'
    links = anchor(escape(name), saved)
    if name.endswith(".html"):
        page = anchor(escape(name), 'target="_blank"', "text/html;charset=utf-8")
        links = "{} ({})".format(page, anchor(_("download"), saved))
    return f'<span data-content="{b64encode(content).decode()}">{links}</span>'
