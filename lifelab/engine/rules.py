"""Birth/survival rules and the ways people write them."""

import re
from functools import lru_cache
from typing import NamedTuple

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown


class Rule(NamedTuple):
    """The neighbour counts at which a dead cell is born and at which a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    def lives(self, alive: int, neighbours: int) -> bool:
        """Whether a cell lives in the next generation."""
        return neighbours in (self.survival if alive else self.birth)

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in self)
        return f"B{birth}/S{survival}"


LIFE = Rule(frozenset({3}), frozenset({2, 3}))

_SPELLINGS = (
    re.compile(r"b(?P<birth>[0-8]*)[/_]?s(?P<survival>[0-8]*)"),
    re.compile(r"s(?P<survival>[0-8]*)[/_]?b(?P<birth>[0-8]*)"),
    re.compile(r"(?P<survival>[0-8]*)/(?P<birth>[0-8]*)"),
)


def parse_rule(text: str | Rule) -> Rule:
    """The rule written as B3/S23, b3s23, S23/B3, 23/3 (survival first) or Life."""
    if isinstance(text, Rule):
        return text
    rule = _spelled_rule(text) if isinstance(text, str) and len(text) < 100 else None
    if rule is None:
        message = _(
            'The rule {rule} is unknown. Write it like "B3/S23": after B the neighbour counts '
            "for birth, after S those for survival, each from 0 to 8."
        )
        raise LifeError(message.format(rule=shown(text)))
    return rule


@lru_cache(maxsize=64)
def _spelled_rule(text: str) -> Rule | None:
    text = "".join(text.lower().split()).replace("в", "b")  # the Cyrillic В looks the same
    if text == "life":
        return LIFE
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(text):
            return Rule(frozenset(map(int, match["birth"])), frozenset(map(int, match["survival"])))
    return None
