"""Run chosen cells of a built notebook in this process, so that a test proves what pupils see."""

import io
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType

import nbformat

from lifelab.language import speaking

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@cache
def cells_of(path):
    return nbformat.read(path, as_version=4).cells


class BuiltLesson:
    """`names` holds what the cells have defined so far, beginning with the lesson's imports."""

    def __init__(self, lesson, language="de"):
        """`lesson` is a number, or the name of a notebook that has none."""
        name = f"{lesson:02}-*" if isinstance(lesson, int) else lesson
        (self.path,) = (NOTEBOOKS / language).glob(f"{name}.ipynb")
        self.cells = cells_of(self.path)
        self._code = [
            cell.source
            for cell in self.cells
            if cell.cell_type == "code" and "exercise" not in cell.metadata.get("lifelab", {})
        ]
        self.language = language
        self.names = ModuleType("lesson")
        self.run("set_language(")

    def source(self, marker):
        """The one cell, outside the exercises, that holds this text."""
        (source,) = (source for source in self._code if marker in source)
        return source

    def prose(self):
        return "\n".join(cell.source for cell in self.cells if cell.cell_type == "markdown")

    def variants(self):
        """For each variant, its pairs of an old and a new line."""
        marks = (cell.metadata.get("lifelab", {}) for cell in self.cells)
        return [mark["changes"] for mark in marks if mark.get("role") == "variant"]

    def run(self, *markers, edit=("", "")):
        """Run the cells that hold these texts, after a pupil's edit. Returns what they print."""
        with speaking(self.language), redirect_stdout(io.StringIO()) as printed:
            for marker in markers:
                exec(self.source(marker).replace(*edit), vars(self.names))
        return printed.getvalue()
