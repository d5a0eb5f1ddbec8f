"""What a visitor sees of a lesson before the app and Python have started."""

import json
from pathlib import Path

from markdown_it import MarkdownIt

from lifelab.widgets.board.playground import playground

FIRST_CELLS = 4
PNG = "image/png"


def with_picture(lesson: bytes) -> bytes:
    """Each playground gets a picture as its output, which the running board replaces."""
    notebook = json.loads(lesson)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "".join(cell["source"]).endswith("\nplayground()"):
            data = {PNG: _picture()}
            cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    return json.dumps(notebook, ensure_ascii=False).encode()


def previews(lessons: dict[Path, bytes]) -> dict[str, bytes]:
    """Each lesson's first text and pictures as HTML, by its path on the site."""
    return {f"previews/{'-'.join(path.parts)}.html": _html(text) for path, text in lessons.items()}


def _html(lesson: bytes) -> bytes:
    markdown, parts = MarkdownIt().enable("table"), []
    for cell in json.loads(lesson)["cells"][:FIRST_CELLS]:
        if cell["cell_type"] == "markdown":
            parts.append(markdown.render("".join(cell["source"])))
        for output in cell.get("outputs", ()):
            parts.append(f'<img alt="" src="data:{PNG};base64,{output["data"][PNG]}">')
    return "".join(parts).encode()


def _picture() -> str:
    board = playground()
    picture: str = board._repr_mimebundle_()[PNG]
    board.close()
    return picture
