"""Rules, neighbours, stepping and fading: pure functions on numpy alone."""

from lifelab.engine.fading import ALIVE, fade_step
from lifelab.engine.fates import fate_in_words
from lifelab.engine.grids import (
    MAX_CELLS,
    Cell,
    Edges,
    Grid,
    GridLike,
    as_grid,
    as_health,
    check_size,
    picture,
    random_grid,
    to_text,
)
from lifelab.engine.rules import LIFE, Rule, parse_rule
from lifelab.engine.runs import runs
from lifelab.engine.stepping import count_neighbours, step

__all__ = [
    "ALIVE",
    "LIFE",
    "MAX_CELLS",
    "Cell",
    "Edges",
    "Grid",
    "GridLike",
    "Rule",
    "as_grid",
    "as_health",
    "check_size",
    "count_neighbours",
    "fade_step",
    "fate_in_words",
    "parse_rule",
    "picture",
    "random_grid",
    "runs",
    "step",
    "to_text",
]
