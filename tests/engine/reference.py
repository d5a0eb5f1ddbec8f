"""Life in plain loops, and strategies for boards and rules."""

import numpy as np
from hypothesis import strategies as st

from lifelab.engine import Rule, random_grid

MOORE = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]
VON_NEUMANN = [(-1, 0), (1, 0), (0, -1), (0, 1)]

edge_kinds = st.sampled_from(["torus", "dead"])
counts = st.frozensets(st.integers(0, 8))
rules = st.just("B3/S23") | st.builds(Rule, counts, counts).map(str)
grids = st.builds(
    random_grid,
    st.integers(1, 13),
    st.integers(1, 13),
    density=st.sampled_from([0.5, 0.2, 0.85]),
    seed=st.integers(0, 1000),
)


def plain_counts(grid, edges, around=MOORE):
    rows, cols = len(grid), len(grid[0])

    def cell(row, col):
        inside = 0 <= row < rows and 0 <= col < cols
        return int(grid[row % rows][col % cols]) if inside or edges == "torus" else 0

    return [
        [sum(cell(row + down, col + right) for down, right in around) for col in range(cols)]
        for row in range(rows)
    ]


def plain_step(grid, rule, edges, generations=1):
    digits = rule.split("/")  # those for a dead cell, those for a live one
    grid = np.asarray(grid).tolist()
    for _ in range(generations):
        grid = [
            [int(str(count) in digits[cell]) for cell, count in zip(cells, row, strict=True)]
            for cells, row in zip(grid, plain_counts(grid, edges), strict=True)
        ]
    return grid
