"""Few buttons at first, files that carry the whole board, and a tablet without a keyboard."""

import pytest
from playwright.sync_api import expect

from lifelab import parse_pattern
from tests.browser.board_view import RED, BoardView
from tests.browser.test_board_looks import CUT_OFF

GAME = """
screen, keys = Screen(400, 100), []

async def main():
    while True:
        keys.extend(event.key for event in screen.events() if event.key in ("space", "r"))
        await screen.frame(15)
"""


@pytest.mark.slow
def test_the_rest_is_one_click_away_and_a_file_holds_the_present_board(lab, tmp_path):
    nb = lab.open(["from lifelab import *\nb = Board(pattern('glider'), rows=9, cols=9)\nb"])
    nb.run_all()
    board = BoardView(nb, 0, 9, 9)
    shown = board.root.locator("button:visible")
    expect(shown).to_have_text(["Start", "Zurück", "Schritt", "Zum Anfang", "Mehr"])
    board.button("Mehr").click()
    expect(shown).to_have_count(18)

    board.button("Datei").click()
    for cell, population in [((0, 0), 6), ((0, 8), 7)]:
        board.scroll_to()
        board.click(*cell)
        board.wait_for_colour(*cell, RED)
        with nb.page.expect_download() as download:
            board.button("Als Datei speichern").click()
        assert download.value.suggested_filename == "Gleiter.rle"
        saved = parse_pattern(download.value.path().read_bytes())
        assert (saved.cells.sum(), saved.bounds) == (population, ("torus", 9, 9))

    (tmp_path / "Saat.rle").write_text("x = 2, y = 1, rule = B2/S\n2o!", encoding="utf-8")
    with nb.page.expect_file_chooser() as chooser:
        board.button("Datei öffnen …").click()
    chooser.value.set_files(tmp_path / "Saat.rle")
    board.button("Mehr").click()
    world = board.root.locator(".lifelab-world")
    expect(world).to_have_text("Saat · B2/S · ohne Rand")
    board.button("Rückgängig").click()
    expect(world).to_have_text("Gleiter · B3/S23 · Torus · 9 × 9")
    assert nb.errors == []


@pytest.mark.slow
def test_a_tablet_needs_no_keyboard(lab):
    cells = ["from lifelab import *\nplayground()", GAME + "main()", GAME + "screen.run(main)"]
    nb = lab.open(cells, language="ru", touch=True, sidebar=False)
    nb.run_all()
    board = BoardView(nb, 0)
    board.root.locator(".lifelab-play").tap()
    board.button("Ещё").tap()
    for width, height in [(768, 1024), (1024, 768)]:
        nb.page.set_viewport_size({"width": width, "height": height})
        board.scroll_to()
        assert board.root.evaluate(CUT_OFF) == []
        assert board.button("Ластик").bounding_box()["height"] >= 40
        assert board.canvas.bounding_box()["width"] >= 500

    nb.output(1).scroll_into_view_if_needed()
    expect(nb.output(1)).to_contain_text("Напишите: screen.run(main)")
    for label in ("Пробел", "R"):
        nb.output(2).get_by_role("button", name=label, exact=True).tap()
    nb.wait_until("keys == ['space', 'r']")
    assert nb.errors == []
