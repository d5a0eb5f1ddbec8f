"""Markdown with `life` blocks, which are pictures of boards (see `docs/lessons.md`)."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from lifelab.display.drawing import grid_svg, image_html
from lifelab.engine import to_text
from lifelab.errors import LifeError
from lifelab.exercises.model import Rows
from lifelab.language import _

_LIFE_BLOCK = re.compile(r"^```life\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def life_block(grid: Rows, caption: str = "") -> str:
    return f"```life\n{to_text(grid).strip()}\n= {caption}\n```"


def with_pictures(markdown: str) -> str:
    """Markdown for a notebook: each `life` block replaced by its pictures."""
    return _LIFE_BLOCK.sub(lambda block: _pictures(block[1]), markdown)


def prose_html(markdown: str, *, paper: bool = False) -> str:
    """Markdown as HTML. HTML in it stays text, and it loads no outside image."""

    def fence(_self: Any, tokens: Any, index: int, *_rest: Any) -> str:
        block = tokens[index]
        if block.info.strip() == "life":
            return _pictures(block.content, paper)
        return f"<pre><code>{escape(block.content)}</code></pre>"

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    parser.add_render_rule("fence", fence)
    return str(parser.render(markdown))


def figures(contents: Iterable[tuple[str, str]]) -> str:
    """Pieces of HTML side by side, each over its caption, which is plain text."""
    style = "display:inline-block;vertical-align:top;margin:4px 20px 8px 0;text-align:center"
    parts = (
        f'<div style="{style}">{html}<div style="font-size:90%">{escape(caption)}</div></div>'
        for html, caption in contents
    )
    return f"<div>{''.join(parts)}</div>"


def _pictures(block: str, paper: bool = False) -> str:
    lines = [line.strip() for line in block.strip().splitlines()]
    has_captions = bool(lines) and lines[-1].startswith("=")
    captions = [caption.strip() for caption in lines.pop()[1:].split("|")] if has_captions else []
    rows = [line.split() for line in lines]
    if len({tuple(map(len, row)) for row in rows}) != 1:
        raise LifeError(_("The rows of this picture differ in length:") + "\n" + block)
    boards = list(zip(*rows, strict=True))
    captions += [""] * len(boards)
    return figures(
        (image_html(_board_svg(board, paper), caption or _("A grid")), caption)
        for board, caption in zip(boards, captions, strict=False)
    )


def _board_svg(board: tuple[str, ...], paper: bool) -> str:
    signs = {(r, c): sign for r, row in enumerate(board) for c, sign in enumerate(row)}
    return grid_svg(
        [[sign in "#@" or sign.isupper() for sign in row] for row in board],
        marked=[cell for cell, sign in signs.items() if sign in "@?"],
        tinted=[cell for cell, sign in signs.items() if sign == "+"],
        numbers={cell: sign.lower() for cell, sign in signs.items() if sign.isalnum()},
        paper=paper,
    )
