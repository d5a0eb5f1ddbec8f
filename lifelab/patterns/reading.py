"""From a file, its bytes or a pasted text to a pattern, within limits."""

import codecs
import json
import os
import zlib
from pathlib import Path

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.patterns.formats import read_text
from lifelab.patterns.model import Pattern
from lifelab.patterns.scanning import Fault
from lifelab.text import shown

MAX_BYTES = 20_000_000  # room for any 4096 × 4096 cells as RLE or plaintext

_GZIP = b"\x1f\x8b"
_MAX_GZIP_MEMBERS = 16
_REPLACEMENTS = {
    b"\r\n": b"\n",
    b"\r": b"\n",
    "\N{NO-BREAK SPACE}".encode(): b" ",
    "\N{ZERO WIDTH SPACE}".encode(): b"",
    codecs.BOM_UTF8: b"",
}


def read_pattern(path: str | os.PathLike[str]) -> Pattern:
    """The pattern in an RLE, plaintext, Life 1.05 or Life 1.06 file, gzipped or not."""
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
    content = text.encode(errors="replace") if isinstance(text, str) else _as_bytes(bytes(text))
    _check_length(len(content))
    for old, new in _REPLACEMENTS.items():
        content = content.replace(old, new)
    try:
        return read_text(content)
    except Fault as fault:
        line = content.count(b"\n", 0, fault.place) + 1
        raise LifeError(_("Line {line}: {cause}").format(line=line, cause=fault.cause)) from None


def _as_bytes(content: bytes) -> bytes:
    """A file's content unzipped, and with one byte for each ASCII sign."""
    if content.startswith(_GZIP):
        content = _unzipped(content)
    encoding = json.detect_encoding(content)  # tells UTF-16 and UTF-32, with or without a BOM
    if encoding.startswith("utf-8"):
        return content
    return content.decode(encoding, errors="replace").encode()


def _unzipped(packed: bytes) -> bytes:
    content = b""
    for _member in range(_MAX_GZIP_MEMBERS):
        unzipper = zlib.decompressobj(wbits=zlib.MAX_WBITS + 16)
        try:
            content += unzipper.decompress(packed, MAX_BYTES + 1 - len(content))
        except zlib.error:
            break
        _check_length(len(content))
        if not unzipper.eof:
            break
        packed = unzipper.unused_data
        if not packed.startswith(_GZIP):
            return content
    raise LifeError(_("The gzip file is damaged or incomplete. Download it again."))


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        message = _("The pattern file is too large. The limit is {limit} MB, also after unzipping.")
        raise LifeError(message.format(limit=MAX_BYTES // 1_000_000))
