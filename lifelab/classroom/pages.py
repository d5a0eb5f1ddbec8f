"""Self-contained HTML pages from the templates. Every value is escaped unless marked as HTML."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import jinja2

from lifelab.classroom.report.results import number_text
from lifelab.language import _, current_language


def render(template: str, **values: Any) -> Iterator[bytes]:
    """The page in pieces, so that a large one is never in memory as a whole."""
    for piece in (
        _templates().get_template(template).generate(language=current_language(), **values)
    ):
        yield piece.encode(errors="replace")  # pupils' code can print half a character


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("lifelab.classroom"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["_"] = _
    templates.filters["number"] = number_text
    return templates
