"""Reading a handed-in notebook. Points come from the text of its cells, never from outputs."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from lifelab.classroom.assign.notebooks import NAME_VARIABLE, WORKSHEET_MARK
from lifelab.classroom.collect.archives import Unreadable
from lifelab.language import code_pages
from lifelab.text import bytes_to_text, one_line

MAX_CODE_LINES, MAX_CODE_CHARACTERS = 10_000, 500_000
NAME_FIELD = re.compile(rf"^[^\S\n]*{NAME_VARIABLE}\s*=([^#\n]*)", re.MULTILINE)
CODE_START = re.compile(rf"def \w+\(|import \w|from [\w.]+ import |puzzle\(|{NAME_VARIABLE} *=")
QUOTES = "\"'„“”«»‚‘’ \t\xa0"


@dataclass(frozen=True)
class Notebook:
    code: list[str]  # its code cells, with those that a slip of the hand made text cells
    is_worksheet: bool  # whether it began as one, as far as can be told

    @property
    def name(self) -> str:
        """What the name field holds, even if the pupil lost its quotes."""
        found = (field for cell in self.code for field in NAME_FIELD.findall(cell))
        names = (one_line(_unquoted(field)) for field in found)
        return next(filter(None, names), "")


def _unquoted(field: str) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(name := json.loads(field[:1000]), str):  # undoes escapes such as \"
            return name
    return field.strip(QUOTES)


def read_notebook(data: bytes) -> Notebook:
    if not data.strip():
        raise Unreadable("empty")
    text = bytes_to_text(data, code_pages().files)
    try:
        content = json.loads(text, strict=False)
        cells = content["cells"]
    except (ValueError, RecursionError) as error:
        began_well = text.lstrip().startswith("{")
        raise Unreadable("damaged" if began_well else "not-a-notebook") from error
    except (KeyError, TypeError) as error:
        raise Unreadable("not-a-notebook") from error
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise Unreadable("damaged")
    sources = ((cell.get("cell_type"), _source(cell)) for cell in cells)
    code = [source for kind, source in sources if kind == "code" or _looks_like_code(source)]
    lines = sum(cell.count("\n") + 1 for cell in code)
    if lines > MAX_CODE_LINES or sum(map(len, code)) > MAX_CODE_CHARACTERS:
        raise Unreadable("too-large")
    metadata = content.get("metadata")
    return Notebook(code, isinstance(metadata, dict) and WORKSHEET_MARK in metadata)


def _looks_like_code(source: str) -> bool:
    lines = (line for line in source.split("\n") if line.strip() and not line.startswith("#"))
    return bool(CODE_START.match(next(lines, "")))


def _source(cell: dict[str, Any]) -> str:
    source = cell.get("source") or ""
    lines = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise Unreadable("damaged")
    text = "".join(lines).encode("utf-8", "replace").decode()  # JSON allows lone surrogates
    return re.sub(r"\r\n?", "\n", text)
