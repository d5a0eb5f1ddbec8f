"""Texts that draw their cells: `.cells`, Life 1.05 with its `#P` blocks, a lesson's picture."""

import re

from lifelab.language import N_, _
from lifelab.patterns.comments import WORDED
from lifelab.patterns.coordinates import column_and_row
from lifelab.patterns.source import ALIVE_SIGNS, DEAD_SIGNS, Fault, Runs, numbered, strange

_STRANGE = N_("{sign} is not a cell. Draw with . or - (dead) and #, O, X or * (alive).")
_COMMENT = re.compile(rf"!.*|{WORDED}.*")
_COMMENT_OR_RULER = re.compile(rf"{_COMMENT.pattern}|^[ \t]*+#[-# \t]*+$", re.MULTILINE)
_BLOCK = re.compile(r"\s*+#P(?![a-zA-Z])(.*)")
_ALIVE = re.compile(f"[{ALIVE_SIGNS}]+")
_OTHER = re.compile(rf"[^{ALIVE_SIGNS}{re.escape(DEAD_SIGNS)}\s]")


def drawn_runs(text: str) -> Runs:
    """Blanks are indentation or spacing, and dead cells only where no other sign is."""
    comment = _COMMENT_OR_RULER if _has_rulers(text) else _COMMENT
    signs = set(comment.sub("", text))
    blanks_are_dead = signs.isdisjoint(DEAD_SIGNS)
    is_unclear = blanks_are_dead and len(signs & set(ALIVE_SIGNS)) > 1
    row = left = 0
    for line, whole in numbered(text):
        if block := _BLOCK.match(whole):
            left, row = _corner(line, block[1])
        cells = comment.sub("", whole)
        if cells != whole and not cells.strip():
            continue  # an empty line is a dead row, but a comment is none
        if other := _OTHER.search(cells):
            raise strange(line, other[0], _STRANGE)
        if is_unclear and cells.strip():
            raise Fault(line, _("It is unclear which sign is a dead cell. Draw those with a dot."))
        for run in _ALIVE.finditer(cells if blanks_are_dead else "".join(cells.split())):
            yield line, row, left + run.start(), len(run[0])
        row += 1


def _has_rulers(text: str) -> bool:
    """Whether a line of # is a comment: it is where the other lines draw with another sign."""
    signs = set(_COMMENT_OR_RULER.sub("", text))
    return "#" not in signs and not signs.isdisjoint(ALIVE_SIGNS)


def _corner(line: int, text: str) -> tuple[int, int]:
    if not (corner := column_and_row(line, text.strip() or "0 0")):
        raise Fault(line, _("After #P come a column and a row, such as #P -1 2."))
    return corner
