"""HTML pages from Jinja templates. Every value is escaped unless marked as HTML."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import jinja2

from lifelab.language import _, current_language, number_text


def render(folder: Path, template: str, **values: object) -> Iterator[bytes]:
    """The page in pieces, so that a large one is never in memory as a whole."""
    page = _templates(folder).get_template(template)
    for piece in page.generate({"language": current_language(), **values}):
        yield piece.encode(errors="replace")  # pupils' code can print half a character


@cache
def _templates(folder: Path) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["_"] = _
    templates.filters["number"] = number_text
    return templates
