"""The catalogue in `classics.toml`, found by English, German or Russian name."""

import difflib
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from lifelab.engine import picture
from lifelab.errors import LifeError
from lifelab.language import LANGUAGES, _, current_language
from lifelab.patterns.model import Pattern
from lifelab.text import shown

Entry = dict[str, Any]


def pattern(name: str) -> Pattern:
    """A classic pattern by its name, such as "glider", "Gleiter" or "планер"."""
    key = _key(name) if isinstance(name, str) else ""
    if key in _names():
        return _pattern(_names()[key][1])
    if close := _closest(key):
        message = _('There is no pattern {name}. Did you mean "{suggestion}"?')
        raise LifeError(message.format(name=shown(name), suggestion=_names()[close][0]))
    known = ", ".join(entry[current_language()][0] for entry in _entries())
    message = _("There is no pattern {name}. The catalogue has: {known}.")
    raise LifeError(message.format(name=shown(name), known=known))


def catalogue() -> list[Pattern]:
    """Every classic pattern, named in the current language."""
    return [_pattern(entry) for entry in _entries()]


def _pattern(entry: Entry) -> Pattern:
    name = entry[current_language()][0]
    return Pattern(picture(entry["cells"]), name=name, author=entry.get("found", ""))


@cache
def _entries() -> list[Entry]:
    source = Path(__file__).with_name("classics.toml").read_text(encoding="utf-8")
    entries: list[Entry] = tomllib.loads(source)["pattern"]
    return entries


@cache
def _names() -> dict[str, tuple[str, Entry]]:
    """By key, each name as it is spelled and its entry."""
    return {
        _key(name): (name, entry)
        for entry in _entries()
        for language in LANGUAGES
        for name in entry[language]
    }


def _key(name: str) -> str:
    """A name without case, accents, spaces and hyphens. Kröte, Kroete and Krote are one."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name[:100].casefold())))
    return letters.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def _closest(key: str) -> str | None:
    """The key that this is a typo of, or else the beginning of."""
    typos = difflib.get_close_matches(key, _names(), n=1, cutoff=0.7)
    longer = [known for known in _names() if len(key) > 2 and known.startswith(key)]
    return next(iter(typos + longer), None)
