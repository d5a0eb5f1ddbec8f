"""Slow dying, after Lars Heppert's program of 2009."""

import numpy as np
from numpy.typing import NDArray

from lifelab.engine.arguments import is_number
from lifelab.engine.grids import Edges, GridLike, as_health
from lifelab.engine.rules import Rule, parse_rule
from lifelab.engine.stepping import step
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown

ALIVE = 1000
FAINTEST = 200


def fade_step(
    health: GridLike,
    *,
    rule: str | Rule = "B3/S23",
    edges: Edges = "torus",
    divisor: float = 1.1,
    steady: bool = False,
) -> NDArray[np.float64]:
    """The next generation of a health grid: live cells have 1000, the others fade.

    A fading cell keeps its value where a live one would survive, unless `steady` is set.
    """
    if not (is_number(divisor) and divisor > 1):
        message = _("divisor has to be a number greater than 1, such as 1.1, not {value}.")
        raise LifeError(message.format(value=shown(divisor)))
    rule, health = parse_rule(rule), as_health(health)
    alive = health == ALIVE
    faded = health / float(min(divisor, ALIVE))
    if not steady:
        frozen = step(alive, rule=Rule(rule.survival, frozenset()), edges=edges)
        np.copyto(faded, health, where=frozen.view(bool))
    faded *= faded >= FAINTEST
    np.copyto(faded, ALIVE, where=step(alive, rule=rule, edges=edges).view(bool))
    return faded
