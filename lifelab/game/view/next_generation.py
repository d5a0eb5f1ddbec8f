"""Who will be born and who will die, and why."""

import numpy as np

from lifelab.engine import Cell, count_neighbours, fate_in_words
from lifelab.game.state.stepper import Stepper
from lifelab.game.state.worlds import Area, World
from lifelab.language import _, ngettext


def census(world: World, stepper: Stepper, area: Area) -> tuple[np.ndarray, np.ndarray]:
    """For each cell of an area: whether it is alive, and how many live neighbours it has."""
    around = world.surroundings(area, stepper.edges)
    return around[1:-1, 1:-1].astype(bool), count_neighbours(around, edges="dead")[1:-1, 1:-1]


def changes(world: World, stepper: Stepper, area: Area) -> tuple[np.ndarray, np.ndarray]:
    """Which cells of an area will be born, and which will die."""
    alive, counts = census(world, stepper, area)
    born = ~alive & np.isin(counts, list(stepper.rule.birth))
    return born, alive & ~np.isin(counts, list(stepper.rule.survival))


def reason(world: World, stepper: Stepper, cell: Cell) -> str:
    """What becomes of a cell, in words."""
    alive, count = (int(table[0, 0]) for table in census(world, stepper, Area(*cell, 1, 1)))
    place = _("Row {row}, column {col}").format(row=cell[0], col=cell[1])
    if alive:
        state = ngettext(
            "The cell is alive and has {count} live neighbour.",
            "The cell is alive and has {count} live neighbours.",
            count,
        )
    else:
        state = ngettext(
            "The cell is dead and has {count} live neighbour.",
            "The cell is dead and has {count} live neighbours.",
            count,
        )
    fate = fate_in_words(bool(alive), count, stepper.rule)
    return f"{place}. {state.format(count=count)} {fate}"
