"""The notebooks that ship with lifelab, and copying them to a working folder."""

import json
from pathlib import Path
from typing import Any

from lifelab.classroom.files import SHIPPED as SHIPPED
from lifelab.language import COURSE_LANGUAGES

START_PAGE = "00-start.ipynb"
FOR_TEACHERS = ("lehrkraft.ipynb", "uchitelyu.ipynb")


def shipped_notebooks() -> list[Path]:
    """The notebooks' paths in a working folder, such as `de/00-start.ipynb`."""
    return [
        path.relative_to(SHIPPED)
        for language in COURSE_LANGUAGES
        for path in sorted((SHIPPED / language).glob("*.ipynb"))
    ]


def pupil_notebooks() -> list[Path]:
    return [name for name in shipped_notebooks() if name.name not in FOR_TEACHERS]


def course(choice: Path | None = None) -> dict[Path, bytes]:
    """The pupils' notebooks by their paths in a working folder."""
    return {name: (SHIPPED / name).read_bytes() for name in pupil_notebooks()}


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
        first = "".join(notebook["cells"][0]["source"]).partition("\n")[0]
        entry = {
            "file": path.name,
            "title": first.lstrip("# ") or path.stem,
            "exercises": [each["exercise"] for each in data if each.get("role") == "task"],
        }
        index.setdefault(path.parent.name, []).append(entry)
    return index


def copy_notebooks(folder: Path) -> None:
    """Give `folder` each notebook that it lacks. A file that is there is never touched."""
    for language in COURSE_LANGUAGES:
        (folder / language).mkdir(parents=True, exist_ok=True)
    for name in shipped_notebooks():
        copy_if_missing(SHIPPED / name, folder / name)


def copy_if_missing(source: Path, target: Path) -> None:
    content = source.read_bytes()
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
