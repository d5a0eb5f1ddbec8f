"""What went wrong in a pupil's code, and at which of the pupil's own lines."""

import ast
import linecache
import site
import sysconfig
import traceback
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from types import FrameType, TracebackType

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
    subject: str = ""  # the name of what was called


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
    failure = Failure(kind, detail, line, linecache.getline(frame.f_code.co_filename, line).strip())
    if isinstance(error, TypeError | UnboundLocalError):
        with suppress(Exception):  # the line may be missing, or its values of any kind
            return _with_subject(failure, innermost)
    return failure


def _with_subject(failure: Failure, entry: TracebackType) -> Failure:
    frame = entry.tb_frame
    positions = frame.f_code.co_positions()
    _line, _last_line, start, end = next(islice(positions, entry.tb_lasti // 2, None))
    text = linecache.getline(frame.f_code.co_filename, entry.tb_lineno).encode()[start:end]
    match ast.parse(text, mode="eval").body:
        case ast.Call(ast.Name(name)):
            return replace(failure, subject=name)
        case ast.Name(name) if f"{name}(" in failure.source:  # called before it has a value
            return replace(failure, subject=name)
    return failure
