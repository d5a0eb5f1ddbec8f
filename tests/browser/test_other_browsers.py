"""One pupil's tour in Firefox and WebKitGTK, on the desktop and on the site."""

import json
from base64 import b64decode
from pathlib import Path

import pytest

from lifelab.app.lessons import SHIPPED
from lifelab.exercises.registry import find_exercise
from tests.browser.lab import Server
from tests.browser.notebook import PANEL, Notebook
from tests.browser.webdriver import firefox, webkit

pytestmark = pytest.mark.slow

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


@pytest.fixture(params=["desktop", "site"])
def address(request, tmp_path):
    if request.param == "site":
        yield f"{request.getfixturevalue('space').site_url}lab/index.html?path={LESSON.as_posix()}"
    else:
        with Server(tmp_path, "--lang", "de") as server:
            yield f"{server.url}lab/tree/{LESSON.as_posix()}?token={server.token}"


@pytest.fixture(params=[firefox, webkit])
def page(request, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(tmp_path) as page:
        yield page
        page.browser.save_screenshot(tmp_path / "last.png")


def test_a_pupils_tour(address, page, tmp_path):
    def cell(index):
        return page.evaluate(f"{PANEL}.content.widgets[{index}].node")

    def wait_for_colours(index, *colours):
        canvas = page.find(cell(index), ".lifelab-surface[data-ready] canvas")
        page.until(lambda: page.evaluate(COLOURS, canvas) == list(colours), str(colours))
        return canvas

    def press(label):
        page.click(page.browser, ".lifelab-lesson-bar button", label)

    page.browser.get(address)
    nb = Notebook(page, Path(LESSON), language=None)
    nb.wait_for_kernel()
    board = nb.find("playground()")
    wait_for_colours(board, "red")
    for label in ("Pause", "Leeren"):
        page.click(cell(board), "button", label)
    page.drag(wait_for_colours(board), (-40, 3), (40, 3))
    wait_for_colours(board, "red")
    page.click(cell(board), "button", "Grünes Leben")
    wait_for_colours(board, "green")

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

    page.browser.get(address)
    nb.wait_for_kernel()
    for index in (answer + 1, puzzle):
        page.find(cell(index), ".lifelab-result.lifelab-right")
    wait_for_colours(game, "green")

    if page.browser.name == "firefox":
        press("Herunterladen")
        file = tmp_path / LESSON.name
        text = page.until(lambda: file.exists() and file.read_text(encoding="utf-8"))
    else:
        page.evaluate(CATCH_DOWNLOAD)
        press("Herunterladen")
        text = page.wait_for_function("window.downloaded")
    sources = ["".join(each["source"]) for each in json.loads(text)["cells"]]
    assert (sources[answer], sources[puzzle]) == (SOLUTION, f'puzzle("sparse-count", {NUMBER})')
