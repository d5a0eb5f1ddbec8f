"""What went wrong in a pupil's code, and at which of the pupil's own lines."""

import builtins
import linecache
import re
import site
import sysconfig
import traceback
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import FrameType

import lifelab

NEVER_ENDS = "never-ends"
ASKS_INPUT = "asks-input"
MAX_DETAIL = 500

PACKAGE = Path(lifelab.__file__).parent
_LIBRARY_FOLDERS = (
    PACKAGE,
    Path(traceback.__file__).parent,  # a ZIP under Pyodide, which sysconfig does not name
    *(Path(spec.origin).parent.parent for spec in [find_spec("numpy")] if spec and spec.origin),
    Path(sysconfig.get_path("purelib")),
    Path(site.USER_SITE or PACKAGE),
)


@dataclass(frozen=True)
class Failure:
    kind: str  # the exception's class name, NEVER_ENDS or ASKS_INPUT
    detail: str = ""  # Python's own words
    line: int | None = None
    source: str = ""
    hidden: str = ""  # one of Python's functions that was called, but whose name a variable has


@cache
def is_pupils(filename: str) -> bool:
    """Whether code from this file is the pupil's, not Python's or a library's."""
    in_library = any(Path(filename).is_relative_to(folder) for folder in _LIBRARY_FOLDERS)
    return not in_library and not filename.startswith("<frozen")


def failure_of(
    error: BaseException, kind: str | None = None, place: tuple[FrameType, int] | None = None
) -> Failure:
    """An exception as plain data, at `place` or else at the innermost line that the pupil wrote."""
    kind = kind or type(error).__name__
    if isinstance(error, SyntaxError):
        return Failure(kind, error.msg or "", error.lineno, (error.text or "").strip())
    detail = str(error)[:MAX_DETAIL]
    entry, innermost = error.__traceback__, None
    while entry:
        if entry.tb_lineno and is_pupils(entry.tb_frame.f_code.co_filename):
            innermost = entry
        entry = entry.tb_next
    if innermost is None:
        return Failure(kind, detail)
    frame, line = place or (innermost.tb_frame, innermost.tb_lineno)
    source = linecache.getline(frame.f_code.co_filename, line).strip()
    return Failure(kind, detail, line, source, _hidden_built_in(frame, source, detail))


def _hidden_built_in(frame: FrameType, source: str, detail: str) -> str:
    """As in `sum(row)` after `sum = 0`, and in `sum = sum(row)`."""
    names = {**vars(builtins), **frame.f_globals, **frame.f_locals}
    for name in filter(vars(builtins).__contains__, re.findall(r"(?<![.\w])(\w+)\(", source)):
        is_taken = detail.endswith("not callable") and not callable(names[name])
        if is_taken or f"local variable '{name}'" in detail:
            return str(name)
    return ""
