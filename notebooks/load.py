"""How much each school period asks of a pupil: `python notebooks/load.py [FOLDER]`.

The core path is a lesson without its extra exercises and without the section for quick pupils.
The minutes are an estimate from the rates below, not a measurement of pupils.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import nbformat

from lifelab.exercises.registry import find_exercise

STOP_HEADINGS = ("## Ende der ersten Stunde", "## Конец первого занятия")
EXTRA_HEADINGS = ("## Für Schnelle", "## Если осталось время")

WORDS_A_MINUTE = 120
MINUTES_A_CODE_CELL = 1.5  # to guess, run and look
MINUTES_A_FOLDED_CELL = 0.5
MINUTES_A_CODE_LINE = 0.25
MINUTES_A_STAR = {"predict": 2, "mend": 3, "draw": 3, "write": 4, "free": 3}


@dataclass
class Period:
    words: int = 0
    cells: int = 0
    minutes: float = 0


def periods(path: Path) -> list[Period]:
    """The load of a built lesson, split at its stopping point."""
    found = [Period()]
    for cell in core_path(nbformat.read(path, as_version=4).cells):
        period = found[-1]
        period.cells += 1
        period.minutes += minutes(cell)
        if cell.cell_type == "markdown":
            period.words += words(cell.source)
            if cell.source.startswith(STOP_HEADINGS):
                found.append(Period())
    return found


def core_path(cells: list[nbformat.NotebookNode]) -> Iterator[nbformat.NotebookNode]:
    extras, in_extra_section = set(), False
    for cell in cells:
        about = cell.metadata.get("lifelab", {})
        if about.get("extra"):
            extras.add(about["exercise"])
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            in_extra_section = cell.source.startswith(EXTRA_HEADINGS)
        if not in_extra_section and about.get("exercise") not in extras:
            yield cell


def words(markdown: str) -> int:
    """Folded text counts. A piece of code in a sentence is one word, and a code block is none."""
    text = re.sub(r"```.*?```", " ", markdown, flags=re.DOTALL)
    text = re.sub(r"`[^`]*`", "code", text)
    text = re.sub(r"<[^>]*>|\]\([^)]*\)", " ", text)
    return sum(any(sign.isalnum() for sign in word) for word in text.split())


def minutes(cell: nbformat.NotebookNode) -> float:
    about = cell.metadata.get("lifelab", {})
    if cell.cell_type == "markdown":
        return words(cell.source) / WORDS_A_MINUTE + minutes_of_work(about)
    if "exercise" in about or "set_language(" in cell.source:
        return 0
    if cell.metadata.get("jupyter", {}).get("source_hidden") and "name" not in about:
        return MINUTES_A_FOLDED_CELL
    lines = sum(bool(re.search("[a-z]", line)) for line in cell.source.splitlines())
    return MINUTES_A_CODE_CELL + lines * MINUTES_A_CODE_LINE


def minutes_of_work(about: dict[str, str]) -> float:
    """For the exercise or the variant that a text cell sets."""
    if "exercise" in about:
        exercise = find_exercise(about["exercise"])
        return MINUTES_A_STAR[exercise.kind] * exercise.difficulty
    return MINUTES_A_CODE_CELL if about.get("role") == "variant" else 0


def main(folder: Path) -> None:
    print("| lesson | period | words | cells | minutes |\n|---|---|---|---|---|")
    for path in sorted(folder.glob("[0-9][0-9]-*.ipynb")):
        for number, period in enumerate(periods(path), start=1):
            figures = f"{period.words} | {period.cells} | {period.minutes:.0f}"
            print(f"| {path.stem} | {number} | {figures} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent / "de")
