"""What a visitor sees of a lesson before the app and Python have started."""

import json

from markdown_it import MarkdownIt

from lifelab.widgets.board.playground import playground

FIRST_CELLS = 4
PNG = "image/png"
SIZE = {PNG: {"width": 800}}


def with_picture(lesson: bytes) -> bytes:
    """Each playground gets a picture as its output, which the running board replaces."""
    notebook = json.loads(lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "".join(cell["source"]).endswith("\nplayground()"):
            data = {PNG: playground()._repr_mimebundle_()[PNG]}
            cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": SIZE}]
    return json.dumps(notebook, ensure_ascii=False).encode()


def preview(lesson: bytes) -> bytes:
    """A lesson's first text and pictures, as HTML."""
    markdown, parts = MarkdownIt().enable("table"), []
    for cell in json.loads(lesson)["cells"][:FIRST_CELLS]:
        if cell["cell_type"] == "markdown":
            parts.append(markdown.render("".join(cell["source"])))
        for output in cell.get("outputs", ()):
            parts.append(f'<img alt="" src="data:{PNG};base64,{output["data"][PNG]}">')
    return "".join(parts).encode()
