"""Build notebooks from lesson sources (see `docs/lessons.md`).

python notebooks/build.py [NN ...]              the course, or some of its lessons
python notebooks/build.py --out DIR FILE ...    a teacher's own sources, into DIR/de and DIR/ru
"""

import argparse
import ast
import base64
import json
import mimetypes
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from html import escape
from itertools import count
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import jupytext
import nbformat
import yaml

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
    r"|^(?P<bad>(?:@exercise|```variant).*)",
    re.MULTILINE,
)


def sources() -> list[Path]:
    return sorted((NOTEBOOKS / "src").glob("*.md"))


def read(source: Path) -> nbformat.NotebookNode:
    return _parsed(source.read_text(encoding="utf-8-sig"))


def languages(source: Path) -> list[str]:
    """Those in which the source has prose. Where no cell is marked, the header says which."""
    lesson = read(source)
    marks = [cell.metadata["lang"] for cell in lesson.cells if "lang" in cell.metadata]
    named = set(marks or lesson.metadata.get("lifelab") or ())
    if not named or not named <= set(COURSE_LANGUAGES):
        raise ValueError('the header or the cells have to name the language: "de", "ru" or both')
    if len(named) > 1 and marks != [*COURSE_LANGUAGES] * (len(marks) // 2):
        raise ValueError("a German cell and its Russian twin must alternate")
    return [language for language in COURSE_LANGUAGES if language in named]


def target(source: Path, language: str, out: Path = NOTEBOOKS) -> Path:
    name = (read(source).metadata.get("lifelab") or {}).get(language) or source.stem
    return out / language / f"{Path(str(name)).name}.ipynb"


def build(source: Path, language: str, out: Path = NOTEBOOKS) -> str:
    """The text of one lesson's notebook."""
    with speaking(language):
        cells = [built for cell in read(source).cells for built in _cells(cell, source, language)]
    _check_variants(cells)
    path = target(source, language, out)
    about = {"format": FORMAT, "language": language, "file": path.name}
    earlier = nbformat.read(path, as_version=4).cells if path.exists() else []
    prefix = re.sub(r"[^\w-]", "-", source.stem, flags=re.ASCII)[:50]
    return notebook_text(with_ids(cells, earlier, prefix), {"lifelab": about}, prefix)


def with_ids(cells: list[Cell], earlier: list[Cell], prefix: str) -> list[Cell]:
    """Each cell takes the id of the one most like it in the last build, or else a new number."""
    ids: dict[int, str] = {}
    pairs = [(_likeness(new, old), n, old["id"]) for n, new in enumerate(cells) for old in earlier]
    for likeness, n, old_id in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness > 0.5 and n not in ids and old_id not in ids.values():
            ids[n] = old_id
    numbers = (int(found[0]) for old in earlier if (found := re.search(r"\d+$", old["id"])))
    unused = count(max(numbers, default=-1) + 1)
    return [cell | {"id": ids.get(n) or f"{prefix}-{next(unused)}"} for n, cell in enumerate(cells)]


def _likeness(new: Cell, old: Cell) -> float:
    """From 0 to 1. An exercise's cell is only like itself, however much was rewritten."""
    marks = [cell["metadata"].get("lifelab", {}) for cell in (new, old)]
    new_key, old_key = ((mark.get("exercise"), mark.get("role")) for mark in marks)
    if new["cell_type"] != old["cell_type"] or new_key != old_key:
        return 0
    if new_key[0] or new["source"] == old["source"]:
        return 1
    words = SequenceMatcher(None, new["source"].split(), old["source"].split(), autojunk=False)
    return 0.99 * words.quick_ratio()


def lesson_index() -> str:
    """Each lesson's file and title by language, for the course map."""
    index = {
        source.name[:2]: {language: _entry(source, language) for language in languages(source)}
        for source in sources()
        if source.name[:2].isdigit()
    }
    return json.dumps(index, ensure_ascii=False, indent=1) + "\n"


@cache
def _parsed(text: str) -> nbformat.NotebookNode:
    lesson: nbformat.NotebookNode = jupytext.reads(text, fmt="md")
    return lesson


def _cells(cell: nbformat.NotebookNode, source: Path, language: str) -> Iterator[Cell]:
    if cell.cell_type == "code":
        yield _code(_pick(cell.source, language), language, **cell.metadata)
    elif cell.metadata.get("lang", language) == language:
        text, start = _pick(cell.source, language), 0
        for found in [*DIRECTIVE.finditer(text), None]:
            if prose := text[start : found.start() if found else None].strip():
                if "lang" not in cell.metadata and len(languages(source)) > 1:
                    raise ValueError(f"prose without a language: {prose[:80]}")
                yield _prose(prose, source, language)
            if found:
                yield from _directive(found)
                start = found.end()


def _prose(text: str, source: Path, language: str) -> Cell:
    def embedded(image: re.Match[str]) -> str:
        return _image(source.parent / image[2], image[1], language)

    text = re.sub(r"!\[([^\]]*)\]\((?!https?:|data:)([^)]+)\)", embedded, text)
    return text_cell(with_pictures(_link(text, language)))


def _image(path: Path, description: str, language: str) -> str:
    """The notebook holds the picture itself. Of an SVG, it keeps the words in its language."""
    content = path.read_bytes()
    if path.suffix == ".svg":
        ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
        drawing = ElementTree.fromstring(content)
        for parent in list(drawing.iter()):
            parent[:] = [
                one for one in parent if one.attrib.pop("systemLanguage", language) == language
            ]
        content = ElementTree.tostring(drawing, encoding="unicode").encode()
    data = f"data:{mimetypes.guess_type(path)[0]};base64,{base64.b64encode(content).decode()}"
    return f'<img alt="{escape(description)}" src="{data}">'


def _directive(found: re.Match[str]) -> list[Cell]:
    if found["bad"]:
        raise ValueError(f"a bad directive: {found[0]}")
    if found["exercise"]:
        return _exercise(found["exercise"], found["own"])
    return [_variant(found["cell"], found["title"], found["diff"])]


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


def _entry(source: Path, language: str) -> dict[str, str]:
    prose = (cell for cell in read(source).cells if cell.cell_type == "markdown")
    first = next(cell for cell in prose if cell.metadata.get("lang", language) == language)
    title = first.source.strip().splitlines()[0].lstrip("# ")
    return {"file": target(source, language).name, "title": title}


def write(source: Path, out: Path) -> None:
    for language in languages(source):
        path, text = target(source, language, out), build(source, language, out)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", metavar="NN or FILE")
    parser.add_argument("--out", type=Path, metavar="DIR")
    options = parser.parse_args(arguments)
    if options.out:
        chosen = [Path(name) for name in options.lessons]
    else:
        chosen = [one for one in sources() if one.name.startswith(tuple(options.lessons) or "")]
    if not chosen:
        parser.error("name lessons of the course by number, or your own files with --out")
    for source in chosen:
        try:
            write(source, options.out or NOTEBOOKS)
        except (ValueError, OSError, SyntaxError, yaml.YAMLError) as error:
            sys.exit(f"{source.name}: {error}")
    if not options.out:
        LESSON_INDEX.write_text(lesson_index(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
