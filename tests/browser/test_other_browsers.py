"""Firefox and WebKitGTK: a pupil's tour on the desktop and the site, and the teacher's round."""

import json
from base64 import b64decode
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from lifelab.classroom.files import SHIPPED
from lifelab.exercises.registry import find_exercise
from lifelab.language import _, speaking
from tests.browser.lab import Server
from tests.browser.notebook import PANEL, Notebook
from tests.browser.webdriver import firefox, webkit

pytestmark = pytest.mark.slow

START = "de/00-start.ipynb"
WRONG = "def next_state(alive, neighbours):\n    return int(neighbours == 3)"
(LESSON,) = (path.relative_to(SHIPPED) for path in SHIPPED.glob("de/07-*.ipynb"))
SOLUTION = find_exercise("place-points").solution
NUMBER = find_exercise("sparse-count").solution
COLOURS = """canvas => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const has = (r, g) => data.some((red, at) => at % 4 === 0 && red === r && data[at + 1] === g);
    return [has(255, 0) && "red", has(0, 255) && "green"].filter(Boolean);
}"""
# WebKitGTK's MiniBrowser asks where to save in a window that WebDriver cannot reach.
CATCH_DOWNLOAD = """() => { HTMLAnchorElement.prototype.click = function () {
    fetch(this.href).then(reply => reply.text()).then(text => { window.downloaded = text; });
} }"""
DROP = """text => field => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "worksheet.ipynb"));
    field.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture(params=["desktop", "site"])
def address(request, tmp_path):
    """With a gap for a notebook's path."""
    if request.param == "site":
        yield f"{request.getfixturevalue('space').site_url}lab/index.html?path={{}}"
    else:
        with Server(tmp_path, "--lang", "de") as server:
            yield f"{server.url}lab/tree/{{}}?token={server.token}"


