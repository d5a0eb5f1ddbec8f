"""Tables of 0 and 1: from a spreadsheet, typed in rows, or as Python's list of lists."""

import csv
import re
from collections.abc import Iterable, Iterator

from lifelab.language import N_, _
from lifelab.patterns.source import ALIVE_SIGNS, DEAD_SIGNS, Fault, Runs, numbered, strange

Rows = Iterator[tuple[int, Iterable[str]]]  # each with its line

_LIST_START = re.compile(r"\s*+(?:\w++ *= *)?(?:[\w.]++\()?(?=\[)")  # as in `grid = np.array([`

_STRANGE = N_("{sign} is not a cell. In a table, 1 is alive, and 0 or nothing is dead.")
_ALIVE = {"1", "true", "wahr", "истина", *ALIVE_SIGNS}
_DEAD = {"0", "false", "falsch", "ложь", "", *DEAD_SIGNS}
_TYPED = re.compile(r"[01][.]0\S*|#\S+|\S")  # a cell in a row such as `0 1 0` or `010`
_DECIMAL = re.compile(r"([01])(?:[.,]0*)?(?:e\+00)?")
_COMMENT = re.compile(r"(?:^\s*+!|(?<!\S)#(?![A-ZА-Я][A-ZА-Я/])).*")  # #N/A and #REF! are values


def table_rows(text: str, body: str) -> Rows | None:
    """None if the text is no table. `body` is the text without all that may be a comment."""
    if _LIST_START.match(body):
        return _listed_rows(text)
    if delimiter := _delimiter_of(body):
        return _delimited_rows(text, delimiter)
    typed = ((line, _TYPED.findall(cells)) for line, cells in _lines(text))
    return typed if re.match(r"\s*+[0-9]", body) else None


def table_runs(rows: Rows) -> Runs:
    for row, (line, fields) in enumerate(rows):
        for col, field in enumerate(fields):
            value = field.strip().lower()
            if len(value) > 1 and (decimal := _DECIMAL.fullmatch(value)):
                value = decimal[1]
            if value in _ALIVE:
                yield line, row, col, 1
            elif value not in _DEAD:
                raise strange(line, field.strip(), _STRANGE)


def _delimiter_of(body: str) -> str:
    """A semicolon, a comma, a tab that does more than indent, or else nothing."""
    for sign in ";,":
        if sign in body:
            return sign
    has_lone_ones = re.search(r"\t1", body) and not re.search(r"\S *+\S", body)
    return "\t" if has_lone_ones or re.search(r"\S\t++\S", body) else ""


def _delimited_rows(text: str, delimiter: str) -> Rows:
    for line, cells in _lines(text):
        try:
            yield line, next(csv.reader([cells], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:  # a field of endless length
            raise strange(line, cells, _STRANGE) from None


def _listed_rows(text: str) -> Rows:
    """A closing bracket ends a row, wherever the lines break."""
    row: list[str] = []
    for line, cells in _lines(text):
        start = _LIST_START.match(cells)
        for token in re.findall(r"[\])]|[^][(),\s]+", cells[start.end() if start else 0 :]):
            if token not in "])":
                row.append(token)
            elif row:
                yield line, row
                row = []
    if row:
        raise Fault(line, _("The list breaks off. A closing bracket ] is missing."))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for line, whole in numbered(text):
        cells = _COMMENT.sub("", whole)
        if cells == whole or cells.strip():  # an empty line is a dead row, but a comment is none
            yield line, cells
