"""Any cell of a lesson can be run first, and no check judges stale code."""

import json

import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.course import (
    SET_UP,
    counts,
    fresh_lesson,
    note,
    on_desktop_and_site,
    open_again,
    own_lesson,
    press_stop,
    run_button,
    saved_cells,
    waiting,
    write_lesson,
)
from tests.browser.site_contents import SCREEN

SOLUTION = find_exercise("next-state").solution


@on_desktop_and_site
def test_no_verdict_is_about_stale_code(any_lab):
    cells = [SET_UP, "pass", "def helper():\n    return 0", "@next-state", "next_state = len"]
    nb = own_lesson(any_lab, "stale.ipynb", cells)
    helper, answer, check, later = 2, 3, 4, 5
    solved = nb.output(check).locator(".lifelab-right")

    def verdict(**sources):
        for cell, source in sources.items():
            nb.set_source({"helper": helper, "answer": answer}[cell], source)
        nb.run(check)
        return solved.count() == 1

    assert verdict(answer=SOLUTION)
    assert saved_cells(nb)[answer].source == SOLUTION
    assert not verdict(answer="def next_state(alive, neighbours):\n    return 1")
    assert verdict(answer=SOLUTION)
    nb.run(later)
    assert verdict()
    assert not verdict(answer=SOLUTION.replace("next_state", "renamed"))
    assert verdict(answer=SOLUTION)
    assert not verdict(answer=SOLUTION + "\n("), "a syntax error leaves no old function"
    assert "Nicht geprüft" in note(nb, check)

    calling = "def next_state(alive, neighbours):\n    return helper(alive, neighbours)"
    working = SOLUTION.replace("next_state", "helper")
    for spoilt in (working + "\n(", "", "def helper(alive, neighbours):\n    return 0"):
        assert verdict(answer=calling, helper=working)
        nb.set_source(helper, spoilt)
        nb.run(helper)  # and not the check
        nb.settle()
        assert solved.count() == 0

    nb.set_source(helper, working)
    nb.run(helper)
    nb.set_source(answer, f"{calling} + 0")
    nb.run(answer)
    assert "seit dieser Prüfung geändert" in note(nb, check)
    assert verdict() and not note(nb, check)
    for ending, count in (("* 1", 1), ("* 0", 0)):
        nb.set_source(answer, f"{calling} {ending}")
        nb.run(answer)
        nb.settle()
        assert solved.count() == count
    assert nb.errors == []


@on_desktop_and_site
def test_a_loop_that_prints_is_stopped_and_never_runs_again_unasked(any_lab):
    loop = "log.append('loop')\nnumber = 1\nwhile number < 20:\n    print(number)"
    nb = own_lesson(any_lab, "flood.ipynb", [SET_UP, "pass", "pass", "log.append('last')"])
    nb.run(3)
    nb.set_source(2, loop)
    nb.run(2, wait=False)
    expect(nb.output(2).get_by_text("zu viel Ausgabe")).to_be_in_viewport()
    press_stop(nb)
    nb.settle()
    expect(nb.cell(2).locator(".cm-content")).to_be_in_viewport()
    assert "nicht fertig" in note(nb, 2) and len(json.dumps(nb.stored())) < 100_000

    # Also one of the cells that open a lesson, and one that only runs on the way to another.
    nb.set_source(1, loop.replace("print(number)", "show([[number]])"))
    nb.run(3, wait=False)
    nb.output(1).locator("img").first.wait_for()
    nb.page.goto("about:blank")
    nb = open_again(any_lab, nb)
    assert "nicht fertig" in note(nb, 1) and "nicht fertig" in note(nb, 2)
    kept_by_the_server = [] if hasattr(any_lab, "visitor") else ["last", "loop", "loop"]
    assert nb.evaluate("log") == [*kept_by_the_server, "last"]
    expect(waiting(nb)).to_have_count(0)


@pytest.mark.slow
def test_early_key_presses_wait_their_turn_on_a_slow_machine(lab):
    nb = lab.open(fresh_lesson(lab, "ru", "03"), language="ru", wait=False)
    nb.cell(0).locator("h1").click()
    presses = nb.find("check(") + 1
    with nb.throttled(4):
        for _ in range(presses):
            nb.page.keyboard.press("Shift+Enter")
    nb.settle()
    cells = nb.cells()
    ran = [cell["execution_count"] for cell in cells[:presses] if cell["cell_type"] == "code"]
    assert all(ran) and ran == sorted(ran)
    assert not any(cell.get("execution_count") for cell in cells[presses:])
    expect(nb.page.locator("[data-mime-type$='stderr'], .jp-Dialog")).to_have_count(0)
    expect(waiting(nb)).to_have_count(0)


def test_the_stop_button_ends_a_game_a_loop_and_the_queue(lab):
    loop = "print('looping', flush=True)\nwhile True:\n    pass"
    nb = own_lesson(lab, "stop.ipynb", [SET_UP, SCREEN, loop, "log.append('queued')"])
    expect(nb.output(1).locator("canvas")).to_be_visible()
    nb.run(2, wait=False)
    nb.run(3, wait=False)
    expect(nb.output(2)).to_contain_text("looping")
    press_stop(nb)
    nb.settle()
    expect(nb.output(1).get_by_text("Gestoppt.")).to_be_visible()
    expect(waiting(nb)).to_have_count(0)
    assert nb.evaluate("log") == []
    nb.run(3)
    assert nb.evaluate("log") == ["queued"]


def test_errors_are_explained_from_the_first_cell_whatever_files_lie_beside_it(any_lab):
    folder = any_lab.root / "hiding"
    folder.mkdir()
    for name in ("numpy", "lifelab", "random", "mine"):
        (folder / f"{name}.py").write_text("value = 7", encoding="utf-8")
    cells = ["import numpy, mine\nprint(numpy.zeros(2), mine.value)\nimprot", "Board()"]
    nb = any_lab.open(write_lesson(cells, folder / "lesson.ipynb", "ru"), language="ru")
    run_button(nb).click()
    expect(nb.output(0)).to_contain_text("[0. 0.] 7")
    expect(nb.output(0)).to_contain_text("Строка 3: improt")
    expect(nb.output(0)).not_to_contain_text("Traceback")
    warning = nb.page.locator(".lifelab-warning")
    expect(warning).to_contain_text("Файл numpy.py называется так же")
    expect(warning).not_to_contain_text("mine.py")


@pytest.mark.slow
def test_another_notebook_behaves_as_in_stock_jupyterlab(any_lab):
    nb = any_lab.open(["x = 1", "x", "y = 2"], language=None)
    assert counts(nb) == [None] * 3
    nb.run(1)
    expect(nb.output(1)).to_contain_text("Traceback")
    assert list(map(bool, counts(nb))) == [False, True, False]
    nb.save()
    assert "lifelab_signature" not in nb.stored()["metadata"]
    assert "_before_cell" not in nb.evaluate("str(get_ipython().events.callbacks)")
