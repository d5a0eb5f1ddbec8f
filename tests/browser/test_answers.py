"""A puzzle's answer is saved when it is given, whatever Python is doing."""

from playwright.sync_api import expect

from tests.browser.course import SET_UP, own_lesson, press_stop, saved_cells
from tests.browser.notebook import PANEL
from tests.browser.test_exercises import BEEHIVE, RECORDED, square, state


def expect_state(nb, cell, name):
    expect(state(nb, cell)).to_have_attribute("data-state", name)


def test_a_click_reaches_the_file_with_a_busy_a_gone_and_a_new_kernel(any_lab):
    nb = own_lesson(any_lab, "clicks.ipynb", [SET_UP, "@still-life-six", "while True:\n    pass"])
    expect_state(nb, 1, "open")

    def click(cells, total):
        with nb.throttled(4):
            for cell in cells:
                square(nb, *cell).click()
            expect_state(nb, 1, "saved")
        assert saved_cells(nb)[1].source.count("#") == total

    nb.run(2, wait=False)
    click(BEEHIVE[:2], 2)
    press_stop(nb)
    nb.settle()
    nb.restart()
    expect(nb.output(1).locator("[aria-pressed=true]")).to_have_count(2)
    expect(nb.output(1).locator(".lifelab-result")).to_have_count(0)  # it was never checked
    click(BEEHIVE[2:4], 4)
    nb.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    click(BEEHIVE[4:], 6)

    for _ in range(2):
        with nb.throttled(2):
            nb.output(1).get_by_role("button", name="Prüfen").dblclick(delay=60)
        nb.settle()
        expect(nb.output(1).locator(".lifelab-right")).to_be_visible()
        expect(nb.output(1).locator("[aria-pressed=true]")).to_have_count(6)
        assert saved_cells(nb)[1].source.startswith(RECORDED)
    for is_changed in (True, False):  # the verdict is about one drawing
        square(nb, 0, 0).click()
        expect(nb.output(1).locator(".lifelab-changed")).to_have_count(int(is_changed))
        assert ("lifelab_run" in nb.cells()[1]["metadata"]) == is_changed
    expect(nb.page.locator(".jp-Dialog")).to_have_count(0)
    assert nb.errors == []


def test_saved_shows_only_once_it_is_and_a_number_says_why_it_is_refused(lab):
    source = '# puzzle("count-by-eye")\nx = "ä😀"; puzzle(\n  "count-by-eye", 0 + 1)  # моё'
    nb = own_lesson(lab, "number.ipynb", [SET_UP, source])
    field = nb.output(1).get_by_role("spinbutton")
    expect(field).to_have_value("1")
    field.clear()
    field.press_sequentially("4,5")
    for key in ("Enter", "Shift+Enter"):
        field.press(key)
        expect(state(nb, 1)).to_contain_text("nur eine ganze Zahl")
        expect(field).to_be_focused()
        expect(field).to_have_value("4,5")
    assert nb.source(1).endswith('puzzle("count-by-eye")  # моё')

    field.fill("2")
    field.press("Enter")
    nb.settle()
    expect(field).to_be_focused()
    assert saved_cells(nb)[1].source == source.replace(
        '\n  "count-by-eye", 0 + 1', '"count-by-eye", 2'
    )

    held = []

    def hold_saves(route):
        held.append(route) if route.request.method == "PUT" else route.continue_()

    nb.page.route("**/api/contents/de/number.ipynb*", hold_saves)
    field.fill("3")
    while not held:
        nb.page.wait_for_timeout(50)
    expect_state(nb, 1, "saving")
    held[0].fulfill(status=507, json={"message": "No space left on device"})
    expect_state(nb, 1, "failed")
