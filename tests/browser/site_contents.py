"""The one site that all tests of a run visit."""

import time

from lifelab.app import cli
from tests.browser.lab import write_notebook
from tests.browser.static_site import SUBPATH

ENDLESS = "def count_neighbours(grid, row, col):\n    while True:\n        pass"
SCREEN = """
screen = Screen(200, 100)

async def main():
    while True:
        for event in screen.events():
            screen.rect(0, 0, 200, 100, (255, 0, 0))
        await screen.frame(15)

screen.run(main)
"""
TOUR = [
    "from lifelab import *\nset_language('ru')\nplayground()",
    "board = Board()\nboard",
    ENDLESS,
    "check('count-neighbours', count_neighbours)",
    SCREEN,
    "plot([1, 2, 3], {'жизнь': [1, 4, 9]}, x_label='поколение', y_label='население')",
]


def build_once(folder):
    """The first process to ask builds the site, and the others wait for it."""
    try:
        folder.mkdir()
    except FileExistsError:
        deadline = time.monotonic() + 600
        while not (folder / "ended").exists() and time.monotonic() < deadline:
            time.sleep(0.2)
    else:
        try:
            _build(folder)
        finally:
            (folder / "ended").touch()
    assert (folder / "www" / SUBPATH / "index.html").exists()


def _build(folder):
    exercises = ["--exercise", "count-neighbours", "--exercise", "still-life-six"]
    assert cli.main(["assign", "--lang", "de", *exercises, "--out", f"{folder}/homework"]) == 0
    write_notebook(TOUR, folder / "tour.ipynb")
    worksheets = ["--worksheet", f"{folder}/homework", "--worksheet", f"{folder}/tour.ipynb"]
    assert cli.main(["site", "--out", f"{folder}/www/{SUBPATH}", *worksheets]) == 0
