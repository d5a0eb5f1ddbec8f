"""The playground on a small laptop, and its panels at work."""

import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BLACK, RED, BoardView

CUT_OFF = """board => [...board.querySelectorAll("button, label, select, code, .widget-readout")]
    .filter((el) => el.checkVisibility())
    .filter((el) => el.scrollWidth > el.clientWidth + 1 || !el.textContent.trim()
        || el.getBoundingClientRect().right > board.getBoundingClientRect().right)
    .map((el) => el.outerHTML)"""
PANELS = {"de": "Muster Datei Regel Diagramm Ansicht", "ru": "Фигуры Файл Правило График Вид"}


@pytest.mark.parametrize(("language", "theme"), [("de", "dark"), ("ru", "light")])
@pytest.mark.slow
def test_the_playground_fits_the_window(lab, language, theme):
    nb = lab.open(["from lifelab import playground\nplayground()"], language=language, theme=theme)
    nb.run_all()
    board = BoardView(nb, 0)
    board.wait_for_generation(2)
    board.root.locator(".lifelab-play").click()
    expect(board.root.locator(".lifelab-panel")).to_have_count(0)
    for change in ("expandLeft", "collapseLeft"):
        nb.page.evaluate(f"window.jupyterapp.shell.{change}()")
        board.settle()
        room = nb.page.locator(".jp-NotebookPanel-notebook").bounding_box()
        canvas = board.canvas.bounding_box()
        assert board.root.bounding_box()["height"] <= room["height"]
        assert canvas["width"] >= 600
        assert canvas["width"] / canvas["height"] == pytest.approx(100 / 60, abs=0.01)
        assert board.root.evaluate(CUT_OFF) == []
    nb.page.evaluate("window.jupyterapp.shell.expandLeft()")
    board.root.locator(".lifelab-more").click()
    for panel in PANELS[language].split():
        board.button(panel).click()
        expect(board.button(panel)).to_have_attribute("aria-pressed", "true")
        expect(board.root.locator(".lifelab-panel:visible")).to_have_count(1)
        assert board.root.evaluate(CUT_OFF) == []

    for variant in (1, 3):  # the glider, in green; a click anywhere on a card counts
        board.root.locator(".lifelab-variant").nth(variant).click()
    board.wait_for_colour(10, 11, [0, 255, 140])
    board.wait_for_colour(10, 10, BLACK)
    assert nb.errors == []


@pytest.mark.slow
def test_patterns_come_and_go(lab, tmp_path):
    nb = lab.open(["from lifelab import Board\nb = Board(rows=9, cols=9)\nb"])
    nb.run_all()
    board = BoardView(nb, 0, 9, 9)
    board.button("Mehr").click()
    board.button("Muster").click()
    board.root.locator(".lifelab-gallery").get_by_role("button", name="Blinker").click()
    board.button("Drehen").click()
    board.scroll_to()
    board.click(4, 4)
    nb.wait_until("b.grid.sum() == b.grid[:, 4].sum() == 3")

    board.button("Datei").click()
    with nb.page.expect_download() as download:
        board.button("Als Datei speichern").click()
    assert "3$4bo$4bo$4bo!" in download.value.path().read_text(encoding="utf-8")

    def upload(content):
        (tmp_path / "pattern.rle").write_bytes(content)
        with nb.page.expect_file_chooser() as chooser:
            board.button("Datei öffnen …").click()
        chooser.value.set_files(tmp_path / "pattern.rle")

    upload(b"#" * 11_000_000)
    expect(board.root.get_by_role("alert")).to_contain_text("zu groß")
    upload("x = 30, y = 1, rule = Life:T50,9\r\n30o!".encode("utf-16"))
    nb.wait_until("b.grid.shape == (9, 50)")
    BoardView(nb, 0, 9, 50).wait_for_colour(4, 39, RED)

    board.root.get_by_label("Muster als Text").fill("x = 2, y = 2\n2o$2o!")
    board.button("Aufs Spielfeld").click()
    nb.wait_until("b.grid.sum() == 4")
    assert nb.errors == []


@pytest.mark.parametrize("language", ["de", "ru"])
def test_the_start_page_shows_a_whole_running_board_and_all_variants(lab, language):
    nb = lab.open(lab.root / language / "00-start.ipynb", language=language)
    board = BoardView(nb, nb.find("playground()"))
    board.wait_for_generation(2)
    nb.page.locator(".jp-WindowedPanel-outer").evaluate("page => page.scrollTo(0, 0)")
    for width, height in [(1366, 768), (1024, 768), (1366, 650)]:  # the last: less a browser's bars
        nb.page.set_viewport_size({"width": width, "height": height})
        cards = board.root.locator(".lifelab-variant")
        expect(cards).to_have_count(5)
        for part in [nb.page.locator(".jp-Cell h1"), board.canvas, *cards.all()]:
            expect(part).to_be_in_viewport(ratio=1)
        assert board.canvas.bounding_box()["width"] >= 600
        assert board.root.evaluate(CUT_OFF) == []
