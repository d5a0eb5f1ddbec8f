"""Telling the formats apart by content, and reading their headers."""

import re

from lifelab.engine import LIFE, Grid
from lifelab.language import N_, _
from lifelab.patterns.assembly import assemble
from lifelab.patterns.comments import Comments, comments_in
from lifelab.patterns.coordinates import PAIR, coordinate_runs
from lifelab.patterns.drawings import drawn_runs
from lifelab.patterns.geometry import placed
from lifelab.patterns.model import Pattern
from lifelab.patterns.rle import rle_runs
from lifelab.patterns.rule_header import RuleHeader, parse_rule_header
from lifelab.patterns.source import Fault, Runs, blaming
from lifelab.patterns.tables import table_rows, table_runs

_OTHER_FORMATS = {
    "[m2]": N_("macrocell (.mc)"),
    "#mcell": N_("MCell (.mcl)"),
    "pk\x03\x04": N_("ZIP archive"),
    "<": N_("web page (HTML)"),
    "{\\rtf": N_("formatted text (RTF)"),
}
_HEADER = re.compile(
    r"x\s*=\s*(?P<cols>-?\d{1,30})[\s,]*y\s*=\s*(?P<rows>-?\d{1,30})[\s,]*"
    r"(?:rules?\s*=(?P<rule>.*)|(?![\w\s,]*=))",
    re.IGNORECASE | re.ASCII,
)
_RULE_THEN_CELLS = re.compile(r"\s*(\S+)\s+(?=[\dbo]+[$!])")
_POSITION = re.compile(r"Pos\s*=\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})")


def pattern_in(text: str) -> Pattern:
    """The pattern in a text with Unix line ends."""
    line, opening = _first_line(text)
    for signature, name in _OTHER_FORMATS.items():
        if opening.lower().startswith(signature):
            message = _("This format is not supported: {format}. Save the pattern as RLE.")
            raise Fault(line, message.format(format=_(name)))
    body = re.sub("#.*", "", text)
    if _is_rle(body):
        comments = comments_in(text, "#")
        cells, header = _rle_cells(body, comments)
        comments.free.extend(re.findall(r"\S.*", body.partition("!")[2]))
    else:
        comments = comments_in(text, "#!")
        header = _commented_rule(comments, "#R", "#r")
        cells = assemble(_runs_in(text, re.sub("!.*", "", body)))[0]
        if not cells.size and not body.strip() and "#Life" not in comments.settings:
            raise Fault(1, _("There is no pattern here: the text is empty or has only comments."))
    with blaming(line):
        return Pattern(cells, str(header), comments=comments.free, **comments.labels)


def _first_line(text: str) -> tuple[int, str]:
    """The number and the beginning of the first line with content."""
    start = len(text) - len(text.lstrip())
    return text.count("\n", 0, start) + 1, text[start : start + 500].partition("\n")[0]


def _is_rle(body: str) -> bool:
    """It has a header or a $, or is one row with something that no drawing has."""
    cells, end, _after = body.partition("!")
    if re.match(r"\s*+[xX]\s*+=(?! *\[)", cells) or "$" in cells:
        return True
    is_one_row = re.fullmatch(r"[0-9boxyzA.\s]*+", cells)
    return bool(is_one_row and re.search(r"b|[1-9]0*+\s*+[oxyzA]|[oxyzA]!", cells + end))


def _runs_in(text: str, body: str) -> Runs:
    """`body` is the text without all that may be a comment."""
    version = re.match(r"\s*+#life\s*+(1\.0[56])", text, re.IGNORECASE)
    if version:
        return coordinate_runs(body) if version[1] == "1.06" else drawn_runs(text)
    if _lists_coordinates(body):
        return coordinate_runs(body)
    if rows := table_rows(text, body):
        return table_runs(rows)
    return drawn_runs(text)


def _lists_coordinates(body: str) -> bool:
    """Two numbers a line. With only 0 and 1, a comma, a tab or a repeated line makes it a table."""
    if not PAIR.fullmatch(_first_line(body)[1]):
        return False
    if re.search(r"[2-9]|[-+01][01]", body):
        return True
    lines = body.strip().split("\n", 4)  # there are four such pairs
    pairs = {line.strip() for line in lines} & {"0 0", "0 1", "1 0", "1 1"}
    return len(pairs) == len(lines)


def _rle_cells(body: str, comments: Comments) -> tuple[Grid, RuleHeader]:
    line, opening = _first_line(body)
    header, top, left, items = _commented_rule(comments, "#r"), 0, 0, body.lstrip()
    if re.match(r"[xX]\s*=", opening):
        if not (size := _HEADER.match(opening)):
            raise Fault(line, _("An RLE header looks like this: x = 3, y = 3, rule = B3/S23"))
        top, left = -(int(size["rows"]) // 2), -(int(size["cols"]) // 2)
        rule, end = size["rule"] or "", size.end()
        if joined := _RULE_THEN_CELLS.match(rule):  # a chat or a form has eaten the line break
            rule, end = joined[1], size.start("rule") + joined.end()
        if rule.strip():
            with blaming(line):
                header = parse_rule_header(rule.strip().rstrip(","))
        items = items[end:]
    cells, row, col = assemble(rle_runs(items.partition("!")[0], line, history=header.history))
    if bounds := header.bounds:  # Golly counts from the middle of the board
        if position := _POSITION.search(comments.settings.get("#CXRLE", (0, ""))[1]):
            top, left = int(position[2]), int(position[1])
        corner = top + row + bounds.rows // 2, left + col + bounds.cols // 2
        with blaming(line):
            cells = placed(cells, bounds, corner)
    return cells, header


def _commented_rule(comments: Comments, *tags: str) -> RuleHeader:
    for line, rule in (comments.settings[tag] for tag in tags if tag in comments.settings):
        if rule and not PAIR.fullmatch(rule):  # old files put a position after #R
            with blaming(line):
                return parse_rule_header(rule)
    return RuleHeader(LIFE)
