"""Screen, plot and progress_bar in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.lessons.own_game import game_source

PIXEL = "(canvas, [x, y]) => [...canvas.getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)]"
BLACK, RED, GREEN, BLUE = [0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255]
PATIENCE = 30_000

COUNTER = """
screen = Screen(200, 100)
frames = 0

async def main():
    global frames
    while True:
        frames += 1
        screen.clear()
        screen.rect(0, 0, 60, 60, (255, 0, 0))
        screen.rect(20, 20, 60, 60, (0, 0, 255))
        screen.rect(40, 40, 60, 60, (255, 0, 0))
        await screen.frame(15)

screen.run(main)
"""


def canvas_of(nb, index):
    surface = nb.output(index).locator(".lifelab-surface[data-ready]")
    surface.wait_for(timeout=PATIENCE)
    surface.scroll_into_view_if_needed()
    return surface.locator("canvas")


def wait_for_pixel(canvas, x, y, colour):
    for _ in range(PATIENCE // 50):
        if canvas.evaluate(PIXEL, [x, y]) == colour:
            return
        canvas.page.wait_for_timeout(50)
    raise AssertionError(f"({x}, {y}) is {canvas.evaluate(PIXEL, [x, y])}, not {colour}")


def says(nb, index, text):
    expect(nb.output(index).get_by_text(text)).to_be_visible(timeout=PATIENCE)


def test_the_lessons_game_is_played_with_mouse_and_russian_keys(lab):
    nb = lab.open([game_source("ru").replace("DENSITY = 0.5", "DENSITY = 1")], language="ru")
    nb.run(0)
    canvas = canvas_of(nb, 0)
    surface = nb.output(0).locator(".lifelab-surface")
    surface.focus()
    nb.page.keyboard.press("Space")
    surface.dispatch_event("keydown", {"key": "к"})  # the R key
    wait_for_pixel(canvas, 4, 4, RED)
    surface.dispatch_event("keydown", {"key": "с"})  # the C key
    wait_for_pixel(canvas, 4, 4, BLACK)

    box = canvas.bounding_box()
    scale = box["width"] / 1000
    nb.page.mouse.move(box["x"] + 105 * scale, box["y"] + 305 * scale)
    nb.page.mouse.down()
    nb.page.mouse.move(box["x"] + 1020 * scale, box["y"] + 305 * scale)  # one jump, off the edge
    nb.page.mouse.up()
    for col in (99, 10, 11, 55):
        wait_for_pixel(canvas, col * 10 + 4, 304, RED)
    assert canvas.evaluate(PIXEL, [94, 304]) == BLACK

    nb.page.keyboard.press("Space")
    nb.output(0).get_by_role("button", name="Стоп").click()
    says(nb, 0, "Программа остановлена")
    nb.page.keyboard.press("x")
    assert "def advance" in nb.source(0)
    assert nb.errors == []


@pytest.mark.slow
def test_order_rerun_reload_stop_and_a_loop_in_the_cell_itself(lab):
    in_cell = (
        "screen = Screen(200, 100)\nwhile True:\n    screen.rect(0, 0, 9, 9, (0, 255, 0))\n"
        "    await screen.frame()"
    )
    nb = lab.open(["from lifelab import Screen" + COUNTER, in_cell])
    nb.run(0)
    canvas_of(nb, 0)
    nb.evaluate("(first := screen._view.task).done()")
    nb.run(0)
    nb.wait_until("first.done() and frames > 2")
    assert nb.output(0).locator("canvas").count() == 1

    nb.save()
    nb.reload()
    canvas = canvas_of(nb, 0)
    for x, colour in ((10, RED), (30, BLUE), (50, RED)):
        wait_for_pixel(canvas, x, x, colour)

    nb.run(1, wait=False)
    wait_for_pixel(canvas_of(nb, 1), 4, 4, GREEN)
    says(nb, 0, "Inzwischen läuft ein anderes Programm")
    nb.output(1).get_by_role("button", name="Stopp").click()
    expect(nb.output(1).locator(".jp-RenderedText")).to_have_text("Gestoppt.", timeout=PATIENCE)
    expect(nb.cell(1).locator(".jp-InputPrompt")).not_to_contain_text("*", timeout=PATIENCE)

    nb.set_source(1, COUNTER.replace("await ", "print('<b>hallo</b>'); "))
    nb.run(1)
    says(nb, 1, "Hier fehlt ein await")
    says(nb, 1, "<b>hallo</b> <b>hallo</b>")
    assert nb.errors == []


@pytest.mark.slow
def test_a_plot_shows_in_a_notebook_that_is_not_trusted_and_the_bar_is_gone(lab):
    source = (
        "from lifelab import plot, progress_bar\n"
        "squares = [n * n for n in progress_bar(range(5))]\n"
        "plot(range(5), {'<b>n</b>': squares}, x_label='n', y_label='n²')"
    )
    nb = lab.open([source], theme="dark")
    nb.run(0)
    expect(nb.output(0).locator("img")).to_be_visible(timeout=PATIENCE)
    expect(nb.output(0).locator("progress")).to_have_count(0)
    (cell,) = nbformat.read(nb.save(), as_version=4).cells

    copy = lab.open([cell | {"source": "# from somebody else", "metadata": {}}])
    image = copy.output(0).locator("img")
    expect(image).to_have_js_property("naturalWidth", 720, timeout=PATIENCE)
    assert not copy.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted")
