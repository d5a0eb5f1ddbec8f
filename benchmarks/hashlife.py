"""Times the HashLife that stands in lesson 12, taken from the built notebook.

Every run begins with empty caches. A figure is the median wall time of five runs. The set-based
step of the same lesson runs beside it, and both have to arrive at the same population.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.lessons.built_lesson import BuiltLesson

RUNS = 5
RACE_POWER = 10

lesson = BuiltLesson(12)
lesson.run("def cells_of", "def around", "def next_cells", "class Square", "def future", "def jump")
names = lesson.names


def by_hashlife(cells: set, power: int) -> int:
    return names.jump(cells, power).population


def by_set(cells: set, power: int) -> int:
    for _ in range(2**power):
        cells = names.next_cells(cells)
    return len(cells)


def measured(run: Callable[[], int]) -> tuple[int, float]:
    """The population that a run arrives at, and its seconds."""
    seconds = []
    for _ in range(RUNS):
        for cached in (names.join, names.empty, names.future):
            cached.cache_clear()
        start = time.perf_counter()
        population = run()
        seconds.append(time.perf_counter() - start)
    return population, median(seconds)


def main() -> None:
    print("| pattern | generations | cells | HashLife | set step | set ÷ HashLife | target |")
    print("|---|---|---|---|---|---|---|")
    cells, seconds = measured(partial(by_hashlife, names.GUN, 20))
    print(f"| Gosper gun | 2^20 | {cells:,} | {seconds:.2f} s | | | 174,804 cells in under 1 s |")
    for title, start in (("Gosper gun", names.GUN), ("acorn", names.ACORN)):
        cells, seconds = measured(partial(by_hashlife, start, RACE_POWER))
        set_cells, set_seconds = measured(partial(by_set, start, RACE_POWER))
        assert cells == set_cells
        times = f"{seconds:.2f} s | {set_seconds:.2f} s | {set_seconds / seconds:.1f}×"
        print(f"| {title} | 2^{RACE_POWER} | {cells} | {times} | |")


if __name__ == "__main__":
    main()
