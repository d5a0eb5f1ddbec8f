"""The course's notebooks, and handing them out to a working folder."""

import json
import re
from pathlib import Path
from typing import Any

from lifelab.app.choice import chosen_lessons
from lifelab.classroom.files import FOR_TEACHERS, SHIPPED
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, _


def shipped() -> dict[Path, bytes]:
    """By their paths in a working folder, such as `de/00-start.ipynb`."""
    files = sorted(file for code in COURSE_LANGUAGES for file in SHIPPED.glob(f"{code}/*.ipynb"))
    return {file.relative_to(SHIPPED): file.read_bytes() for file in files}


def desks() -> dict[Path, bytes]:
    """The teacher's notebook in each language."""
    return {name: text for name, text in shipped().items() if name.name in FOR_TEACHERS}


def course(choice: Path | None = None) -> dict[Path, bytes]:
    """The pupils' notebooks: the shipped ones, or those that a teacher has put into a folder."""
    notebooks = chosen_lessons(choice.expanduser()) if choice else shipped()
    lessons = {name: text for name, text in notebooks.items() if name.name not in FOR_TEACHERS}
    if not lessons:
        message = _("{folder} is no folder with lessons. Copy their .ipynb files into one.")
        raise LifeError(message.format(folder=choice))
    return lessons


def start_pages(notebooks: dict[Path, bytes]) -> dict[str, Path]:
    """The first lesson of each language that has one."""
    return {name.parts[0]: name for name in sorted(notebooks, reverse=True)}


def lesson_index(folder: Path) -> dict[str, list[dict[str, Any]]]:
    """The lessons in each language's folder, for the bar and the course map."""
    index: dict[str, list[dict[str, Any]]] = {}
    for path in sorted(folder.glob("*/*.ipynb")):
        notebook = json.loads(path.read_bytes())
        if "lifelab" not in notebook["metadata"] or path.name in FOR_TEACHERS:
            continue
        data = [cell["metadata"].get("lifelab", {}) for cell in notebook["cells"]]
        texts = (cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "markdown")
        heading = re.search(r"^#+ (.+)", "".join(next(texts, "")), re.MULTILINE)
        entry = {
            "file": path.name,
            "title": heading[1] if heading else path.stem,
            "exercises": [each["exercise"] for each in data if each.get("role") == "task"],
        }
        index.setdefault(path.parent.name, []).append(entry)
    return index


def hand_out(notebooks: dict[Path, bytes], folder: Path, originals: Path) -> None:
    """Give `folder` the notebooks that it lacks. Of the last start's, only unopened copies go."""
    for original in list(originals.glob("*/*.ipynb")):
        name, content = original.relative_to(originals), original.read_bytes()
        if notebooks.get(name) != content:
            if (folder / name).is_file() and (folder / name).read_bytes() == content:
                (folder / name).unlink()
            original.unlink()
    for name, content in notebooks.items():
        write_if_missing(originals / name, content)
        write_if_missing(folder / name, content)


def write_if_missing(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return
    try:
        with file:
            file.write(content)
    except BaseException:
        target.unlink()  # half a notebook would pass for the pupil's work at the next start
        raise
