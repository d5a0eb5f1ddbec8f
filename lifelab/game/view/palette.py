"""From health to colour, by one of our functions or by the pupil's."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from lifelab.engine import ALIVE
from lifelab.engine.arguments import is_number
from lifelab.errors import LifeError
from lifelab.game.view.shapes import Colour
from lifelab.language import N_, _
from lifelab.pupil_code import explain, guarded
from lifelab.text import shown

ColourFunction = Callable[[float], Sequence[float]]

RED, GREEN = (255, 0, 0), (0, 255, 140)
TINTS = {
    N_("red"): RED,
    N_("green"): GREEN,
    N_("blue"): (70, 170, 255),
    N_("yellow"): (255, 215, 0),
    N_("white"): (255, 255, 255),
}
MAX_REMEMBERED = 2000


class Palette:
    def __init__(self, function: ColourFunction | None = None) -> None:
        self.tint: Colour = RED  # of a live cell, where there is no function
        self.function = function
        self.problem = ""  # why the function was given up
        self.printed = ""
        self._known: dict[float, Colour] = {}

    def colours(self, healths: list[float]) -> list[Colour]:
        if self.function is not None:
            try:
                return self._from_function(self.function, healths)
            except LifeError as error:
                self.function, self.problem = None, str(error)
        red, green, blue = self.tint
        shares = (health / ALIVE for health in healths)
        return [(int(red * h), int(green * h), int(blue * h)) for h in shares]

    def _from_function(self, function: ColourFunction, healths: list[float]) -> list[Colour]:
        if len(self._known) > MAX_REMEMBERED:
            self._known.clear()
        new = [int(h) if h == int(h) else h for h in healths if h not in self._known]
        if new:
            outcome = guarded(lambda: [function(health) for health in new])
            self.printed = outcome.printed or self.printed
            if outcome.failure:
                raise LifeError(explain(outcome.failure))
            self._known.update(zip(new, map(_as_colour, new, outcome.value), strict=True))
        return [self._known[health] for health in healths]


def _as_colour(health: float, value: Any) -> Colour:
    parts = value.tolist() if isinstance(value, np.ndarray) else value
    is_triple = isinstance(parts, tuple | list) and len(parts) == 3
    if not (is_triple and all(is_number(part) and 0 <= part <= 255 for part in parts)):
        message = _(
            "For the health {health}, your colour function gave back {value}. "
            "A colour is three numbers from 0 to 255, such as (255, 0, 0)."
        )
        raise LifeError(message.format(health=f"{health:.4g}", value=shown(value)))
    return int(parts[0]), int(parts[1]), int(parts[2])
