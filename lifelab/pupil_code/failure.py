"""What went wrong in a pupil's code, and at which of the pupil's own lines."""

import linecache
import site
import sysconfig
import traceback
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import lifelab

NEVER_ENDS = "never-ends"
ASKS_INPUT = "asks-input"
MAX_DETAIL = 500

PACKAGE = Path(lifelab.__file__).parent
_LIBRARY_FOLDERS = (
    PACKAGE,
    Path(traceback.__file__).parent,  # a ZIP under Pyodide, which sysconfig does not name
    Path(np.__file__).parent.parent,
    Path(sysconfig.get_path("purelib")),
    Path(site.USER_SITE or PACKAGE),
)


@dataclass(frozen=True)
class Failure:
    kind: str  # the exception's class name, NEVER_ENDS or ASKS_INPUT
    detail: str = ""  # Python's own words
    line: int | None = None
    source: str = ""


@cache
def is_pupils(filename: str) -> bool:
    """Whether code from this file is the pupil's, not Python's or a library's."""
    in_library = any(Path(filename).is_relative_to(folder) for folder in _LIBRARY_FOLDERS)
    return not in_library and not filename.startswith("<frozen")


def failure_of(error: BaseException, kind: str | None = None) -> Failure:
    """An exception as plain data, placed at the innermost line that the pupil wrote."""
    kind = kind or type(error).__name__
    if isinstance(error, SyntaxError):
        return Failure(kind, error.msg or "", error.lineno, (error.text or "").strip())
    detail = str(error)[:MAX_DETAIL]
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        filename = frame.f_code.co_filename
        if line and is_pupils(filename):
            return Failure(kind, detail, line, linecache.getline(filename, line).strip())
    return Failure(kind, detail)
