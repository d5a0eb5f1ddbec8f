"""The whole game of lesson 08, as the pupil gets it."""

from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSON = {"de": "de/08-dein-spiel.ipynb", "ru": "ru/08-svoya-igra.ipynb"}


def cells(language="de"):
    return nbformat.read(NOTEBOOKS / LESSON[language], as_version=4).cells


def game_source(language="de"):
    (source,) = (cell.source for cell in cells(language) if "def advance(" in cell.source)
    return source
