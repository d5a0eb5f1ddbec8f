"""Telling the formats apart by content, and reading their headers."""

import re
from functools import partial

from lifelab.engine import LIFE
from lifelab.language import N_, _
from lifelab.patterns.coordinates import scan_coordinates
from lifelab.patterns.geometry import placed
from lifelab.patterns.model import MAX_LABEL, Pattern
from lifelab.patterns.plaintext import find_blocks, scan_drawing
from lifelab.patterns.rle import decode_cells
from lifelab.patterns.rule_header import World, parse_world
from lifelab.patterns.scanning import (
    BLANKS,
    SPACE,
    Fault,
    assemble,
    blaming,
    check_sections,
    starts_line,
    without_comments,
)

_OTHER_FORMATS = {
    b"[m2]": N_("macrocell (.mc)"),
    b"#mcell": N_("MCell (.mcl)"),
    b"pk\x03\x04": N_("ZIP archive"),
    b"<": N_("web page (HTML)"),
    b"{\\rtf": N_("formatted text (RTF)"),
}
_HEADER = re.compile(
    rb"x\s*=\s*(?P<cols>-?\d{1,30})[\s,]*y\s*=\s*(?P<rows>-?\d{1,30})[\s,]*"
    rb"(?:rules?\s*=(?P<rule>.*)|(?![\w\s,]*=))",
    re.IGNORECASE,
)
_RULE_THEN_CELLS = re.compile(rb"\s*(\S+)\s+(?=[\dbo]+[$!])")
_POSITION = re.compile(rb"Pos\s*=\s*(-?\d{1,30})\s*,\s*(-?\d{1,30})")


def read_text(text: bytes) -> Pattern:
    """The pattern in a text with Unix line ends, whose cells and keywords are ASCII."""
    start, opening = _first_line(text)
    for signature, name in _OTHER_FORMATS.items():
        if opening.lower().startswith(signature):
            message = _("This format is not supported: {format}. Save the pattern as RLE.")
            raise Fault(start, message.format(format=_(name)))
    if opening and _is_picture(without_comments(text, b"!") if opening[:1] == b"!" else text):
        return _read_drawing(text, text, start)

    body = without_comments(text, b"#")
    start, line = _first_line(body)
    version = re.match(rb"#life\s*(1\.0[56])", opening.lower())
    if re.match(rb"[xX]\s*=", line):
        return _read_rle(text, body, start, line)
    if (version and version[1] == b"1.06") or re.fullmatch(rb"[-+]?\d+[\s,]+[-+]?\d+\s*", line):
        world = _commented_world(text[:start], rb"#[rR]")
        cells = assemble(partial(scan_coordinates, body))[0]
        with blaming(start):
            return Pattern(cells, str(world))
    if version or line.startswith(b"!") or _is_drawing(line, body):
        return _read_drawing(text, body, start)
    if not line:
        raise Fault(0, _("There is no pattern here: the text is empty or has only comments."))
    return _read_rle(text, body, start, b"")


def _first_line(text: bytes) -> tuple[int, bytes]:
    """Where the first line with content starts, and its beginning."""
    start = len(text) - len(text.lstrip(SPACE))
    return start, text[start : start + 500].partition(b"\n")[0]


def _is_picture(text: bytes) -> bool:
    """Whether `#` is a live cell, as in the lessons, and does not start a comment."""
    return not text.translate(None, b"#." + SPACE)


def _is_drawing(line: bytes, body: bytes) -> bool:
    only_cells = not line.translate(None, b".O*oXx" + BLANKS)
    return only_cells and bool(re.search(rb"[.O*X]", line)) and b"$" not in body


def _read_drawing(text: bytes, body: bytes, start: int) -> Pattern:
    world = _commented_world(text[:start], rb"#[rR]")
    body = without_comments(body, b"!")
    cells = assemble(partial(scan_drawing, body, find_blocks(text, body)))[0]
    head = text[: _first_line(body)[0]]
    with blaming(start):
        return Pattern(cells, str(world), _label(head, rb"!Name:"), _label(head, rb"!Author:"))


def _read_rle(text: bytes, body: bytes, start: int, header_line: bytes) -> Pattern:
    head = text[:start]
    world, top, left, cells_start = _commented_world(head, rb"#r"), 0, 0, start
    if header_line:
        header = _HEADER.match(header_line.replace(b"\xa0", b" "))
        if not header:
            raise Fault(start, _("An RLE header looks like this: x = 3, y = 3, rule = B3/S23"))
        top, left = -(int(header["rows"]) // 2), -(int(header["cols"]) // 2)
        rule, cells_start = header["rule"] or b"", start + header.end()
        if joined := _RULE_THEN_CELLS.match(rule):  # a chat or a form has eaten the line break
            rule, cells_start = joined[1], start + header.start("rule") + joined.end()
        if rule.strip(BLANKS):
            with blaming(start):
                world = parse_world(rule.strip(BLANKS + b",").decode(errors="replace"))
    cells, row, col = decode_cells(body, cells_start, world.history)
    if bounds := world.bounds:  # Golly counts from the middle of the board
        if position := _POSITION.search(_comment(head, rb"#CXRLE")[1]):
            top, left = int(position[2]), int(position[1])
        corner = top + row + bounds.rows // 2, left + col + bounds.cols // 2
        with blaming(start):
            cells = placed(cells, bounds, corner)
    return Pattern(cells, str(world), _label(head, rb"#N"), _label(head, rb"#O"))


def _commented_world(head: bytes, tag: bytes) -> World:
    place, rule = _comment(head, tag)
    if not rule or re.fullmatch(rb"-?\d+\s+-?\d+", rule):  # old files put a position after #R
        return World(LIFE)
    with blaming(place):
        return parse_world(rule.decode(errors="replace"))


def _comment(head: bytes, tag: bytes) -> tuple[int, bytes]:
    """The place and the text of the first comment line with this tag."""
    for number, found in enumerate(re.finditer(tag + rb"(?:(?<=:)|(?![a-zA-Z]{2}))(.*)", head)):
        check_sections(number, found.start())
        if starts_line(head, found.start()):
            return found.start(), found[1].strip()[: 4 * MAX_LABEL]
    return 0, b""


def _label(head: bytes, tag: bytes) -> str:
    """A name or an author. Too short for charset detectors, which make "Krцte" of "Kröte"."""
    label = _comment(head, tag)[1]
    try:
        return label.decode()
    except UnicodeDecodeError:  # Russian words are all high bytes, western ones have few
        russian = re.search(rb"[\xc0-\xff]{3}", label)
        return label.decode("cp1251" if russian else "cp1252", errors="replace")
