"""What a file says beside its cells: name, author, rule, position and free text."""

import re
from typing import NamedTuple

from lifelab.patterns.source import numbered

WORDED = r"(?<!\S)#++(?=[ \t]*+[^\s#._-])"  # where a # begins words, and so cannot be a cell

_COMMENT = re.compile(
    rf"(?:^\s*+(?P<tag>#CXRLE|#Life|#[NOCcDRrP](?![a-zA-Z]{{2}})|!Name:|!Author:|!)|{WORDED})"
    r" ?(?P<words>.*)"
)
_MEANINGS = {"#N": "name", "!Name:": "name", "#O": "author", "!Author:": "author"}
_SETTINGS = ("#CXRLE", "#Life", "#P", "#R", "#r")


class Comments(NamedTuple):
    settings: dict[str, tuple[int, str]]  # by tag, the first line that has it, and its words
    labels: dict[str, str]  # name and author
    free: list[str]


def comments_in(text: str, marks: str) -> Comments:
    """The comments that begin with one of the marks."""
    found = Comments({}, {}, [])
    for line, whole in numbered(text):
        if (comment := _COMMENT.search(whole)) and comment[0].lstrip()[0] in marks:
            tag, words = comment["tag"], comment["words"]
            if tag in _SETTINGS:
                found.settings.setdefault(tag, (line, words.strip()))
            elif tag in _MEANINGS and _MEANINGS[tag] not in found.labels:
                found.labels[_MEANINGS[tag]] = words
            else:
                found.free.append(words)
    return found
