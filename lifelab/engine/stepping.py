"""Neighbour counts and the next generations."""

from typing import Literal

import numpy as np

from lifelab.engine.arguments import check_choice, whole_number
from lifelab.engine.grids import Edges, Grid, GridLike, as_grid
from lifelab.engine.kernel import advance
from lifelab.engine.rules import Rule, parse_rule


def step(
    grid: GridLike, *, rule: str | Rule = "B3/S23", edges: Edges = "torus", generations: int = 1
) -> Grid:
    """The grid some generations later, as a new array of 0 and 1."""
    check_choice("edges", edges, "torus", "dead")
    generations = whole_number("generations", generations, 0)
    rule, cells = parse_rule(rule), as_grid(grid)
    return advance(cells, rule, edges == "torus", generations)


def count_neighbours(
    grid: GridLike,
    *,
    edges: Edges = "torus",
    neighbourhood: Literal["moore", "von-neumann"] = "moore",
) -> Grid:
    """How many live neighbours each cell has: of eight ("moore") or of four ("von-neumann")."""
    check_choice("edges", edges, "torus", "dead")
    check_choice("neighbourhood", neighbourhood, "moore", "von-neumann")
    cells = as_grid(grid)
    padded = np.pad(cells, 1, "wrap") if edges == "torus" else np.pad(cells, 1)
    above_and_below = padded[:-2] + padded[2:]
    beside = above_and_below + padded[1:-1] if neighbourhood == "moore" else padded[1:-1]
    return beside[:, :-2] + above_and_below[:, 1:-1] + beside[:, 2:]
