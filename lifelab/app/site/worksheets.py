"""Where a teacher's worksheets go on the site."""

import re
from collections.abc import Iterable
from pathlib import Path

from lifelab.classroom.assign.assignment import FILE_NAME
from lifelab.classroom.assign.notebooks import NAME_VARIABLE
from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.archives import Unreadable
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import file_name, read_text_file
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, _


def place_worksheets(sources: Iterable[Path], taken: Iterable[Path]) -> dict[Path, bytes]:
    """Each worksheet's content by its path on the site: in its language's folder, or in both."""
    placed: dict[Path, bytes] = {}
    used = {str(path).casefold() for path in taken}
    for source in sources:
        file = source / WORKSHEET if source.is_dir() else source
        text = read_text_file(file)
        named = re.findall(r"""set_language\(["'](\w+)""", _public_code(file, text))
        for language in {*named} & {*COURSE_LANGUAGES} or COURSE_LANGUAGES:
            path = Path(language, _site_name(file))
            if str(path).casefold() in used:
                message = _("The site already has a notebook {name}. Rename {file}.")
                raise LifeError(message.format(name=path.as_posix(), file=source))
            used.add(str(path).casefold())
            placed[path] = text.encode()
    return placed


def _site_name(file: Path) -> str:
    """A `worksheet.ipynb` takes its folder's name, since all are called alike."""
    name = file.resolve().parent.name if file.name == WORKSHEET else file.stem
    return f"{file_name(name)}.ipynb"


def _public_code(file: Path, text: str) -> str:
    """Of an assignment only the worksheet is public. A copy of its solutions has no name field."""
    try:
        notebook = read_notebook(text.encode())
    except Unreadable as error:
        raise LifeError(_("{file} is not a Jupyter notebook.").format(file=file)) from error
    code = "\n".join(notebook.code)
    is_private = file.name != WORKSHEET and file.with_name(FILE_NAME).exists()
    if is_private or (notebook.is_worksheet and NAME_VARIABLE not in code):
        message = _(
            "{file} may show solutions, so it stays off the site. "
            "Name the assignment's folder, or its worksheet.ipynb."
        )
        raise LifeError(message.format(file=file))
    return code
