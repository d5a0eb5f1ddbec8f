"""How fast `step` is beside plain loops, np.roll, scipy and bgolly, and how much memory it takes.

Every contender runs Life on the same half-full torus; lifelab and bgolly run 1,000 generations in
one call. The others take the same time for every generation, so they run fewer. Times are CPU
time, the best of several rounds in which the contenders take turns. np.roll adds eight rolled
uint8 arrays; it runs after a large array was freed, which spares it the allocator's page faults.
bgolly runs QuickLife, less a run of no generations. "Other rules" is the slowest of RULES.
Memory is tracemalloc's peak.
Golly is slow on bounded boards like these, and wins on long unbounded runs.
"""

import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from scipy.ndimage import correlate

sys.path.insert(0, str(Path(__file__).parents[1]))

from lifelab.engine import random_grid, step
from tests.engine.golly import bgolly, write_board

GENERATIONS = 1000
RULES = ["B36/S23", "B2/S", "B3678/S34678", "B1357/S02468", "B0/S"]
AROUND = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1) if row or col]


def loops(grid, generations):
    rows, cols = grid.shape
    grid = grid.tolist()
    for _ in range(generations):
        before, grid = grid, [[0] * cols for _ in range(rows)]
        for row in range(rows):
            for col in range(cols):
                count = 0
                for down, right in AROUND:
                    count += before[(row + down) % rows][(col + right) % cols]
                grid[row][col] = int(count == 3 or (count == 2 and before[row][col] == 1))
    return grid


def arrays(count, grid, generations):
    for _ in range(generations):
        counts = count(grid)
        grid = ((counts == 3) | ((counts == 2) & (grid == 1))).view(np.uint8)
    return grid


def rolled(grid):
    return sum(np.roll(grid, shift, (0, 1)) for shift in AROUND)


def correlated(grid):
    return correlate(grid, np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8), mode="wrap")


def ours(grid, generations, rule="B3/S23"):
    return step(grid, rule=rule, generations=generations)


def single_steps(grid, generations):
    for _ in range(generations):
        grid = step(grid)
    return grid


def cpu_time():
    times = psutil.Process().cpu_times()
    children = times.children_user + times.children_system
    return time.process_time() + children if psutil.LINUX else time.perf_counter()


def race(contenders, rounds):
    """Seconds a generation for each {name: (function of generations, generations)}."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, (run, generations) in contenders.items():
            start = cpu_time()
            run(generations)
            best[name] = min(best[name], (cpu_time() - start) / generations)
    return best


def golly_seconds(grid, repeats):
    """Seconds a generation. Short runs are repeated: a child's CPU time comes in steps of 10 ms."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "board.rle"
        write_board(path, grid, "B3/S23", "torus")

        def run(generations, _count):
            for _ in range(repeats):
                bgolly(path, generations, "-a", "QuickLife")

        best = race({n: (partial(run, n), repeats) for n in (0, GENERATIONS)}, 3)
    return (best[GENERATIONS] - best[0]) / GENERATIONS


def measure(rows, cols, *, peers_run, rounds, golly_repeats):
    grid = random_grid(rows, cols, seed=1)
    peers = {"np.roll": partial(arrays, rolled), "scipy": partial(arrays, correlated)}
    for peer in (*peers.values(), loops, single_steps):
        assert np.array_equal(peer(grid[:60, :100], 3), ours(grid[:60, :100], 3))
    contenders = {name: (partial(peer, grid), peers_run) for name, peer in peers.items()}
    contenders["lifelab"] = partial(ours, grid), GENERATIONS
    contenders["lifelab, single steps"] = partial(single_steps, grid), peers_run
    contenders |= {rule: (partial(ours, grid, rule=rule), GENERATIONS) for rule in RULES}
    seconds = race(contenders, rounds) | race({"plain loops": (partial(loops, grid), 1)}, 2)
    return seconds | {"bgolly": golly_seconds(grid, golly_repeats)}


def peak_bytes_a_cell(grid):
    tracemalloc.start()
    step(grid, generations=100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / (len(grid) * len(grid[0]))


def main():
    huge, large_grid = random_grid(4096, 4096, seed=1), random_grid(1024, 1024, seed=1)
    peak = max(map(peak_bytes_a_cell, (huge, huge.astype(np.int64), huge.tolist())))
    small = measure(60, 100, peers_run=100, rounds=30, golly_repeats=10)
    large = measure(1024, 1024, peers_run=20, rounds=5, golly_repeats=1)
    scale = race({len(g): (partial(ours, g), GENERATIONS) for g in (large_grid, huge)}, 2)

    print("| generations a second | 100×60 | 1024×1024 |\n|---|---|---|")
    for name in ("plain loops", "np.roll", "scipy", "bgolly", "lifelab, single steps", "lifelab"):
        print(f"| {name} | {1 / small[name]:,.0f} | {1 / large[name]:,.0f} |")

    def slowest_rule(seconds):
        return max(seconds[rule] for rule in RULES) / seconds["lifelab"]

    single = small["np.roll"] / small["lifelab, single steps"]
    figures = [
        ("100×60 against np.roll", "≥ 15×", small["np.roll"] / small["lifelab"]),
        ("100×60 against bgolly", "≥ 4×", small["bgolly"] / small["lifelab"]),
        ("1024×1024 against np.roll", "≥ 5×", large["np.roll"] / large["lifelab"]),
        ("1024×1024 against bgolly", "≥ 8×", large["bgolly"] / large["lifelab"]),
        ("a single step on 100×60 against np.roll", "≥ 2×", single),
        ("other rules' time against Life's, 100×60", "≤ 3×", slowest_rule(small)),
        ("other rules' time against Life's, 1024×1024", "≤ 3×", slowest_rule(large)),
        ("time a cell, 4096×4096 against 1024×1024", "≤ 2×", scale[4096] / 16 / scale[1024]),
        ("peak bytes a cell at 4096×4096 (worst of uint8, int64, lists)", "≤ 4", peak),
    ]
    print("\n| figure | target | measured |\n|---|---|---|")
    for name, target, value in figures:
        print(f"| {name} | {target} | {value:.1f} |")


if __name__ == "__main__":
    main()
