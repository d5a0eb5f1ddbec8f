"""What becomes of one cell, in words."""

from lifelab.engine.rules import LIFE, Rule
from lifelab.language import _


def fate_in_words(alive: bool, neighbours: int, rule: Rule = LIFE) -> str:
    """A sentence to follow one that names the cell and its live neighbours."""
    birth, survival = rule
    if not alive:
        return _("It will be born.") if neighbours in birth else _("It will stay dead.")
    if neighbours in survival:
        return _("It will survive.")
    if survival and neighbours < min(survival):
        return _("It will die of loneliness.")
    if survival and neighbours > max(survival):
        return _("It will die of overcrowding.")
    return _("It will die.")
