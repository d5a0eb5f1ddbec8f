"""A teacher's choice of lessons: the notebooks of a folder, made fit to hand to a class."""

import re
from pathlib import Path
from typing import Any

from lifelab.classroom.files import read_text_file
from lifelab.errors import LifeError
from lifelab.exercises.notebook_json import Cell, code_cell, notebook_text
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.language import COURSE_LANGUAGES, _, current_language

LINK = re.compile(r"\[([^\]\n]*)\]\(([\w.-]+\.ipynb)(#[^)]*)?\)")
TRACES_OF_WORK = ("replaced", "before", "solved")  # what the extension notes in a cell


def chosen_lessons(folder: Path) -> dict[Path, bytes]:
    """From the folder itself and its `de` and `ru`, by their paths in a working folder."""
    found: dict[Path, Any] = {}
    for place in ("", *COURSE_LANGUAGES):
        for file in sorted((folder / place).glob("[!.]*.ipynb")):
            notebook = _read(file)
            named = notebook.metadata.get("lifelab", {}).get("language")
            languages = (file.parent.name, named, current_language(), *COURSE_LANGUAGES)
            name = Path(next(each for each in languages if each in COURSE_LANGUAGES), file.name)
            if name in found:
                raise LifeError(_("{file} is there twice. Remove one.").format(file=file))
            if "lifelab_kept" not in notebook.metadata:  # an older copy that the bar put aside
                found[name] = notebook.cells
    return {name: _lesson(name, cells, set(found)) for name, cells in found.items() if cells}


def _read(file: Path) -> Any:
    import nbformat  # slow to import

    text = read_text_file(file)
    try:
        notebook = nbformat.reads(text, as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise LifeError(_("{file} is not a Jupyter notebook.").format(file=file)) from error
    if "lifelab_worksheet" in notebook.metadata:  # it may hold the solutions
        raise LifeError(_("{file} belongs to an assignment. Move it elsewhere.").format(file=file))
    return notebook


def _lesson(name: Path, cells: list[Any], chosen: set[Path]) -> bytes:
    def link(found: re.Match[str]) -> str:
        return found[0] if name.with_name(found[2]) in chosen else found[1]

    solved = [cell.metadata.get("lifelab", {}).get("solved") for cell in cells]
    functions = [code.split("\n\n\n")[-1].strip() for code in solved if code]
    for cell in cells:
        cell.pop("id", None)  # the extension locks cells that are numbered
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(link, cell.source)
    fresh = [_code(cell, functions) if cell.cell_type == "code" else cell for cell in cells]
    about = {"format": 1, "language": name.parent.name, "file": name.name}
    return notebook_text(fresh, {"lifelab": about}, "cell").encode()


def _code(cell: Any, solved: list[str]) -> Cell:
    """Its text becomes the starter, unless it is an answer that the teacher gave in trying."""
    source, data = cell.source, cell.metadata.get("lifelab", {})
    data = {key: value for key, value in data.items() if key not in TRACES_OF_WORK}
    if data.get("role") == "answer" and any(function in source for function in solved):
        source = data.get("starter", "")
    if data.get("role") != "check":
        data["starter"] = source
    elif source.startswith("puzzle("):
        source = puzzle_call(data["exercise"], None)
    kept = {key: cell.metadata[key] for key in ("tags", "jupyter") if key in cell.metadata}
    return code_cell(source, lifelab=data, deletable=False, **kept)
