"""What a pupil types is saved, whatever other tabs, the page's end or the server do."""

import json

from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.course import (
    DEAD_WIDGETS,
    SET_UP,
    on_desktop_and_site,
    open_again,
    own_lesson,
    run_button,
    saved_cells,
    wait_until_saved,
)
from tests.browser.notebook import PANEL

SOLUTION = find_exercise("next-state").solution
WRITE = """([path, content]) =>
    jupyterapp.serviceManager.contents.save(path, {type: "notebook", format: "json", content})"""
# No later than the last key, and too late for any file.
TYPE_AND_CLOSE = f"""text => {{
    jupyterapp.serviceManager.contents.save = () => new Promise(() => {{}});
    const cell = {PANEL}.model.cells.get(1).sharedModel;
    cell.setSource(text ?? cell.getSource());
}}"""


def texts(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def come_back(nb):
    nb.page.evaluate("dispatchEvent(new Event('focus'))")


@on_desktop_and_site
def test_two_tabs_lose_nothing_and_ask_nothing(any_lab):
    one = own_lesson(any_lab, "tabs.ipynb", [SET_UP, "a = 0", "@next-state", "b = 0"])
    answer, check, last = 2, 3, 4
    two = open_again(any_lab, one)

    one.set_source(answer, SOLUTION)
    one.run(check)
    one.settle()
    two.set_source(last, "b = 1")
    two.run(last)
    two.settle()
    assert texts(two.stored())[answer:] == [SOLUTION, two.source(check), "b = 1"]
    assert two.source(answer) == SOLUTION and two.evaluate("b, next_state(1, 2)") == (1, 1)
    expect(two.output(check).locator(".lifelab-right")).to_be_visible()
    expect(two.output(check).get_by_role("button").first).to_be_visible()
    expect(two.page.locator(DEAD_WIDGETS)).to_have_count(0)

    # A tab that the pupil comes back to catches up, and keeps the cursor where it is.
    two.settle()
    one.cell(1).locator(".cm-content").click()
    come_back(one)
    expect(one.cell(last)).to_contain_text("b = 1")
    one.page.keyboard.type("7")
    wait_until_saved(one)
    assert saved_cells(one)[1].source == "a = 07"
    expect(one.page.locator(".lifelab-kept:visible")).to_have_count(0)

    two.set_source(1, "a = 2")
    expect(two.page.locator(".lifelab-kept")).to_contain_text("tabs-alt-1.ipynb")
    wait_until_saved(two)
    assert texts(two.stored())[1] == "a = 2"
    assert texts(two.stored("de/tabs-alt-1.ipynb"))[1] == "a = 07"
    for nb in (one, two):
        expect(nb.page.locator(".jp-Dialog")).to_have_count(0)
        assert nb.errors == []
    one.page.evaluate(TYPE_AND_CLOSE, None)  # its draft holds nothing new, and must hide no other
    one.page.goto("about:blank")
    two.settle()
    wait_until_saved(two)

    # An older state is copied over the file, as by a program that syncs folders.
    two.page.evaluate(WRITE, ["de/tabs.ipynb", two.stored("de/tabs-alt-1.ipynb")])
    come_back(two)
    expect(two.page.locator(".lifelab-kept")).to_contain_text("tabs-alt-2.ipynb")
    assert texts(two.stored("de/tabs-alt-2.ipynb"))[1] == "a = 2"
    expect(two.cell(1)).to_contain_text("a = 07")

    two.settle()
    wait_until_saved(two)
    two.page.evaluate(TYPE_AND_CLOSE, "a = 3")
    two.page.goto("about:blank")
    nb = open_again(any_lab, two)
    assert texts(nb.stored())[1] == "a = 3" and nb.evaluate("a") == 3

    nb.path = nb.path.with_name("tabs-alt-2.ipynb")
    nb.command("docmanager:open", path="de/tabs-alt-2.ipynb")
    nb.wait_for_kernel()
    expect(run_button(nb)).to_have_count(0)  # a kept copy is the pupil's own
    assert nb.evaluate("a") == 2


def test_without_its_server_a_notebook_says_so_and_saves_later(lab):
    nb = own_lesson(lab, "gone.ipynb", [SET_UP, "a = 0"], "ru")
    unsaved = nb.page.locator(".lifelab-unsaved")
    nb.page.route("**/api/contents/**", lambda route: route.abort())
    nb.set_source(1, "a = 1")
    expect(unsaved).to_contain_text("Нет связи с lifelab")
    nb.command("docmanager:save", wait=False)
    nb.run(1)
    assert nb.evaluate("a") == 1
    expect(nb.page.locator(".jp-Dialog")).to_have_count(0)

    nb.command("notebook:create-new", wait=False)
    expect(nb.page.locator(".jp-Dialog")).to_contain_text("Нет связи с lifelab")
    assert "fetch" not in nb.page.locator("body").inner_text()
    nb.page.keyboard.press("Escape")

    nb.page.unroute("**/api/contents/**")
    expect(unsaved).to_be_hidden()
    assert texts(json.loads(nb.path.read_bytes()))[1] == "a = 1"
