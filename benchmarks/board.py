"""The board's speed and memory, in real JupyterLab in Chromium at 1366×768.

A frame counts as painted when the visible canvas was drawn on and the browser then began an
animation frame, so frames that overtake each other count once. Rates are taken over 5 s, after
1 s of warming up, on half-full random boards; the classic board is the playground, with its
fading. Delays run from the pointer event's time stamp to such a frame: for a click the first one
(median of 30, each checked by its pixel), for Pause the last one (worst of 5). Memory is compared
between frame 500, when the history is full, and 5,000 frames later: the kernel's resident size,
the page's JavaScript heap after a collection, and the resident size of Chromium's renderers.

    python benchmarks/board.py [FRAMES]
"""

import sys
from pathlib import Path
from statistics import median

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.browser.board_view import RED, BoardView
from tests.browser.lab import running_lab

SECONDS = 5
SPY = """() => {
    window.paints = [];
    let planned = false;
    const drawImage = CanvasRenderingContext2D.prototype.drawImage;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
        drawImage.apply(this, args);
        if (planned || !this.canvas.isConnected) return;
        planned = true;
        requestAnimationFrame(() => { planned = false; window.paints.push(performance.now()); });
    };
    for (const type of ["pointerdown", "pointerup"]) {
        addEventListener(type, (event) => { window[type] = event.timeStamp; }, true);
    }
}"""


def show(nb, code):
    nb.set_source(0, f"from lifelab import Board, playground, random_grid\nb = {code}\nb")
    nb.run(0)
    return BoardView(nb, 0)


def paint_rate(page):
    page.wait_for_timeout(1000)
    page.evaluate("paints = []")
    page.wait_for_timeout(1000 * SECONDS)
    paints = page.evaluate("paints")
    return (len(paints) - 1) / (paints[-1] - paints[0]) * 1000


def pause_delay(board):
    delays = []
    for _trial in range(5):
        board.button("Pause").click()
        board.button("Start").wait_for()
        board.page.wait_for_timeout(300)
        delays.append(board.page.evaluate("paints.at(-1) - pointerup"))
        board.button("Start").click()
        board.page.wait_for_timeout(700)
    return max(delays)


def click_delay(board):
    delays = []
    for trial in range(30):
        board.page.evaluate("paints = []")
        board.click(trial, 3 * trial)
        board.page.wait_for_timeout(150)
        board.wait_for_colour(trial, 3 * trial, RED)
        delays.append(board.page.evaluate("paints[0] - pointerdown"))
    return median(delays)


def slide_to_top(board):
    board.root.get_by_role("slider", name="Tempo").press("End")


def megabytes(nb):
    """Of the kernel, the JavaScript heap and the renderers."""
    kernel = psutil.Process(nb.evaluate("__import__('os').getpid()"))
    session = nb.page.context.new_cdp_session(nb.page)
    session.send("HeapProfiler.collectGarbage")
    heap = session.send("Runtime.getHeapUsage")["usedSize"]
    processes = nb.page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    renderers = [each["id"] for each in processes["processInfo"] if each["type"] == "renderer"]
    resident = sum(psutil.Process(pid).memory_info().rss for pid in renderers)
    return [size / 1e6 for size in (kernel.memory_info().rss, heap, resident)]


def memory_rows(nb, board, frames):
    sizes = []
    for generation in (500, 500 + frames):
        while board.generation() < generation:
            nb.page.wait_for_timeout(500)
        nb.page.evaluate("paints = []")
        sizes.append(megabytes(nb))
    names = "Kernel", "JavaScript heap", "Renderers"
    for name, before, after in zip(names, *sizes, strict=True):
        yield f"{name}, over {frames:,} frames", "flat", f"{before:.1f} → {after:.1f} MB"


def rows(nb, frames):
    page = nb.page
    board = show(nb, "playground()")
    yield "Classic board", "15 a second ± 5%", f"{paint_rate(page):.1f}"
    yield "Pause", "≤ 200 ms", f"{pause_delay(board):.0f} ms"
    slide_to_top(board)
    yield "Classic board, top of the slider", "≥ 55 a second", f"{paint_rate(page):.1f}"
    yield "Pause, top of the slider", "≤ 200 ms", f"{pause_delay(board):.0f} ms"
    yield from memory_rows(nb, board, frames)
    yield "Click to paint", "≤ 80 ms", f"{click_delay(show(nb, 'Board()')):.0f} ms"
    for name, target, arguments in [
        ("300×200", 12, "random_grid(200, 300)"),
        ("300×200, fading", 12, "random_grid(200, 300), fading=True"),
        ("1024×1024", 10, "random_grid(1024, 1024)"),
    ]:
        show(nb, f"Board({arguments}, running=True)")
        yield f"{name}, set to 15", f"≥ {target} a second", f"{paint_rate(page):.1f}"


def main(frames=5000):
    with running_lab() as lab:
        nb = lab.open([""])
        nb.page.evaluate(SPY)
        print("| Board | Target | Measured |\n|---|---|---|")
        for row in rows(nb, int(frames)):
            print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
