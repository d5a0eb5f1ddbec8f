"""Checking a table that a teacher wrote in TOML against the keys that it may have."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from lifelab.errors import LifeError
from lifelab.language import _

Table = Mapping[str, Any]
EXAMPLES = {str: '"Text"', int: "1", float: "1.5", bool: "true", list: "[…]", dict: "{…}"}


@dataclass(frozen=True)
class Key:
    """The types that a key's value may have, and the values, if only some are allowed."""

    types: tuple[type, ...]
    choices: tuple[object, ...] = ()


TEXT, INTEGER, FLAG, LIST = Key((str,)), Key((int,)), Key((bool,)), Key((list,))


def parse_toml(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = _('Each entry has to look like title = "Text". TOML says: {reason}')
        raise LifeError(message.format(reason=error)) from error


def check_table(table: Table, keys: Mapping[str, Key]) -> None:
    """Refuses an unknown key too, so that a misspelt one does not quietly become its default."""
    # The format comes first: a newer one explains every other difference.
    for name in sorted(table, key=lambda name: name != "format"):
        if name not in keys:
            close = ", ".join(get_close_matches(name.lower(), keys, 1) or keys)
            message = _("The key {key} is unknown. Did you mean: {choices}?")
            raise LifeError(message.format(key=name, choices=close))
        key, value = keys[name], table[name]
        if type(value) not in key.types:
            raise wrong_form(name, EXAMPLES[key.types[0]])
        if key.choices and value not in key.choices:
            raise unknown_value(name, value, key.choices)


def required(table: Table, name: str) -> Any:
    if table.get(name, "") == "":
        raise LifeError(_("The key {key} is missing.").format(key=name))
    return table[name]


def wrong_form(name: str, example: str) -> LifeError:
    message = _("The value of {key} has the wrong form. It looks like this: {key} = {example}")
    return LifeError(message.format(key=name, example=example))


def unknown_value(name: str, value: object, choices: tuple[object, ...]) -> LifeError:
    message = _("{key} cannot be {value!r}. This version of lifelab knows: {known}.")
    message = message.format(key=name, value=value, known=", ".join(map(repr, choices)))
    return LifeError(message + " " + _("Update lifelab.") if name == "format" else message)
