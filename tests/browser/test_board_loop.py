"""Running boards in real JupyterLab: reruns, reloads, slow code and a slow browser."""

import pytest
from playwright.sync_api import expect

from lifelab.widgets.canvas.backpressure import MAX_FRAMES, MAX_UNANSWERED
from tests.browser.board_view import BLACK, RED, BoardView
from tests.browser.notebook import PANEL

IMPORTS = "import asyncio, time\nfrom lifelab import Board, playground"
BLOCK = "[[1, 1, 0, 0], [1, 1, 0, 0], [0] * 4, [0] * 4]"
LOOPS = "sum('Player._run' in repr(task) for task in asyncio.all_tasks())"


def test_rerun_scroll_and_reload(lab):
    pair = f"a, b = Board({BLOCK}, running=True), Board({BLOCK}, running=True)\ndisplay(a, b)"
    nb = lab.open([IMPORTS, pair, "print('\\n' * 90)", f"c = Board({BLOCK})\nc"])
    nb.run_all()
    BoardView(nb, 1, 4, 4).wait_for_generation(5)
    assert nb.evaluate(LOOPS) == 2

    nb.evaluate("globals().update(old=[a, b])")
    nb.run(1)
    first = BoardView(nb, 1, 4, 4)
    nb.wait_until(f"{LOOPS} == 2")
    assert nb.evaluate("[each.running for each in (*old, a, b)]") == [False, False, True, True]

    # Out of sight a board rests, and it goes on when it is seen again.
    BoardView(nb, 3, 4, 4).wait_for_colour(0, 0, RED)
    nb.wait_until("a._player.surfaces[0].behind")
    rested = nb.evaluate("a.generation")
    nb.page.wait_for_timeout(300)
    assert nb.evaluate("a.generation") <= rested + 1
    first.scroll_to()
    first.wait_for_generation(rested + 5)

    nb.save()
    nb.reload()
    running = BoardView(nb, 1, 4, 4)
    running.wait_for_colour(0, 0, RED)
    running.wait_for_generation(nb.evaluate("a.generation") + 5)
    paused = BoardView(nb, 3, 4, 4)
    paused.wait_for_colour(1, 1, RED)
    paused.click(1, 1)
    paused.wait_for_colour(1, 1, BLACK)

    nb.set_source(1, "pass")
    nb.run(1)
    nb.wait_until(f"{LOOPS} == 0")
    assert nb.errors == []


@pytest.mark.slow
def test_pupils_code_and_busy_cells(lab):
    broken = "def f(grid):\n    print('hallo')\n    return grid[99]\nBoard(rows=4, cols=4, step=f)"
    slow = (
        "def g(grid):\n    time.sleep(0.2)\n    return grid\nb = Board(rows=4, cols=4, step=g)\nb"
    )
    nb = lab.open([IMPORTS, broken, slow, "while not b.grid.any():\n    await asyncio.sleep(0.02)"])
    for cell in range(3):
        nb.run(cell)
    board = BoardView(nb, 1, 4, 4)
    board.button("Start").click()
    expect(board.root.get_by_role("alert")).to_contain_text("Zeile 3: return grid[99]")
    expect(board.root.locator(".lifelab-prints")).to_contain_text("hallo")
    expect(board.button("Start")).to_be_visible()

    # The other canvas still paints, and hears a click while a cell awaits.
    nb.run(3, wait=False)
    expect(nb.cell(3).locator(".jp-InputPrompt")).to_contain_text("*")
    board = BoardView(nb, 2, 4, 4)
    board.click(2, 2)
    board.wait_for_colour(2, 2, RED)
    expect(nb.cell(3).locator(".jp-InputPrompt")).not_to_contain_text("*")

    # A step that is always late leaves room for Pause. An interrupt does not harm the board.
    board.button("Start").click()
    board.wait_for_generation(2)
    nb.command("notebook:interrupt-kernel")
    board.wait_for_generation(board.generation() + 2)
    board.button("Pause").click()
    expect(board.button("Start")).to_be_visible()
    assert nb.errors == []


@pytest.mark.slow
def test_a_stalled_browser_gets_no_backlog_and_a_closed_board_breaks_no_other(lab):
    churn = "for _ in range(5):\n    c = Board(rows=4, cols=4)\n    display(c)\n    c.close()"
    nb = lab.open([IMPORTS, f"{churn}\nb = Board({BLOCK}, speed=60, running=True)\nb"])
    nb.run_all()
    board = BoardView(nb, 1, 4, 4)
    board.wait_for_colour(0, 0, RED)
    board.wait_for_generation(40)
    before, after = nb.page.evaluate(
        """async () => {
            const {kernel} = window.jupyterapp.shell.currentWidget.sessionContext.session;
            const generation = async () => {
                const request = {code: "", silent: true, user_expressions: {n: "b.generation"}};
                const reply = await kernel.requestExecute(request).done;
                return +reply.content.user_expressions.n.data["text/plain"];
            };
            const before = generation();
            for (const end = performance.now() + 2500; performance.now() < end; );
            return Promise.all([before, generation()]);
        }"""
    )
    assert after - before <= MAX_FRAMES * (MAX_UNANSWERED + 1)
    board.wait_for_generation(after + 5)
    # Widgets that are closed half built complain, harmlessly.
    assert [error for error in nb.errors if "setAttr" in error or "not found" in error] == []


@pytest.mark.slow
def test_a_board_works_although_its_script_took_long_to_load(lab):
    nb = lab.open([IMPORTS, f"Board({BLOCK}, speed=60, running=True)"])
    nb.page.evaluate(
        """() => {  // anywidget gives a script 2 s; these take longer than that
            const timeout = AbortSignal.timeout;
            const over = {addEventListener: (_type, listener) => listener()};
            AbortSignal.timeout = (ms) => (ms === 2000 ? over : timeout.call(AbortSignal, ms));
        }"""
    )
    nb.run_all()
    BoardView(nb, 1, 4, 4).wait_for_generation(2 * MAX_FRAMES * MAX_UNANSWERED)
    assert nb.slow_loads


@pytest.mark.slow
def test_a_board_whose_kernel_has_ended_sends_nothing(lab):
    nb = lab.open(["from lifelab import Board\nBoard()"])
    nb.run(0)
    board = BoardView(nb, 0)
    nb.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    board.drag((5, 5), (5, 7))
    nb.page.keyboard.press("Space")
    for hidden in (True, False):  # coming into view asks for a repaint
        board.root.evaluate("(board, hide) => board.style.display = hide ? 'none' : ''", hidden)
        board.settle()
    assert nb.errors == []
