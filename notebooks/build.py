"""Build the German and Russian notebooks from `src/`: `python notebooks/build.py [NN ...]`."""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import jupytext
import nbformat

from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.notebook_json import Cell, code_cell, notebook_text, text_cell
from lifelab.exercises.prose import with_pictures
from lifelab.exercises.registry import LESSON_INDEX, find_exercise
from lifelab.language import COURSE_LANGUAGES, speaking

FORMAT = 1
NOTEBOOKS = Path(__file__).parent
DIRECTIVE = re.compile(
    r"^@exercise (?P<exercise>\S+)(?: own=(?P<own>\S+))? *$"
    r"|^```variant (?P<cell>\S+) (?P<title>.+)\n(?P<diff>(?:- .+\n\+ .+\n)+)```$"
    r"|(?P<prose>\S.*)",
    re.MULTILINE,
)


def sources() -> list[Path]:
    return sorted((NOTEBOOKS / "src").glob("*.md"))


def read(source: Path) -> nbformat.NotebookNode:
    return _parsed(source.read_text(encoding="utf-8"))


def target(source: Path, language: str) -> Path:
    return NOTEBOOKS / language / f"{read(source).metadata.lifelab[language]}.ipynb"


def build(source: Path, language: str) -> str:
    """The text of one lesson's notebook."""
    lesson = read(source)
    marks = [cell.metadata["lang"] for cell in lesson.cells if "lang" in cell.metadata]
    if marks != [*COURSE_LANGUAGES] * (len(marks) // 2):
        raise ValueError(f"{source.name}: a German cell and its Russian twin must alternate")
    with speaking(language):
        cells = [built for cell in lesson.cells for built in _cells(cell, language)]
    _check_variants(cells)
    about = {
        "format": FORMAT,
        "language": language,
        "file": target(source, language).name,
        "version": version(cells),
        **_neighbours(source, language),
    }
    return notebook_text(cells, {"lifelab": about}, source.stem)


def version(cells: list[Cell]) -> str:
    """A copy is untouched while its cells give this. The extension computes it the same way."""
    text = "\0".join(cell["source"] for cell in cells if cell["source"].strip())
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def lesson_index() -> str:
    """Each lesson's file and title by language, for the course map."""
    index = {
        source.name[:2]: {language: _entry(source, language) for language in COURSE_LANGUAGES}
        for source in sources()
        if source.name[:2].isdigit()
    }
    return json.dumps(index, ensure_ascii=False, indent=1) + "\n"


@cache
def _parsed(text: str) -> nbformat.NotebookNode:
    lesson: nbformat.NotebookNode = jupytext.reads(text, fmt="md")
    return lesson


def _cells(cell: nbformat.NotebookNode, language: str) -> Iterator[Cell]:
    if cell.cell_type == "code":
        yield _code(_pick(cell.source, language), language, **cell.metadata)
    elif cell.metadata.get("lang") == language:
        yield text_cell(with_pictures(_link(cell.source, language)))
    elif "lang" not in cell.metadata:
        for found in DIRECTIVE.finditer(_pick(cell.source, language)):
            if found["prose"]:
                raise ValueError(f"prose without a language, or a bad directive: {found[0]}")
            if found["exercise"]:
                yield from _exercise(found["exercise"], found["own"])
            else:
                yield _variant(found["cell"], found["title"], found["diff"])


def _code(
    source: str,
    language: str,
    *,
    name: str = "",
    own: list[str] | dict[str, str] | None = None,
    download: str = "",
    folded: bool = False,
    **metadata: object,
) -> Cell:
    names = own if isinstance(own, dict) else dict.fromkeys(own or (), "")
    wanted = [_own(exercise_id, function) for exercise_id, function in names.items()]
    for entry in wanted:
        _definition(source, entry["name"])
    mark = {"starter": source, "name": name, "own": wanted, "download": _pick(download, language)}
    if folded:
        metadata["jupyter"] = {"source_hidden": True}
    given = {key: value for key, value in mark.items() if value}
    return code_cell(source, lifelab=given, **metadata | {"deletable": False})


def _exercise(exercise_id: str, own: str | None) -> list[Cell]:
    cells = exercise_cells(find_exercise(exercise_id))
    if own:
        cells[1]["metadata"]["lifelab"]["own"] = [_own(own, _code_exercise(exercise_id).function)]
    return cells


def _own(exercise_id: str, name: str) -> dict[str, Any]:
    """Where the pupil's function is found, and the name that it gets in the cell."""
    exercise = _code_exercise(exercise_id)
    return {
        "exercise": exercise.id,
        "title": str(exercise.title),
        "lesson": exercise.lesson,
        "function": exercise.function,
        "name": name or exercise.function,
    }


def _code_exercise(exercise_id: str) -> CodeExercise:
    exercise = find_exercise(exercise_id)
    if not isinstance(exercise, CodeExercise):
        raise ValueError(f"the answer to {exercise_id} is no function")
    return exercise


def _definition(source: str, name: str) -> range:
    """The line numbers of a top-level function."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name and node.end_lineno:
            return range(node.lineno, node.end_lineno + 1)
    raise ValueError(f"a cell that takes the pupil's {name} has to define it")


def _variant(cell: str, title: str, diff: str) -> Cell:
    lines = diff.splitlines()
    code = [line[2:].strip() for line in lines]
    styles = {"-": "background-color:#ff000026", "+": "background-color:#00b00033"}
    shown = "\n".join(f'<span style="{styles[line[0]]}">{escape(line)}</span>' for line in lines)
    changes = list(zip(code[::2], code[1::2], strict=True))
    return text_cell(
        f'**{title}**\n\n<pre class="lifelab-diff">{shown}</pre>',
        lifelab={"role": "variant", "cell": cell, "changes": changes},
    )


def _check_variants(cells: list[Cell]) -> None:
    """Each line to change stands once in its cell, and in no function that a pupil's replaces."""
    marks = [cell["metadata"].get("lifelab", {}) for cell in cells]
    for variant in (mark for mark in marks if mark.get("role") == "variant"):
        named = [mark for mark in marks if mark.get("name") == variant["cell"]]
        if len(named) != 1:
            raise ValueError(f"a variant needs one cell with the name {variant['cell']}")
        source, own = named[0]["starter"], named[0].get("own", ())
        lines = [line.split("  #")[0].strip() for line in source.splitlines()]
        for old, _new in variant["changes"]:
            if lines.count(old) != 1:
                raise ValueError(f"a variant's line has to stand once in its cell: {old}")
            if any(lines.index(old) + 1 in _definition(source, entry["name"]) for entry in own):
                raise ValueError(f"the pupil's own code would replace a variant's line: {old}")


def _pick(code: str, language: str) -> str:
    """Resolve each `<<Deutsch || Русский>>`."""
    choice = COURSE_LANGUAGES.index(language) + 1
    return re.sub(r"<<(?! )(.*?) \|\| (.*?)>>", lambda both: both[choice], code)


def _link(prose: str, language: str) -> str:
    """Resolve each `](@NN)`."""

    def link(match: re.Match[str]) -> str:
        found = [source for source in sources() if source.name.startswith(match[1])]
        return f"]({target(found[0], language).name})" if found else match[0]

    return re.sub(r"\]\(@([\w-]+)\)", link, prose)


def _neighbours(source: Path, language: str) -> dict[str, dict[str, str]]:
    course = [other for other in sources() if other.stem != "teacher"]
    if source not in course:
        return {}
    here = course.index(source)
    sides = {"previous": course[:here][-1:], "next": course[here + 1 :]}
    return {side: _entry(others[0], language) for side, others in sides.items() if others}


def _entry(source: Path, language: str) -> dict[str, str]:
    first = next(cell for cell in read(source).cells if cell.metadata.get("lang") == language)
    title = first.source.strip().splitlines()[0].lstrip("# ")
    return {"file": target(source, language).name, "title": title}


def main(prefixes: list[str]) -> None:
    for source in sources():
        if source.name.startswith(tuple(prefixes) or ""):
            for language in COURSE_LANGUAGES:
                path = target(source, language)
                path.parent.mkdir(exist_ok=True)
                path.write_text(build(source, language), encoding="utf-8", newline="\n")
    LESSON_INDEX.write_text(lesson_index(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
