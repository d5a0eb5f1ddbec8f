"""Telling the formats apart by content, and reading their headers."""

import re

from lifelab.engine import LIFE
from lifelab.language import N_, _
from lifelab.patterns.coordinates import read_coordinates
from lifelab.patterns.geometry import placed
from lifelab.patterns.model import MAX_LABEL, Pattern
from lifelab.patterns.plaintext import read_drawing
from lifelab.patterns.rle import read_rle
from lifelab.patterns.rule_header import RuleHeader, parse_rule_header
from lifelab.patterns.source import (
    BLANKS,
    SPACE,
    Fault,
    blaming,
    check_sections,
    starts_line,
    without_comments,
)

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
_WORDED_COMMENT = r"#(?=[ \t]*+[^\s#.])"
_POSITION = re.compile(r"Pos\s*=\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})")


def pattern_in(text: str) -> Pattern:
    """The pattern in a text with Unix line ends."""
    start, opening = _first_line(text)
    for signature, name in _OTHER_FORMATS.items():
        if opening.lower().startswith(signature):
            message = _("This format is not supported: {format}. Save the pattern as RLE.")
            raise Fault(start, message.format(format=_(name)))
    may_be_picture = opening and _as_picture(text[start : start + 5000] + "\n.", opening)
    if may_be_picture and (picture := _as_picture(text, opening)):  # a long file is spared this
        return _drawn_pattern(text, picture, start)

    body = without_comments(text, "#")
    start, line = _first_line(body)
    version = re.match(r"#life\s*(1\.0[56])", opening.lower())
    if re.match(r"[xX]\s*=", line):
        return _rle_pattern(text, body, start, line)
    if (version and version[1] == "1.06") or re.fullmatch(r"[-+]?\d+[\s,]+[-+]?\d+\s*", line):
        rule_header = _commented_rule(text[:start], r"#[rR]")
        cells = read_coordinates(body)
        with blaming(start):
            return Pattern(cells, str(rule_header))
    if re.fullmatch(f"[01,{SPACE}]++", body) and line:
        return _drawn_pattern(text, body.translate(str.maketrans("01,", ".O ")), start)
    if re.fullmatch(f"[0-9{SPACE}]++", body) and line:
        raise Fault(start, _("These are only numbers. Write rows of 0 and 1, or of . and #."))
    if version or line.startswith("!") or _is_drawing(line, body):
        return _drawn_pattern(text, body, start)
    if not line:
        raise Fault(0, _("There is no pattern here: the text is empty or has only comments."))
    return _rle_pattern(text, body, start, "")


def _first_line(text: str) -> tuple[int, str]:
    """Where the first line with content starts, and its beginning."""
    start = len(text) - len(text.lstrip(SPACE))
    return start, text[start : start + 500].partition("\n")[0]


def _as_picture(text: str, opening: str) -> str:
    """The text without its comments if `#` is a live cell in it, as in the lessons; else ""."""
    cells = without_comments(text, "!") if opening[:1] == "!" else text
    cells = without_comments(cells, _WORDED_COMMENT)
    signs = "#.O*X" if ".#" in cells else "#."  # a picture may slip into another format's signs
    return cells if re.fullmatch(f"[{SPACE}]*+[{signs}][{signs}{SPACE}]*+", cells) else ""


def _is_drawing(line: str, body: str) -> bool:
    only_cells = not line.strip(".O*oXx" + BLANKS)
    return only_cells and bool(re.search(r"[.O*X]", line)) and "$" not in body


def _drawn_pattern(text: str, body: str, start: int) -> Pattern:
    rule_header = _commented_rule(text[:start], r"#[rR]")
    body = without_comments(body, "!")
    cells = read_drawing(text, body)
    head = text[: _first_line(body)[0]]
    with blaming(start):
        return Pattern(cells, str(rule_header), _label(head, r"!Name:"), _label(head, r"!Author:"))


def _rle_pattern(text: str, body: str, start: int, header_line: str) -> Pattern:
    head = text[:start]
    rule_header, top, left, cells_start = _commented_rule(head, r"#r"), 0, 0, start
    if header_line:
        size = _HEADER.match(header_line)
        if not size:
            raise Fault(start, _("An RLE header looks like this: x = 3, y = 3, rule = B3/S23"))
        top, left = -(int(size["rows"]) // 2), -(int(size["cols"]) // 2)
        rule, cells_start = size["rule"] or "", start + size.end()
        if joined := _RULE_THEN_CELLS.match(rule):  # a chat or a form has eaten the line break
            rule, cells_start = joined[1], start + size.start("rule") + joined.end()
        if rule.strip(BLANKS):
            with blaming(start):
                rule_header = parse_rule_header(rule.strip(BLANKS + ","))
    try:
        cells, row, col = read_rle(body[cells_start:].partition("!")[0], rule_header.history)
    except Fault as fault:
        raise Fault(cells_start + fault.place, fault.cause) from None
    if bounds := rule_header.bounds:  # Golly counts from the middle of the board
        if position := _POSITION.search(_comment(head, r"#CXRLE")[1]):
            top, left = int(position[2]), int(position[1])
        corner = top + row + bounds.rows // 2, left + col + bounds.cols // 2
        with blaming(start):
            cells = placed(cells, bounds, corner)
    return Pattern(cells, str(rule_header), _label(head, r"#N"), _label(head, r"#O"))


def _commented_rule(head: str, tag: str) -> RuleHeader:
    place, rule = _comment(head, tag)
    if not rule or re.fullmatch(r"-?\d+\s+-?\d+", rule):  # old files put a position after #R
        return RuleHeader(LIFE)
    with blaming(place):
        return parse_rule_header(rule)


def _comment(head: str, tag: str) -> tuple[int, str]:
    """The place and the text of the first comment line with this tag."""
    for number, found in enumerate(re.finditer(tag + r"(?:(?<=:)|(?![a-zA-Z]{2}))(.*)", head)):
        check_sections(number, found.start())
        if starts_line(head, found.start()):
            return found.start(), found[1].strip()[: 4 * MAX_LABEL]
    return 0, ""


def _label(head: str, tag: str) -> str:
    """A name or an author."""
    return _comment(head, tag)[1]
