"""Opening, stopping and coming back on the static site, whose Python cannot be interrupted."""

import json

from playwright.sync_api import expect

from lifelab.app.lessons import SHIPPED
from lifelab.exercises.registry import find_exercise
from tests.browser.course import DEAD_WIDGETS, counts, press_stop, run_button, waiting
from tests.browser.notebook import PANEL
from tests.browser.static_site import LiteNotebook

(LESSON,) = (SHIPPED / "ru").glob("04-*.ipynb")
SAVE = """([path, content]) =>
    jupyterapp.serviceManager.contents.save(path, {type: "notebook", format: "json", content})"""


def test_a_lesson_outlives_early_keys_errors_an_endless_loop_and_the_night(visitor):
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path=ru/{LESSON.name}")
    nb = LiteNotebook(page, LESSON, language=None)
    nb.wait_for_cells()
    nb.throttle(3)
    puzzle, answer, check = map(nb.find, ("puzzle(", "def life_step", 'check("life-step"'))
    failing, endless = spare_cells(nb, puzzle, answer)
    nb.set_source(failing, "1 / 0")
    nb.cell(0).locator("h1").click()
    for _ in range(check + 1):
        page.keyboard.press("Shift+Enter")
    nb.settle()
    nb.throttle(1)
    reached = [bool(count) for count in counts(nb)]
    assert all(cell.get("execution_count", 1) for cell in nb.cells()[: check + 1])
    expect(waiting(nb)).to_have_count(0)
    expect(nb.output(failing)).to_contain_text("Строка 1: 1 / 0")
    status = nb.output(puzzle).locator(".lifelab-puzzle-status")
    expect(status).to_have_attribute("data-state", "open")

    nb.set_source(answer, find_exercise("life-step").solution)
    nb.run(check)
    expect(nb.output(check).locator(".lifelab-right")).to_be_attached()
    nb.set_source(failing, "input()")
    nb.set_source(endless, "print('looping')\nwhile True:\n    pass")
    nb.run(endless, wait=False)
    expect(nb.output(endless)).to_contain_text("looping")
    nb.output(puzzle).locator(".lifelab-puzzle-grid button").first.click()
    expect(status).to_have_attribute("data-state", "saved")

    def expect_it_back():
        expect(nb.output(check).locator(".lifelab-board canvas")).to_be_visible()
        expect(nb.output(puzzle).locator("[aria-pressed=true]")).to_have_count(1)
        expect(nb.output(failing)).to_contain_text("ждёт ввода")
        assert "не доработала" in nb.cell(endless).get_attribute("data-lifelab-note")
        assert sum(map(bool, counts(nb))) == sum(reached) - 1
        expect(waiting(nb)).to_have_count(0)
        expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)
        assert nb.evaluate("life_step([[0]])") == [[0]]

    press_stop(nb)
    nb.settle()
    expect_it_back()
    assert nb.errors == []
    page.close()
    nb = visitor.open(f"ru/{LESSON.name}")
    expect_it_back()

    theirs = json.loads(LESSON.read_bytes())
    theirs["metadata"] = nb.page.evaluate(f"{PANEL}.model.metadata")
    nb.page.evaluate(SAVE, [f"ru/{LESSON.name}", theirs])
    nb.reopen()
    expect(run_button(nb)).to_be_visible()
    assert not any(counts(nb))


def spare_cells(nb, start, end):
    """The last two code cells between these that are no part of an exercise."""
    cells = nb.cells()
    plain = [
        n for n in range(start, end) if "exercise" not in cells[n]["metadata"].get("lifelab", {})
    ]
    return [n for n in plain if cells[n]["cell_type"] == "code"][-2:]
