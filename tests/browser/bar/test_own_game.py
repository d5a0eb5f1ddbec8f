"""A pupil's functions travel through the shipped lessons into their program and their game."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.course import fresh_lesson
from tests.browser.lab import running_lab

ANSWERS = {
    "next-state": """def next_state(alive, neighbours):  # my rule
    return neighbours == 3 or (alive and neighbours == 2)""",
    "row-text": """def row_text(row):  # my text
    return "".join([".#"[cell] for cell in row])""",
    "on-board": """def on_board(grid, row, col):  # my edge
    return 0 <= row < len(grid) and 0 <= col < len(grid[0])""",
    "count-neighbours": """def count_neighbours(grid, row, col):
    count = -grid[row][col]  # my count
    for dr in [-1, 0, 1]:
        for dc in [-1, 0, 1]:
            if on_board(grid, row + dr, col + dc):
                count += grid[row + dr][col + dc]
    return count""",
    "life-step": """def life_step(grid):
    new = [line.copy() for line in grid]  # my step
    for row in range(len(grid)):
        for col in range(len(grid[0])):
            new[row][col] = new_cell(grid[row][col], live_neighbours(grid, row, col))
    return new""",
    "fade-cell": "def fade(health):  # my fade\n    return health / 1.1 * (health / 1.1 >= 200)",
    "cell-at": "def cell_at(x, y, size):  # my click\n    return y // size, x // size",
}
TO_TORUS = {
    "on_board(grid, row + dr, col + dc):": "True:",
    "[row + dr][col + dc]": "[(row + dr) % len(grid)][(col + dc) % len(grid[0])]",
}


def solve(nb, exercise, answer=None):
    check = nb.find(f'check("{exercise}"')
    nb.set_source(check - 1, answer or ANSWERS[exercise])
    nb.run(check)
    nb.settle()
    expect(nb.output(check).locator(".lifelab-right")).to_be_attached()


def insert_own(nb, marker):
    """Press the cell's button, and return its new text."""
    index = nb.find(marker)
    before = nb.source(index)
    nb.cell(index).get_by_role("button", name="Meinen Code einsetzen").click()
    expect(nb.cell(index).locator(".lifelab-button-note")).to_contain_text("Von dir")
    nb.settle()
    assert nb.source(index) != before
    return nb.source(index)


@pytest.mark.slow
def test_the_program_and_the_game_are_the_pupils_own(browser):
    with running_lab(browser) as lab:

        def lesson(number, *exercises):
            lab.close_notebooks()
            nb = lab.open(fresh_lesson(lab, "de", number))
            for exercise in exercises:
                solve(nb, exercise)
            return nb

        lesson("01", "next-state")
        lesson("02", "row-text")
        lesson("03", "on-board", "count-neighbours")
        nb = lesson("04")
        insert_own(nb, "# Bausteine")
        solve(nb, "life-step")
        ours = nb.source(nb.find("def next_generation"))
        program = insert_own(nb, "def next_generation")
        for part in ("rule", "text", "edge", "count", "step"):
            assert program.count(f"# my {part}") == 1
        printed = [
            subprocess.check_output([sys.executable, "-I", "-S", "-"], input=code.encode())
            for code in (program, ours)
        ]
        assert printed[0] == printed[1]

        nb = lesson("05")
        answer = insert_own(nb, "def torus_step")
        for old, new in TO_TORUS.items():
            answer = answer.replace(old, new)
        solve(nb, "torus-step", answer)
        lesson("06", "fade-cell")

        nb = lesson("08", "cell-at")
        game = insert_own(nb, "def advance")
        for part in ("rule", "count", "step", "fade", "click"):
            assert game.count(f"# my {part}") == 1
        assert nb.evaluate("torus_step([[1, 1, 0, 1], [0] * 4, [0] * 4])") == [[1, 0, 0, 0]] * 3
        expect(
            nb.output(nb.find("def advance")).get_by_role("button", name="Stopp")
        ).to_be_visible()
