"""Mouse, finger and keyboard on a board in real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.board_view import BLACK, RED, BoardView

LIVE = "[tuple(cell) for cell in __import__('numpy').argwhere(b.grid).tolist()]"
TALL = "print('\\n' * 60)"
SCROLL = "document.querySelector('.jp-WindowedPanel-outer')"


def open_board(lab, arguments="", rows=60, cols=100, **options):
    source = f"from lifelab import Board\nb = Board(rows={rows}, cols={cols}, {arguments})\nb"
    nb = lab.open([TALL, source, TALL], **options)
    nb.run_all()
    return nb, BoardView(nb, 1, rows, cols)


def drawn(nb, cells):
    """Wait for exactly these live cells, then clear them."""
    nb.wait_until(f"{LIVE} == {sorted(cells)}")
    nb.evaluate("b._player.act(b._player.game.clear)")


def test_the_mouse(lab):
    nb, board = open_board(lab)
    mouse = nb.page.mouse

    # The first click, on a canvas that is scaled down and mostly below the window's edge
    nb.page.evaluate(f"{SCROLL}.scrollBy(0, -500)")
    board.settle()
    box = board.canvas.bounding_box()
    assert box["width"] < 1000
    assert box["y"] + box["height"] > 768
    board.click(3, 97)
    board.wait_for_colour(3, 97, RED)
    assert (board.pixel(978, 38), board.pixel(979, 38) == RED) == (RED, False)
    board.click(3, 97)
    board.wait_for_colour(3, 97, BLACK)
    drawn(nb, [])

    board.scroll_to()
    board.drag((5, 5), (5, 40))
    drawn(nb, [(5, col) for col in range(5, 41)])

    # After a release outside, a pointer that comes back draws no more. Nor does the right button.
    board.drag((9, 2), (9, -4))
    mouse.move(*board.point(20, 20), steps=3)
    board.click(30, 30, button="right")
    nb.page.keyboard.press("Escape")
    board.click(40, 40)
    drawn(nb, [(9, 0), (9, 1), (9, 2), (40, 40)])

    board.button("Gleiter").click()
    expect(board.button("Gleiter")).to_have_attribute("aria-pressed", "true")
    board.click(11, 11)
    drawn(nb, [(10, 11), (11, 12), (12, 10), (12, 11), (12, 12)])

    # The wheel scrolls the notebook, and zooms only with Ctrl.
    nb.page.keyboard.down("Control")
    mouse.wheel(0, -100)
    nb.page.keyboard.up("Control")
    nb.wait_until("b._player.viewport.zoom.size == 13")
    before = nb.page.evaluate(f"{SCROLL}.scrollTop")
    mouse.wheel(0, 100)
    nb.page.wait_for_function(f"{SCROLL}.scrollTop > {before}")
    assert nb.errors == []


@pytest.mark.slow
def test_a_finger(lab):
    nb, board = open_board(lab, rows=8, cols=8, touch=True)
    nb.page.touchscreen.tap(*board.point(1, 1))
    drawn(nb, [(1, 1)])
    expect(board.surface).to_be_focused()

    session = nb.page.context.new_cdp_session(nb.page)
    for kind, cells in [("Start", [(6, 2)]), ("Move", [(2, 2)]), ("End", [])]:
        points = [dict(zip("xy", board.point(*cell), strict=True)) for cell in cells]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    drawn(nb, [(row, 2) for row in range(2, 7)])
    nb.wait_until("not b._player.tools.drawing")


def test_the_keyboard(lab):
    nb, board = open_board(lab, rows=8, cols=8, language="ru")
    keyboard, keys = nb.page.keyboard, board.root.locator(".lifelab-keys")
    expect(keys).to_be_hidden()
    board.click(0, 0)
    expect(keys).to_be_visible()

    # A Russian layout, which sends no key code
    board.wait_for_colour(0, 0, RED)
    session = nb.page.context.new_cdp_session(nb.page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "с", "text": "с"})
    board.wait_for_colour(0, 0, BLACK)
    keyboard.press("Control+z")
    board.wait_for_colour(0, 0, RED)

    for key in ("c", "ArrowDown", "ArrowDown", "Enter", "Shift+ArrowRight"):
        keyboard.press(key)
    drawn(nb, [(1, 0), (1, 1)])

    for _repeat in range(4):
        keyboard.down("Space")
    keyboard.up("Space")
    board.wait_for_generation(3)
    board.button("Очистить").click()
    keyboard.press("Space")  # pauses, and does not press the button again
    expect(board.button("Пуск")).to_be_visible()

    # Tab reaches every control, and on none of them do keys cut or delete the cell.
    board.button("Ещё").click()
    reached = []
    while "Вид" not in reached:
        for key in ("x", "d", "d", "Tab"):
            keyboard.press(key)
        name = nb.page.evaluate("(e = document.activeElement).ariaLabel ?? e.textContent").strip()
        assert name
        assert len(reached) < 21
        reached.append(name)
    assert {"Пуск", "Шаг", "Случайно", "Ластик", "Планер", "Скорость"} <= set(reached)
    keyboard.press("Enter")
    expect(board.button("Крупнее")).to_be_visible()
    board.root.locator(".lifelab-readout").click()
    keyboard.press("x")
    expect(nb.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)

    # JupyterLab's own shortcuts still work.
    board.click(5, 5)
    nb.set_source(2, "saved_by_key = 1")
    with nb.page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
        keyboard.press("ControlOrMeta+s")
    nb.evaluate("globals().update(old=b)")
    keyboard.press("Shift+Enter")
    nb.wait_until("b is not old")
    assert nb.errors == []
