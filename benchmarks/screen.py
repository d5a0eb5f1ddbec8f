"""The game of lesson 08 in real JupyterLab and Chromium: frames a second, and how soon Stop acts.

The program is the lesson's own cell, which calls `rect` for all 6,000 cells in every frame. A frame
counts as painted when a row of the visible canvas differs from the browser's previous animation
frame. The rate is taken over 10 s, from the first picture of a fresh, half-full board.

For Stop, each round of the loop also does a fixed time of busy work. The button is clicked at five
points spread over a round. "Shown" runs from the click to the visible message; "ended" runs until
the kernel has cancelled the game and said so, which has to wait for the round in progress.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.browser.lab import running_lab
from tests.browser.notebook import Notebook
from tests.lessons.own_game import game_source

SECONDS = 10
CLICKS = 5

FRAMES_A_SECOND = """(canvas, seconds) => new Promise((resolve) => {
    const copy = new OffscreenCanvas(canvas.width, 1).getContext("2d", {willReadFrequently: true});
    let last, start, frames = 0;
    const look = (now) => {
        copy.drawImage(canvas, 0, 304, canvas.width, 1, 0, 0, canvas.width, 1);
        const row = copy.getImageData(0, 0, canvas.width, 1).data.join();
        start ??= now;
        if (last !== undefined && row !== last) frames += 1;
        last = row;
        if (now - start < 1000 * seconds) requestAnimationFrame(look);
        else resolve(1000 * frames / (now - start));
    };
    requestAnimationFrame(look);
})"""

STOP = """(shell) => new Promise((resolve) => {
    const button = shell.querySelector(".widget-toggle-button");
    const start = performance.now();
    let shown;
    const look = () => {
        const seconds = (performance.now() - start) / 1000;
        if (shell.querySelector(".lifelab-ended").checkVisibility()) shown ??= seconds;
        if (button.disabled) resolve([shown, seconds]);
        else requestAnimationFrame(look);
    };
    button.click();
    requestAnimationFrame(look);
})"""


def start(nb: Notebook, source: str) -> None:
    nb.set_source(0, source)
    nb.run(0)
    nb.output(0).locator(".lifelab-surface[data-ready]").scroll_into_view_if_needed()


def slowed(seconds: float) -> str:
    busy = f"        until = time() + {seconds}\n        while time() < until: pass\n"
    return "from time import time\n" + game_source().replace(
        "        draw(health)\n", busy + "        draw(health)\n"
    )


def worst_stop(nb: Notebook, busy_seconds: float) -> tuple[float, float]:
    lags = []
    for click in range(CLICKS):
        start(nb, slowed(busy_seconds))
        nb.page.wait_for_timeout(1000 * (1 + busy_seconds * click / CLICKS))
        lags.append(nb.output(0).locator(".lifelab-screen").evaluate(STOP))
    shown, ended = zip(*lags, strict=True)
    return max(shown), max(ended)


def main() -> None:
    with running_lab() as lab:
        nb = lab.open([""], sidebar=False)
        start(nb, game_source())
        rate = nb.output(0).locator("canvas").evaluate(FRAMES_A_SECOND, SECONDS)
        print("| figure | target | measured |\n|---|---|---|")
        print(f"| painted frames a second, 6,000 `rect` calls each | 14 or more | {rate:.1f} |")
        for busy in (0, 0.3, 1):
            shown, ended = worst_stop(nb, busy)
            print(
                f"| Stop, {busy} s of extra work a frame, worst of {CLICKS} | 0.5 s "
                f"| shown {shown:.2f} s, ended {ended:.2f} s |"
            )


if __name__ == "__main__":
    main()
