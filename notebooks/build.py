"""Build the German and Russian notebooks from `src/`: `python notebooks/build.py [NN ...]`."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import jupytext
import nbformat

from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.notebook_json import Cell, code_cell, notebook_text, text_cell
from lifelab.exercises.prose import with_pictures
from lifelab.exercises.registry import LESSON_INDEX, find_exercise
from lifelab.language import COURSE_LANGUAGES, speaking

FORMAT = 1
NOTEBOOKS = Path(__file__).parent


def sources() -> list[Path]:
    return sorted((NOTEBOOKS / "src").glob("*.md"))


def read(source: Path) -> nbformat.NotebookNode:
    lesson: nbformat.NotebookNode = jupytext.reads(source.read_text(encoding="utf-8"), fmt="md")
    return lesson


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
    return notebook_text(cells, {"lifelab": {"format": FORMAT, "language": language}}, source.stem)


def lesson_index() -> str:
    """Each lesson's file and title by language, for the course map."""
    index = {
        source.name[:2]: {
            language: {"file": target(source, language).name, "title": _title(source, language)}
            for language in COURSE_LANGUAGES
        }
        for source in sources()
        if source.name[:2].isdigit()
    }
    return json.dumps(index, ensure_ascii=False, indent=1) + "\n"


def _cells(cell: nbformat.NotebookNode, language: str) -> Iterator[Cell]:
    if cell.cell_type == "code":
        yield code_cell(_pick(cell.source, language), **cell.metadata)
    elif cell.metadata.get("lang") == language:
        yield text_cell(with_pictures(_link(cell.source, language)))
    elif "lang" not in cell.metadata:
        for line in filter(str.strip, cell.source.splitlines()):
            if not line.startswith("@exercise "):
                raise ValueError(f"prose without a language: {line}")
            yield from exercise_cells(find_exercise(line.split()[1]))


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


def _title(source: Path, language: str) -> str:
    first = next(cell for cell in read(source).cells if cell.metadata.get("lang") == language)
    return str(first.source).strip().splitlines()[0].lstrip("# ")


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
