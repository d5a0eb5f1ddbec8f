"""How soon a fully worked lesson 04 is back, in real JupyterLab and Chromium.

Every exercise is solved and every cell has run. The tab is then closed, which ends its kernel, and
opened again. The time runs from the request that starts the new kernel's process until all cells
have run again, the file is saved, and every board and verdict is on the page.
"""

import sys
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

from lifelab.exercises.registry import find_exercise
from tests.browser.course import counts, fresh_lesson
from tests.browser.lab import running_lab

PARTS = ".lifelab-surface[data-ready], .lifelab-right"
RUNS = int(sys.argv[1]) if sys.argv[1:] else 5


def solve(nb):
    for index, cell in enumerate(nb.cells()):
        match cell["metadata"].get("lifelab"):
            case {"role": "answer" | "check" as role, "exercise": exercise}:
                nb.set_source(index, find_exercise(exercise).code_cells(solved=True)[role])
    nb.run_all()
    nb.settle()
    nb.page.wait_for_timeout(3000)  # for the last boards to be drawn


def seconds_to_come_back(nb, parts):
    def starts_a_kernel(request):
        return request.method == "POST" and "/api/sessions" in request.url

    with nb.page.expect_request(starts_a_kernel, timeout=120_000) as start:
        nb.reopen()
    shown = "([parts, count]) => document.querySelectorAll(parts).length >= count"
    nb.page.wait_for_function(shown, arg=[PARTS, parts], polling=20)
    seconds = time.time() - start.value.timing["startTime"] / 1000
    assert counts(nb) == list(range(1, len(counts(nb)) + 1))
    return seconds


if __name__ == "__main__":
    with running_lab() as lab:
        nb = lab.open(fresh_lesson(lab, "de", "04"))
        solve(nb)
        parts = nb.page.locator(PARTS).count()
        times = [seconds_to_come_back(nb, parts) for _ in range(RUNS)]
        what = f"Lesson 04: {len(counts(nb))} code cells, {parts} boards and verdicts"
    print("| Coming back | Target | Median | Slowest |\n|---|---|---|---|")
    print(f"| {what} | ≤ 5 s | {median(times):.1f} s | {max(times):.1f} s |")
