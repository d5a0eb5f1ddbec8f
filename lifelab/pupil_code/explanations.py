"""Python's common errors in the pupil's language."""

import re
import tomllib
from functools import cache
from pathlib import Path

from lifelab.language import _, current_language
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS, Failure


def explain(failure: Failure) -> str:
    """Plain text: what the error means, the pupil's line, and Python's own words."""
    return "\n".join(filter(None, [meaning(failure), place(failure), pythons_words(failure)]))


def pythons_words(failure: Failure) -> str:
    if failure.kind in (NEVER_ENDS, ASKS_INPUT, "LifeError"):
        return ""
    words = f"{failure.kind}: {failure.detail}".removesuffix(": ")
    return _("Python says: {words}").format(words=words)


def place(failure: Failure) -> str:
    """The pupil's own line, if it is known."""
    if failure.line is None:
        return ""
    number = _("Line {line}").format(line=failure.line)
    return f"{number}: {failure.source}" if failure.source else number


def meaning(failure: Failure) -> str:
    """The explanation alone."""
    if failure.kind == "LifeError":
        return failure.detail
    if failure.hidden:
        text = _(
            "{name} is one of Python's functions, but a variable has taken its name. Rename the "
            "variable. If it was made outside a function, also run del {name} once."
        )
        return text.format(name=failure.hidden)
    for entry in _meanings():
        match = re.match(entry["error"], f"{failure.kind}: {failure.detail}")
        if match and re.search(entry.get("line", ""), failure.source):
            found = match.groupdict()
            return entry[current_language()].format(**found) + _alphabet_note(found)
    return ""


@cache
def _meanings() -> list[dict[str, str]]:
    text = Path(__file__).with_name("meanings.toml").read_text(encoding="utf-8")
    return list(tomllib.loads(text)["meaning"])


def _alphabet_note(found: dict[str, str]) -> str:
    """Cyrillic с, о and а look like Latin letters, and slip in when the layout is switched late."""
    name = found.get("name", "")
    if re.search("[а-яё]", name, re.IGNORECASE) and re.search("[a-z]", name, re.IGNORECASE):
        return " " + _("The name mixes Latin and Cyrillic letters.")
    return ""
