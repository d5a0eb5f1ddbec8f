"""Who will be born and who will die, and why."""

import numpy as np

from lifelab.engine import count_neighbours
from lifelab.game.stepper import Stepper
from lifelab.game.worlds import Area, Cell, World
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
    return f"{place}. {state.format(count=count)} {_fate(bool(alive), count, stepper)}"


def _fate(alive: bool, count: int, stepper: Stepper) -> str:
    birth, survival = stepper.rule
    if not alive:
        return _("It will be born.") if count in birth else _("It will stay dead.")
    if count in survival:
        return _("It will survive.")
    if survival and count < min(survival):
        return _("It will die of loneliness.")
    if survival and count > max(survival):
        return _("It will die of overcrowding.")
    return _("It will die.")
