"""Reading a handed-in notebook. Only the text of its cells counts, never outputs or metadata."""

import json
import re
from dataclasses import dataclass

from lifelab.classroom.files import decode, one_line
from lifelab.classroom.sources import Unreadable

MAX_CODE_CHARACTERS = 500_000
NAME_VARIABLE = "my_name"
NAME_FIELD = re.compile(rf"^[ \t]*{NAME_VARIABLE}[ \t]*=([^#\n]*)", re.MULTILINE)
QUOTES = "\"'„“”«»‚‘’ \t"


@dataclass(frozen=True)
class Notebook:
    code: list[str]  # the sources of its code cells
    other: list[str]  # those of its text cells, one of which may be a code cell switched by mistake

    @property
    def name(self) -> str:
        """What the name field holds, even if the pupil lost its quotes."""
        found = (field for cell in self.code + self.other for field in NAME_FIELD.findall(cell))
        names = (one_line(field.strip(QUOTES)) for field in found)
        return next(filter(None, names), "")


def read_notebook(data: bytes) -> Notebook:
    if not data.strip():
        raise Unreadable("empty")
    text = decode(data)
    try:
        cells = json.loads(text, strict=False)["cells"]
    except (ValueError, RecursionError) as error:
        began_well = text.lstrip().startswith("{")
        raise Unreadable("damaged" if began_well else "not-a-notebook") from error
    except (KeyError, TypeError) as error:
        raise Unreadable("not-a-notebook") from error
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise Unreadable("damaged")
    code = [_source(cell) for cell in cells if cell.get("cell_type") == "code"]
    other = [_source(cell) for cell in cells if cell.get("cell_type") != "code"]
    if sum(map(len, code)) > MAX_CODE_CHARACTERS:
        raise Unreadable("too-large")
    return Notebook(code, other)


def _source(cell: dict) -> str:
    source = cell.get("source") or ""
    lines = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise Unreadable("damaged")
    text = "".join(lines).encode("utf-8", "replace").decode()  # JSON allows lone surrogates
    return re.sub(r"\r\n?", "\n", text)
