"""Opening, stopping and coming back on the static site, whose Python cannot be interrupted."""

import json

import pytest
from playwright.sync_api import expect

from lifelab.classroom.files import SHIPPED
from lifelab.exercises.registry import find_exercise
from tests.browser.course import (
    DEAD_WIDGETS,
    SET_UP,
    counts,
    own_lesson,
    press_stop,
    run_button,
    waiting,
)
from tests.browser.notebook import PANEL
from tests.browser.site_contents import SCREEN
from tests.browser.site_lab import SiteLab
from tests.browser.static_site import LiteNotebook
from tests.browser.test_exercises import state

(LESSON,) = (SHIPPED / "ru").glob("04-*.ipynb")
ENDLESS = "print('looping')\nwhile True:\n    pass"
SAVE = """([path, content]) =>
    jupyterapp.serviceManager.contents.save(path, {type: "notebook", format: "json", content})"""


@pytest.mark.slow
def test_early_keys_and_an_error_leave_no_cell_waiting_and_a_stranger_stays_still(visitor):
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path=ru/{LESSON.name}")
    nb = LiteNotebook(page, LESSON, language=None)
    nb.wait_for_cells()
    _set_up, failing, puzzle, last = [n for n, c in enumerate(nb.cells()) if "outputs" in c][:4]
    nb.set_source(failing, "1 / 0")
    nb.cell(0).locator("h1").click()
    with nb.throttled(4):
        for _ in range(last + 1):
            page.keyboard.press("Shift+Enter")
    nb.settle()
    ran = list(filter(None, counts(nb)))
    assert ran == counts(nb)[:4] == sorted(ran)
    expect(waiting(nb)).to_have_count(0)
    expect(nb.output(failing)).to_contain_text("Строка 1: 1 / 0")
    expect(state(nb, puzzle)).to_have_attribute("data-state", "open")

    theirs = json.loads(LESSON.read_bytes())
    theirs["metadata"] = page.evaluate(f"{PANEL}.model.metadata")
    page.evaluate(SAVE, [f"ru/{LESSON.name}", theirs])
    nb.reopen()
    expect(run_button(nb)).to_be_visible()
    assert not any(counts(nb))


@pytest.mark.slow
def test_the_stop_button_ends_a_game_without_a_restart(visitor, tmp_path):
    nb = own_lesson(SiteLab(visitor, tmp_path.resolve()), "game.ipynb", [SET_UP, SCREEN])
    expect(nb.output(1).locator("canvas")).to_be_visible()
    nb.evaluate("log.append('kept')")
    press_stop(nb)
    nb.settle()
    expect(nb.output(1).get_by_text("Gestoppt.")).to_be_visible()
    assert nb.evaluate("log") == ["kept"]


@pytest.mark.slow
def test_a_worksheet_comes_back_after_an_endless_loop_and_on_the_next_day(visitor):
    nb = visitor.open("de/homework.ipynb")
    answer, check, puzzle = map(nb.find, ("def count_neighbours", "check(", 'puzzle("'))
    endless, asking = puzzle + 1, puzzle + 2
    added = [{"cell_type": "code", "source": source} for source in (ENDLESS, "input()")]
    nb.page.evaluate(
        f"cells => void {PANEL}.model.sharedModel.insertCells({endless}, cells)", added
    )
    nb.set_source(answer, find_exercise("count-neighbours").solution)
    nb.run(endless, wait=False)
    expect(nb.output(endless)).to_contain_text("looping", timeout=120_000)
    nb.output(puzzle).locator(".lifelab-puzzle-grid button").first.click()
    expect(state(nb, puzzle)).to_have_attribute("data-state", "saved")

    def expect_it_back():
        expect(nb.output(check).locator(".lifelab-right")).to_be_visible()
        expect(nb.output(check).locator(".lifelab-shell").first).to_be_visible()
        expect(nb.output(puzzle).locator("[aria-pressed=true]")).to_have_count(1)
        assert "nicht fertig" in nb.cell(endless).get_attribute("data-lifelab-note")
        expect(waiting(nb)).to_have_count(0)
        expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)
        assert nb.evaluate("count_neighbours([[0, 1]], 0, 0)") == 1

    press_stop(nb)
    nb.settle()
    expect_it_back()
    nb.run(asking, wait=False)
    nb.output(asking).locator("input").press("Enter")
    nb.settle()
    assert nb.errors == []

    nb.page.close()
    nb = visitor.open("de/homework.ipynb")
    expect_it_back()
    expect(nb.output(asking)).to_contain_text("fragt nach einer Eingabe")


@pytest.mark.slow
def test_a_loop_that_prints_is_stopped_in_a_notebook_that_is_no_lesson(visitor, tmp_path):
    loop = "while True:\n    print(1)"
    nb = SiteLab(visitor, tmp_path.resolve()).open([loop, "6 * 7"], language=None)
    nb.run(0, wait=False)
    expect(nb.output(0)).to_contain_text("zu viel Ausgabe")
    press_stop(nb)
    expect(waiting(nb)).to_have_count(0)
    nb.page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status === 'idle'")
    nb.run(1)
    expect(nb.output(1)).to_contain_text("42")
