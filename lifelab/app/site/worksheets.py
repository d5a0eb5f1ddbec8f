"""Where a teacher's worksheets go on the site, and what they are called."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from lifelab.classroom.assign.assignment import FILE_NAME
from lifelab.classroom.assign.notebooks import NAME_VARIABLE
from lifelab.classroom.collect.archives import Unreadable
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import file_name, read_text_file
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, _
from lifelab.text import one_line

WORKSHEET = "worksheet.ipynb"
LANGUAGE_CALL = re.compile(r"""set_language\(["'](\w+)["']\)""")


def place_worksheets(sources: Iterable[Path], taken: Iterable[Path]) -> dict[Path, bytes]:
    """Each worksheet's content by its path on the site: in its language's folder, or in both."""
    placed: dict[Path, bytes] = {}
    used = {str(path).casefold() for path in taken}
    for source in sources:
        file = source / WORKSHEET if source.is_dir() else source
        text = read_text_file(file)
        for language in _languages(_public_code(file, text)):
            path = Path(language, _site_name(file))
            if str(path).casefold() in used:
                message = _("The site already has a notebook {name}. Rename {file}.")
                raise LifeError(message.format(name=path.as_posix(), file=source))
            used.add(str(path).casefold())
            placed[path] = text.encode()
    return placed


def title_of(notebook: bytes) -> str:
    """The first heading as plain text, or nothing."""
    for cell in json.loads(notebook, strict=False)["cells"]:
        text = "".join(cell.get("source") or "") if cell.get("cell_type") == "markdown" else ""
        for block in SyntaxTreeNode(MarkdownIt().parse(text)).children:
            if block.type == "heading":
                words = (node for node in block.walk() if node.type in ("text", "code_inline"))
                return one_line("".join(node.content for node in words), 200)
    return ""


def _site_name(file: Path) -> str:
    """A `worksheet.ipynb` takes its folder's name: a pupil's saved copy would hide the next one."""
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


def _languages(code: str) -> list[str]:
    named = LANGUAGE_CALL.findall(code)
    return [language for language in COURSE_LANGUAGES if language in named] or [*COURSE_LANGUAGES]