@pytest.fixture(params=[firefox, webkit])
def page(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(tmp_path) as page:
        yield page
        page.browser.save_screenshot(tmp_path / "last.png")


def arrive(page, path, name="Lea"):
    """Say who is working if the site asks, and wait for the notebook."""
    page.wait_for_function("!!(window.jupyterapp || document.querySelector('dialog[open]'))")
    if page.evaluate("!!document.querySelector('dialog[open] .pupils button')"):
        page.click(page.browser, "dialog .pupils button", name)
    elif page.evaluate("!!document.querySelector('dialog[open]')"):
        page.find(page.browser, "dialog input").send_keys(name)
        page.click(page.browser, "dialog form button")
    nb = Notebook(page, Path(path), language=None)
    nb.wait_for_kernel()
    page.wait_for_function("!document.getElementById('lifelab-loading')")
    return nb


def download(page, folder, name):
    """The text of the notebook, as the bar hands it out."""
    if page.browser.name != "firefox":
        page.evaluate(CATCH_DOWNLOAD)
    page.click(page.browser, ".lifelab-lesson-bar button", "Mehr")
    item = page.find(page.browser, ".lifelab-menu .lm-Menu-itemLabel", "Herunterladen")
    page.drag(item, (0, 0), (2, 0))  # a menu picks what the pointer has moved over
    if page.browser.name != "firefox":
        return page.wait_for_function("window.downloaded")
    return page.until(lambda: (folder / name).exists() and (folder / name).read_text("utf-8"))


def test_the_teachers_round_on_the_site(space, page, tmp_path):
    def open_desk():
        page.browser.get(f"{space.site_url}teacher/")
        page.click(page.browser, ".start", "Deutsch")
        arrive(page, "de/lehrkraft.ipynb")
        return page.find(page.browser, ".lifelab-desk")

    def results():
        link = page.find(desk, "[data-content]", "results.json")
        return json.loads(b64decode(link.get_attribute("data-content")))["pupils"]

    with speaking("de"):
        exercise, desk = find_exercise("next-state"), open_desk()
        page.click(desk, ".widget-checkbox label", str(exercise.title))
        page.click(desk, "button", _("Make the worksheet"))
        link = page.find(desk, "input[readonly]").get_attribute("value")

        page.browser.get(link)
        nb = arrive(page, "de/blatt-1.ipynb")
        page.click(page.browser, ".lifelab-offer button")
        nb.set_source(nb.find("my_name"), 'my_name = "Lea Ёлкина"')
        nb.set_source(answer := nb.find("def next_state"), WRONG)
        nb.run(answer + 1)
        page.find(page.browser, ".lifelab-result.lifelab-wrong")
        handin = download(page, tmp_path, "blatt-1.ipynb")

        desk = open_desk()
        page.click(desk, ".lm-TabBar-tab", _("Grade hand-ins"))
        page.evaluate(f"({DROP})({json.dumps(handin)})", page.find(desk, ".lifelab-desk-drop"))
        page.find(desk, ".widget-html-content, .jp-RenderedHTML", "✓")
        page.click(desk, "button", _("Grade now"))
        assert [(each["name"], each["points"]) for each in results()] == [
            ("Lea Ёлкина", {"next-state": 0})
        ]
        page.find(desk, ".lifelab-desk-card", "neighbours == 3")
        points = page.find(desk, ".lifelab-desk-card input")
        points.send_keys("1", Keys.ENTER)
        page.find(desk, ".widget-html-content", _("kept"))
        page.click(desk, "button", _("Update the results"))
        page.until(lambda: results()[0]["points"] == {"next-state": 1})


def test_a_pupils_tour(address, page, tmp_path):
    def cell(index):
        return page.evaluate(f"{PANEL}.content.widgets[{index}].node")

    def wait_for_colours(index, *colours):
        canvas = page.find(cell(index), ".lifelab-surface[data-ready] canvas")
        page.until(lambda: page.evaluate(COLOURS, canvas) == list(colours), str(colours))
        return canvas

    page.browser.get(address.format(START))
    nb = arrive(page, START)
    board = nb.find("playground()")
    wait_for_colours(board, "red")
    for label in ("Pause", "Leeren"):
        page.click(cell(board), "button", label)
    page.drag(wait_for_colours(board), (-40, 3), (40, 3))
    wait_for_colours(board, "red")
    page.click(cell(board), "button", "Grünes Leben")
    wait_for_colours(board, "green")

    page.browser.get(address.format(LESSON.as_posix()))
    nb = arrive(page, LESSON)
    game = nb.find("colour=my_colour, speed=speed")
    cards = [json.dumps(each["metadata"].get("lifelab")) for each in nb.cells()]
    green = next(i for i, card in enumerate(cards) if "changes" in card and "140" in card)
    page.click(cell(green), "button", "Ausprobieren")
    nb.settle()
    wait_for_colours(game, "green")
    page.click(cell(game), "button", "Pause")

    answer, puzzle = nb.find("def place_points"), nb.find('puzzle("sparse-count"')
    nb.set_source(answer, SOLUTION)
    nb.run(answer + 1)
    page.find(cell(answer + 1), ".lifelab-result.lifelab-right")
    page.find(cell(puzzle), ".lifelab-number input").send_keys(str(NUMBER))
    page.click(cell(puzzle), ".lifelab-submit")
    page.find(cell(puzzle), ".lifelab-result.lifelab-right")
    nb.settle()
    read = """path => jupyterapp.serviceManager.contents.get(
        path, {content: true, type: "file", format: "base64"})"""
    assert b"place-points" in b64decode(page.evaluate(read, "lifelab-progress.json")["content"])

    page.browser.refresh()
    nb.wait_for_kernel()
    for index in (answer + 1, puzzle):
        page.find(cell(index), ".lifelab-result.lifelab-right")
    wait_for_colours(game, "green")

    text = download(page, tmp_path, LESSON.name)
    sources = ["".join(each["source"]) for each in json.loads(text)["cells"]]
    assert (sources[answer], sources[puzzle]) == (SOLUTION, f'puzzle("sparse-count", {NUMBER})')
