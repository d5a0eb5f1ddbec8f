"""Reading a handed-in notebook. Points come from the text of its cells, never from outputs."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from lifelab.classroom.assign.notebooks import NAME_VARIABLE, WORKSHEET_MARK
from lifelab.classroom.collect.archives import Unreadable
from lifelab.language import code_pages
from lifelab.text import bytes_to_text, one_line

MAX_CODE_LINES, MAX_CODE_CHARACTERS = 10_000, 500_000
NAME_FIELD = re.compile(rf"^[^\S\n]*{NAME_VARIABLE}\s*=([^#\n]*)", re.MULTILINE)
CODE_START = re.compile(rf"def \w+\(|import \w|from [\w.]+ import |puzzle\(|{NAME_VARIABLE} *=")
EXERCISE_CALL = re.compile(r"""\b(?:check|puzzle)\(\s*["']([\w-]+)["']""")
HEADING = re.compile(r"# (.*)")
MAX_NAMES = 5
QUOTES = "\"'„“”«»‚‘’ \t\xa0"


@dataclass(frozen=True)
class Notebook:
    code: list[str]  # its code cells, with those that a slip of the hand made text cells
    is_worksheet: bool = False  # whether it began as one, as far as can be told
    is_lesson: bool = False
    assignment: str = ""  # the identity of a worksheet's, since format 2
    title: str = ""
    exercises: frozenset[str] = frozenset()  # the ids in its calls and its cells' metadata

    @cached_property
    def names(self) -> list[str]:
        """What the name fields hold, even if the pupil lost the quotes."""
        found = (field for cell in self.code for field in NAME_FIELD.findall(cell))
        return list(filter(None, (one_line(_unquoted(field)) for field in found)))[:MAX_NAMES]


def _unquoted(field: str) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(name := json.loads(field[:1000]), str):  # undoes escapes such as \"
            return name
    return re.sub(r'["\[\]]', " ", field).replace(" ,", ",").strip(QUOTES)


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
    metadata = _table(content.get("metadata"))
    identity = _table(metadata.get(WORKSHEET_MARK)).get("assignment")
    is_worksheet = WORKSHEET_MARK in metadata
    is_lesson = "lifelab" in metadata and not is_worksheet
    heading = HEADING.match(_source(cells[0])) if cells and is_worksheet else None
    title = one_line(heading[1].replace("\\", "")) if heading else ""
    marked = (_table(_table(cell.get("metadata")).get("lifelab")).get("exercise") for cell in cells)
    called = EXERCISE_CALL.findall("\n".join(code))
    exercises = frozenset(key for key in (*marked, *called) if isinstance(key, str))
    return Notebook(code, is_worksheet, is_lesson, str(identity or ""), title, exercises)


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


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
