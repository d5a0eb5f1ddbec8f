"""The notebooks that ship with lifelab, and copying them to a working folder."""

from pathlib import Path

import lifelab
from lifelab.language import COURSE_LANGUAGES

START_PAGE = "00-start.ipynb"
FOR_TEACHERS = ("lehrkraft.ipynb", "uchitelyu.ipynb")

PACKAGE = Path(lifelab.__file__).parent
# A wheel has them inside the package, a checkout beside it.
SHIPPED = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def shipped_notebooks() -> list[Path]:
    """The notebooks' paths in a working folder, such as `de/00-start.ipynb`."""
    return [
        path.relative_to(SHIPPED)
        for language in COURSE_LANGUAGES
        for path in sorted((SHIPPED / language).glob("*.ipynb"))
    ]


def pupil_notebooks() -> list[Path]:
    return [name for name in shipped_notebooks() if name.name not in FOR_TEACHERS]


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
