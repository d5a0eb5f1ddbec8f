"""Life 1.06: a live cell on each line, as column and row."""

import re

from lifelab.language import _
from lifelab.patterns.source import MAX_NUMBER, Fault, Runs, numbered, too_large

PAIR = re.compile(r"\s*+([-+]?[0-9]++)[\s,]++([-+]?[0-9]++)\s*+")


def coordinate_runs(body: str) -> Runs:
    for line, text in numbered(body):
        if text.isspace():
            continue
        if not (pair := column_and_row(line, text)):
            message = _("Life 1.06 needs a column and a row on each line, such as -1 2.")
            raise Fault(line, message)
        yield line, pair[1], pair[0], 1


def column_and_row(line: int, text: str) -> tuple[int, int] | None:
    if not (pair := PAIR.fullmatch(text)):
        return None
    col, row = float(pair[1]), float(pair[2])  # int refuses thousands of digits in its own words
    if max(abs(col), abs(row)) > MAX_NUMBER:
        raise too_large(line)
    return int(col), int(row)
