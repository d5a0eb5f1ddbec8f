"""From a file, its bytes or a pasted text to a pattern, within limits."""

import gzip
import io
import os
import zlib
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.language import _, code_pages
from lifelab.patterns.formats import pattern_in
from lifelab.patterns.model import Pattern
from lifelab.patterns.source import Fault
from lifelab.text import bytes_to_text, shown

MAX_BYTES = 20_000_000  # room for any 4096 × 4096 cells as RLE or plaintext

_GZIP = b"\x1f\x8b"
_REPLACEMENTS = {
    "\r\n": "\n",
    "\r": "\n",
    "\0": "",  # UTF-16 without its mark is ASCII with zeros between
    "\x1a": "",  # DOS's end mark
    "\N{HORIZONTAL ELLIPSIS}": "...",  # what a word processor or a phone makes of three dots
    "\N{NO-BREAK SPACE}": " ",
    "\N{ZERO WIDTH SPACE}": "",
    "\N{BYTE ORDER MARK}": "",
}


def read_pattern(path: str | os.PathLike[str]) -> Pattern:
    """The pattern in an RLE, plaintext, Life 1.05, Life 1.06 or CSV file, gzipped or not."""
    if not isinstance(path, str | os.PathLike) or any(sign in str(path) for sign in "\n\0"):
        message = _("read_pattern needs a file name, not {value}. For a text, use parse_pattern.")
        raise LifeError(message.format(value=shown(path)))
    file = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises on a name like ~x.rle)
    try:
        if file.is_dir():
            message = _('"{path}" is a folder. Give the name of a pattern file in it.')
            raise LifeError(message.format(path=file))
        if not file.is_file():
            message = _('There is no file "{path}". Check its name, and that it is in "{folder}".')
            raise LifeError(message.format(path=file, folder=file.absolute().parent))
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        message = _('The file "{path}" cannot be opened: {reason}.')
        raise LifeError(message.format(path=file, reason=error.strerror)) from None
    return parse_pattern(content)


def parse_pattern(text: str | bytes) -> Pattern:
    """The pattern in the text or the bytes of a file. The content tells the format."""
    if not isinstance(text, str | bytes | bytearray | memoryview):
        message = _("parse_pattern needs a text, not {value}. For a file, use read_pattern.")
        raise LifeError(message.format(value=shown(text)))
    _check_length(len(text))
    if isinstance(text, str):
        _check_length(len(text.encode(errors="replace")))
        content = text
    else:
        content = bytes_to_text(_unzipped(bytes(text)), code_pages().files)
    for old, new in _REPLACEMENTS.items():
        content = content.replace(old, new)
    try:
        pattern = pattern_in(content)
    except Fault as fault:
        message = _("Line {line}: {cause}")
        raise LifeError(message.format(line=fault.line, cause=fault.cause)) from None
    pattern.from_file = True
    return pattern


def _unzipped(content: bytes) -> bytes:
    if not content.startswith(_GZIP):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise LifeError(_("The gzip file is damaged or incomplete. Download it again.")) from None
    _check_length(len(content))
    return content


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        message = _("The pattern file is too large. The limit is {limit} MB, also after unzipping.")
        raise LifeError(message.format(limit=MAX_BYTES // 1_000_000))
