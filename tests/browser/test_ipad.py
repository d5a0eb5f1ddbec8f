"""A whole core lesson on the site at an iPad's sizes, with taps and an on-screen keyboard."""

from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.board_view import RED, BoardView
from tests.browser.notebook import Notebook
from tests.browser.static_site import SAY_NAME

pytestmark = pytest.mark.slow

LESSON = "de/01-regeln.ipynb"
SIZES = {"upright": {"width": 768, "height": 950}, "sideways": {"width": 1024, "height": 690}}


def answer_puzzle(output, solution):
    if not isinstance(solution, int):
        for row, col in np.argwhere(solution):
            output.get_by_label(f"Zeile {row}, Spalte {col}").tap()
    elif output.get_by_role("radio").count():
        output.get_by_role("radio").nth(solution - 1).tap()
    else:
        output.get_by_role("spinbutton").fill(str(solution))
    output.get_by_role("button", name="Prüfen").tap()


@pytest.mark.parametrize("held", SIZES)
def test_the_first_lesson_needs_no_hardware_keyboard(browser, space, held, tmp_path):
    with browser.new_context(viewport=SIZES[held], has_touch=True, is_mobile=True) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(f"({SAY_NAME})('Lea')")
        page = context.new_page()
        page.goto(f"{space.site_url}lab/index.html?path={LESSON}")
        nb = Notebook(page, Path(LESSON), language=None)
        nb.wait_for_kernel()
        page.screenshot(path=tmp_path / "opened.png")

        def press(label):
            button = page.locator(".lifelab-lesson-bar:visible").get_by_role("button", name=label)
            expect(button).to_be_in_viewport(ratio=1)
            button.tap()
            nb.settle()

        def run(index):
            nb.cell(index).locator(".cm-line").first.tap()
            press("Ausführen")

        empty = nb.find("Board(rows=15, cols=30")
        run(empty)
        board = BoardView(nb, empty, rows=15, cols=30)
        page.touchscreen.tap(*board.point(3, 27))
        board.wait_for_colour(3, 27, RED)

        solved = 0
        for index, cell in enumerate(nb.cells()):
            data = cell["metadata"].get("lifelab", {})
            if "exercise" not in data or not (exercise := find_exercise(data["exercise"])).core:
                continue
            if data["role"] == "answer":
                nb.cell(index).locator(".cm-content").fill(exercise.solution)
            elif data["role"] == "check":
                run(index)
                if cell["source"].startswith("puzzle"):
                    answer_puzzle(nb.output(index), exercise.solution)
                expect(nb.output(index).locator(".lifelab-result.lifelab-right")).to_be_visible()
                solved += 1

        page.screenshot(path=tmp_path / "solved.png")
        assert solved >= 3
        expect(page.locator(".lifelab-tick:visible", has_text="✓")).to_have_count(solved)
        assert page.evaluate("document.documentElement.scrollWidth") <= SIZES[held]["width"]
        assert nb.errors == []
