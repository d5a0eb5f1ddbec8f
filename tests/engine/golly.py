"""Golly as the oracle, for tests and benchmarks."""

import os
import shutil
import subprocess
from itertools import groupby

import numpy as np
import pytest


def require_bgolly():
    if not shutil.which("bgolly"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("bgolly is not installed; it comes with Golly (Debian: apt install golly)")


def bgolly(path, generations, *options):
    command = ["bgolly", "-q", "-q", "-m", str(generations), *map(str, options), str(path)]
    subprocess.run(command, check=True, capture_output=True, timeout=120)


def write_board(path, grid, rule, edges):
    """An RLE file with the grid on a board of its size, written without lifelab's help."""
    rows, cols = grid.shape
    lines = [
        "".join(f"{len(list(run))}{'bo'[cell]}" for cell, run in groupby(row))
        for row in grid.tolist()
    ]
    path.write_text(
        f"#CXRLE Pos={-(cols // 2)},{-(rows // 2)}\n"
        f"x = {cols}, y = {rows}, rule = {rule}:{'T' if edges == 'torus' else 'P'}{cols},{rows}\n"
        + "$\n".join(lines)
        + "!\n",
        encoding="ascii",
    )


def golly_cells(path, generations, folder):
    """The live (row, col) of a file after some generations, in Golly's coordinates."""
    out = folder / "golly.mc"
    bgolly(path, generations, "-a", "HashLife", "-o", out)
    nodes, level = [np.zeros((0, 2), np.int64)], 3
    for line in out.read_text(encoding="latin-1").splitlines():
        if line[0] in ".*$":  # a leaf of 8 × 8
            rows = enumerate(line.split("$"))
            cells = [(r, c) for r, row in rows for c, sign in enumerate(row) if sign == "*"]
            nodes.append(np.array(cells, np.int64).reshape(-1, 2))
        elif line[0].isdigit():
            level, *quarters = map(int, line.split())
            corners = np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) << (level - 1)
            nodes.append(
                np.vstack([nodes[q] + at for q, at in zip(quarters, corners, strict=True)])
            )
    half = 1 << (level - 1)
    return nodes[-1] - (half - 1, half)


def golly_board(path, shape, generations, folder):
    """A bounded board's file after some generations."""
    cells = golly_cells(path, generations, folder) + np.array(shape) // 2
    assert (cells >= 0).all()
    board = np.zeros(shape, np.uint8)
    board[tuple(cells.T)] = 1
    return board
