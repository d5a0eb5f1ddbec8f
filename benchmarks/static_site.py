"""The static site beside that of release a6624a0, in Chromium, served from loopback.

A visit begins with an empty profile. "First board" runs from the click on Deutsch to the start
page's first painted frame, and the bytes are all that the server sent until then, uncompressed.
After the board's rate has been counted, as in benchmarks/board.py, lesson 01 is opened in the same
page: "second lesson" runs until its first board is painted. The release runs no cell by itself, so
there the first cells are started as soon as the kernel answers. Lesson 08's game is counted as in
benchmarks/screen.py. The two sites take turns, and each figure is the median of the visits.

    python benchmarks/static_site.py [--visits N] [--release BUILT_SITE]
"""

import argparse
import io
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from zipfile import ZipFile

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
from benchmarks.board import SPY, paint_rate  # noqa: E402
from benchmarks.screen import FRAMES_A_SECOND, SECONDS  # noqa: E402
from lifelab.app.site import build_site  # noqa: E402
from tests.browser.chromium import chromium  # noqa: E402
from tests.browser.notebook import PANEL  # noqa: E402
from tests.browser.static_site import SUBPATH, Visitor, web_space  # noqa: E402

RELEASE = "a6624a0"
SECOND = "de/01-regeln.ipynb"
PAINTED = f"""path => window.jupyterapp && {PANEL}?.context?.path === path
    && [...{PANEL}.node.querySelectorAll(".lifelab-surface canvas")].some(
        canvas => canvas.width && canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3])"""
TARGETS = {
    "First board, s": "0.5 of the release's",
    "Second lesson, s": "0.4 of the release's",
    "First visit, MB": "40",
    "Classic board, frames a second": "15",
    "Lesson 08's game, frames a second": "15",
}


def build_release(out):
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as source:
        ZipFile(io.BytesIO(archive)).extractall(source)
        subprocess.run(
            [sys.executable, "-m", "lifelab", "site", "--out", out], cwd=source, check=True
        )


def seconds_to_board(visitor, page, path, opening, cells_by_hand):
    began = time.monotonic()
    opening()
    for index in cells_by_hand:
        visitor.notebook(page, path).run(index)
    page.wait_for_function(PAINTED, arg=path, polling=50)
    return time.monotonic() - began


def open_lesson(page, path):
    page.evaluate("path => { jupyterapp.commands.execute('docmanager:open', {path}) }", path)


def game_rate(visitor, page, root):
    path = f"de/{next((root / SUBPATH / 'files/de').glob('08-*')).name}"
    open_lesson(page, path)
    nb = visitor.notebook(page, path)
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    code = [index for index, cell in enumerate(cells) if cell["cell_type"] == "code"]
    game = next(index for index in code if "def advance(" in cells[index]["source"])
    nb.run(code[0])
    nb.run(game)
    nb.output(game).locator(".lifelab-surface[data-ready]").scroll_into_view_if_needed()
    return nb.output(game).locator("canvas").evaluate(FRAMES_A_SECOND, SECONDS)


def visit(root, by_hand):
    """The figures in the order of TARGETS."""
    with web_space(root) as space, chromium() as browser:
        visitor = Visitor(browser, space.site_url)
        visitor.context.add_init_script(f"({SPY})()")
        page = visitor.landing_page()
        click = page.get_by_role("link", name="Deutsch").click
        first = seconds_to_board(visitor, page, "de/00-start.ipynb", click, [1] * by_hand)
        megabytes = sum(size for _path, size in space.sent) / 1e6
        rate = paint_rate(page)
        page.wait_for_timeout(5000)  # no pupil moves on sooner
        second = seconds_to_board(
            visitor, page, SECOND, lambda: open_lesson(page, SECOND), [1, 2] * by_hand
        )
        game = game_rate(visitor, page, root)
        assert visitor.outside == []
        return first, second, megabytes, rate, game


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--visits", type=int, default=3)
    parser.add_argument("--release", type=Path, help="the release's site, if it is built already")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        if args.release:
            shutil.copytree(args.release, old / SUBPATH)
        else:
            build_release(old / SUBPATH)
        build_site(new / SUBPATH)
        visits = [(visit(old, True), visit(new, False)) for _ in range(args.visits)]
    before, now = (map(median, zip(*site, strict=True)) for site in zip(*visits, strict=True))
    print(f"| Static site | Target | {RELEASE} | Measured | Ratio |\n|---|---|---|---|---|")
    for (name, target), was, value in zip(TARGETS.items(), before, now, strict=True):
        print(f"| {name} | {target} | {was:.1f} | {value:.1f} | {value / was:.2f} |")


if __name__ == "__main__":
    main()
