"""A first visit to the static site, in Chromium with an empty profile, served from loopback.

The visitor chooses Deutsch on the landing page and runs the start page's first cell as soon as the
notebook is open. Bytes are all that the server sent, uncompressed, until the board has shown. The
time runs from the click on Deutsch to the board's first painted frame. The rate counts the
playground's painted frames as benchmarks/board.py does. Each figure is the median of three visits.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parent.parent))
from benchmarks.board import SPY, paint_rate
from lifelab.app.site import build_site
from tests.browser.board_view import BoardView
from tests.browser.chromium import chromium
from tests.browser.static_site import SUBPATH, Visitor, web_space

VISITS = 3


def first_visit(root):
    """Megabytes, seconds, and frames a second."""
    with web_space(root) as space, chromium() as browser:
        visitor = Visitor(browser, space.site_url)
        visitor.context.add_init_script(f"({SPY})()")
        page = visitor.landing_page()
        clicked = time.monotonic()
        page.get_by_role("link", name="Deutsch").click()
        nb = visitor.notebook(page, "de/00-start.ipynb")
        nb.run(1)
        page.wait_for_function("paints.length", timeout=120_000)
        seconds = time.monotonic() - clicked
        BoardView(nb, 1).wait_for_generation(1)
        assert visitor.outside == []
        return sum(size for _path, size in space.sent) / 1e6, seconds, paint_rate(page)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root:
        build_site(Path(root, SUBPATH))
        visits = [first_visit(root) for _ in range(VISITS)]
    megabytes, seconds, rate = map(median, zip(*visits, strict=True))
    print("| Static site | Target | Measured |\n|---|---|---|")
    print(f"| First visit | ≤ 40 MB | {megabytes:.1f} MB |")
    print(f"| First board | ≤ 30 s | {seconds:.1f} s |")
    print(f"| Classic board | 15 a second | {rate:.1f} |")
