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
