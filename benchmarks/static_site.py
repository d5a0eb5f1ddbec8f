"""The static site beside that of release 91ffd72, in Chromium, served from loopback.

A visit begins with an empty profile at the landing page, clicks Deutsch, and gives a name if it is
asked. The clock runs from the first request. It is read when the start page's heading and a picture
of the board are on the screen, and when the board has painted its first frame. The bytes are all
that the server sent until then, uncompressed. The two sites take turns, and each figure is the
median of the visits.

    python benchmarks/static_site.py [--visits N] [--release BUILT_SITE] [--site BUILT_SITE]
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
from lifelab.app.site import build_site  # noqa: E402
from tests.browser.chromium import chromium  # noqa: E402
from tests.browser.static_site import SUBPATH, Visitor, web_space  # noqa: E402

RELEASE = "91ffd72"
# Notes both moments in the page, after the frame that shows them.
WATCH = """(function watch() {
    const isPainted = canvas =>
        canvas.width && canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3];
    const board = [...document.querySelectorAll(".lifelab-surface canvas")].some(isPainted);
    const picture = [...document.images].some(image => image.naturalWidth >= 500 && image.width);
    const text = [...document.querySelectorAll("h1")].some(h1 => /Willkommen/.test(h1.textContent));
    const now = performance.timeOrigin + performance.now();
    if (text && (picture || board)) window.shownAt ??= now;
    if (board) window.runningAt = now;
    else setTimeout(() => requestAnimationFrame(watch), 30);
})()"""


def build_release(out):
    archive = subprocess.check_output(["git", "archive", "--format=zip", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as source:
        ZipFile(io.BytesIO(archive)).extractall(source)
        subprocess.run(
            [sys.executable, "-m", "lifelab", "site", "--out", out], cwd=source, check=True
        )


def visit(root):
    """Seconds to the text with the picture, seconds to the running board, and megabytes."""
    with web_space(root) as space, chromium() as browser:
        visitor = Visitor(browser, space.site_url)
        visitor.context.add_init_script(WATCH)
        page = visitor.context.new_page()
        began = time.time()
        page.goto(space.site_url)
        page.get_by_role("link", name="Deutsch").click()
        page.wait_for_function("window.runningAt", polling=100)
        shown, running = (at / 1000 - began for at in page.evaluate("[shownAt, runningAt]"))
        assert visitor.outside == []
        return shown, running, sum(size for _path, size in space.sent) / 1e6


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--visits", type=int, default=5)
    parser.add_argument("--release", type=Path, help="the release's site, if it is built already")
    parser.add_argument("--site", type=Path, help="today's site, if it is built already")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "old"), Path(scratch, "new")
        for built, build, root in (args.release, build_release, old), (args.site, build_site, new):
            shutil.copytree(built, root / SUBPATH) if built else build(root / SUBPATH)
        visits = [(visit(old), visit(new)) for _ in range(args.visits)]
    before, now = (map(median, zip(*site, strict=True)) for site in zip(*visits, strict=True))
    targets = {
        "Text and the board's picture, s": "0.3 of the release's",
        "Running board, s": "0.6 of the release's",
        "Sent, MB": "40",
    }
    print(f"| First visit | Target | {RELEASE} | Measured | Ratio |\n|---|---|---|---|---|")
    for (name, target), was, value in zip(targets.items(), before, now, strict=True):
        print(f"| {name} | {target} | {was:.1f} | {value:.1f} | {value / was:.2f} |")


if __name__ == "__main__":
    main()
