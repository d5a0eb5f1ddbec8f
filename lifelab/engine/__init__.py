"""Rules, neighbours, stepping and fading: pure functions on numpy alone."""

from lifelab.engine.fading import ALIVE, fade_step
from lifelab.engine.grids import (
    MAX_CELLS,
    Grid,
    as_grid,
    as_health,
    check_size,
    picture,
    random_grid,
    to_text,
)
from lifelab.engine.rules import LIFE, Rule, parse_rule
from lifelab.engine.stepping import count_neighbours, step

__all__ = [
    "ALIVE",
    "LIFE",
    "MAX_CELLS",
    "Grid",
    "Rule",
    "as_grid",
    "as_health",
    "check_size",
    "count_neighbours",
    "fade_step",
    "parse_rule",
    "picture",
    "random_grid",
    "step",
    "to_text",
]
