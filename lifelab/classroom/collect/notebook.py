"""Reading a handed-in notebook. Points come from the text of its cells, never from outputs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import nbformat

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
    cells: Sequence[Any] = ()  # as nbformat has them, without outputs
    modules: Mapping[str, str] = field(default_factory=dict)  # the pupil's .py files, by name

    @cached_property
    def names(self) -> list[str]:
        """What the name fields hold, even if the pupil lost the quotes."""
        found = (text for cell in self.code for text in NAME_FIELD.findall(cell))
        return list(filter(None, (one_line(_unquoted(text)) for text in found)))[:MAX_NAMES]


def _unquoted(text: str) -> str:
    return re.sub(r'\\?["\[\]]', " ", text).replace(" ,", ",").strip(QUOTES)


def read_notebook(data: bytes) -> Notebook:
    text = bytes_to_text(data, code_pages().files).strip()
    if not text.startswith("{"):
        raise Unreadable("not-a-notebook" if text else "empty")
    try:
        notebook = _essentials(nbformat.convert(nbformat.reader.reads(text, strict=False), 4))
    except Exception as error:  # nbformat raises whatever a missing or odd entry leads to
        raise Unreadable("damaged") from error
    code = "\n".join(notebook.code)
    if code.count("\n") >= MAX_CODE_LINES or len(code) > MAX_CODE_CHARACTERS:
        raise Unreadable("too-large")
    return notebook


def _essentials(node: nbformat.NotebookNode) -> Notebook:
    cells = [
        nbformat.NotebookNode(cell_type=each.cell_type, metadata=each.metadata, source=_text(each))
        for each in node.cells
    ]
    code = [each.source for each in cells if each.cell_type == "code" or _is_code(each.source)]
    is_worksheet = WORKSHEET_MARK in node.metadata
    heading = HEADING.match(cells[0].source) if cells and is_worksheet else None
    tagged = (each.metadata.get("lifelab", {}).get("exercise") for each in cells)
    return Notebook(
        code,
        is_worksheet,
        is_lesson="lifelab" in node.metadata and not is_worksheet,
        assignment=str(node.metadata.get(WORKSHEET_MARK, {}).get("assignment") or ""),
        title=one_line(heading[1].replace("\\", "")) if heading else "",
        exercises=frozenset([*filter(None, tagged), *EXERCISE_CALL.findall("\n".join(code))]),
        cells=cells,
    )


def _is_code(source: str) -> bool:
    lines = (line for line in source.split("\n") if line.strip() and not line.startswith("#"))
    return bool(CODE_START.match(next(lines, "")))


def _text(cell: nbformat.NotebookNode) -> str:
    source = cell.source.encode("utf-8", "replace").decode()  # JSON allows lone surrogates
    return re.sub(r"\r\n?", "\n", source)
