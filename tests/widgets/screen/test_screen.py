"""Screen without a browser: the drawing, the events, and what becomes of a pupil's program."""

import asyncio
import linecache
from contextlib import suppress
from functools import partial
from html import unescape
from textwrap import dedent
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, Screen
from lifelab.game.view.input import Key, Pointer
from lifelab.pupil_code import guarded
from lifelab.widgets.canvas.surface import Surface
from lifelab.widgets.screen import program as screen_game
from lifelab.widgets.screen import screen as screen_module
from lifelab.widgets.screen import sketch as screen_sketch
from lifelab.widgets.screen.events import Event, EventQueue
from tests.headless import executed

RED = (255, 0, 0)


@pytest.fixture
def notebook(monkeypatch):
    """Runs cells as a kernel would, with a browser that keeps up and remembers each frame."""
    seen = SimpleNamespace(views=[], frames=[], variables={"Screen": Screen}, execution=0)
    monkeypatch.setattr(screen_module, "display", seen.views.append)
    monkeypatch.setattr(screen_module, "_execution", lambda: seen.execution)
    monkeypatch.setattr(Surface, "paint", lambda _surface, frame: seen.frames.append(frame))

    def run(source):
        seen.execution += 1
        name, source = f"<cell {seen.execution}>", dedent(source)
        linecache.cache[name] = (len(source), None, source.splitlines(True), name)
        exec(compile(source, name, "exec"), seen.variables)
        return seen.views[-1]

    def finish(source):
        async def whole():
            view = run("screen = Screen(50, 40)\n" + dedent(source))
            await ended(view)
            return view

        return asyncio.run(whole())

    seen.run, seen.finish = run, finish
    return seen


async def ended(view):
    if view.task:
        with suppress(asyncio.CancelledError):
            await asyncio.wait_for(view.task, 60)
    await asyncio.sleep(0)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


def paint(image, frame):
    for colours, *box in frame:
        boxes = np.broadcast_arrays(*map(np.atleast_1d, box))
        for index, (x, y, width, height) in enumerate(np.array(boxes, dtype=int).T):
            image[y : y + height, x : x + width] = (
                colours[index] if isinstance(colours, np.ndarray) else colours
            )


small = st.integers(0, 6)
rects = st.tuples(small, small, small, small, st.tuples(*[st.integers(0, 255)] * 3))


@given(st.lists(rects | st.sampled_from(["clear", "frame"]), max_size=40), st.sampled_from([2, 99]))
def test_the_browser_ends_up_with_the_rectangles_in_the_order_drawn(actions, repainted):
    screen, shown, expected = Screen(12, 12), np.ones((12, 12, 3)), np.zeros((12, 12, 3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(screen_sketch, "MAX_REPAINTED", repainted)
        for action in [*actions, "frame"]:
            if action == "frame":
                paint(shown, screen._take_frame())
                assert (shown == expected).all()
            elif action == "clear":
                screen.clear()
                expected[:] = 0
            else:
                screen.rect(*action)
                x, y, width, height, colour = action
                expected[y : y + height, x : x + width] = colour


def test_frames_do_not_grow_for_ever_without_clear():
    screen = Screen(10, 10)
    for _ in range(4):
        for _ in range(6000):
            screen.rect(0, 0, 1, 1, RED)
        frame = screen._take_frame()
    assert [len(part.x) for part in frame] == [6000]


@pytest.mark.parametrize("colour", ["red", (256, 0, 0), (-1, 0, 0), (1, 2), 7, None, [np.nan] * 3])
def test_a_bad_colour_is_refused(colour):
    with pytest.raises(LifeError, match="three numbers from 0 to 255"):
        Screen(9, 9).rect(0, 0, 1, 1, colour)


def test_a_refused_rectangle_leaves_nothing_behind_and_any_kind_of_number_is_taken():
    screen = Screen(np.int64(9), 9)
    with pytest.raises(LifeError, match="must be numbers"):
        screen.rect(1, 2, "3", 4, RED)
    screen.rect(np.uint8(1), 2.5, 3, 4, np.array([127.9, 0, 255]))
    colours, *box = screen._take_frame()[1]
    assert colours.tolist() == [[127, 0, 255]]
    assert np.ravel(box).tolist() == [1, 2.5, 3, 4]


@pytest.mark.parametrize("size", [(0, 5), (5, 2001), (5.5, 5), ("5", 5)])
def test_a_bad_size_is_refused(size):
    with pytest.raises(LifeError, match="from 1 to 2000"):
        Screen(*size)


@pytest.mark.parametrize("rate", [0, -1, "15", float("nan")])
def test_a_bad_rate_is_refused(rate):
    with pytest.raises(LifeError, match="above 0"):
        Screen(9, 9).frame(rate)


def test_run_outside_a_notebook_says_so():
    with pytest.raises(LifeError, match="only in a notebook"):
        Screen(9, 9).run(print)


@given(st.lists(st.tuples(st.floats(-50, 150), st.floats(-50, 150)), min_size=1, max_size=8))
def test_events_are_whole_pixels_on_the_screen(points):
    queue = EventQueue(100, 60)
    queue.add_pointers([Pointer("down", *points[0]), *(Pointer("drag", *p) for p in points[1:])])
    events = queue.take()
    assert [event.kind for event in events] == ["press"] + ["drag"] * (len(events) - 1)
    assert all(type(e.x) is type(e.y) is int and 0 <= e.x < 100 and 0 <= e.y < 60 for e in events)
    assert queue.take() == []


def test_a_fast_drag_misses_no_cell():
    queue = EventQueue(100, 60)
    queue.add_pointers([Pointer("down", 0.5, 7.9), Pointer("drag", 99.2, 7.9), Pointer("up", 0, 0)])
    assert {(event.x // 2, event.y) for event in queue.take()} == {(col, 7) for col in range(50)}


def test_only_arrow_keys_repeat():
    queue = EventQueue(9, 9)
    for key in (Key("space"), Key("space", repeat=True), Key("left", repeat=True)):
        queue.add_key(key)
    assert queue.take() == [Event("key", 0, 0, "space"), Event("key", 0, 0, "left")]


def test_a_program_runs_to_its_end_with_its_prints_and_its_last_picture(notebook):
    view = notebook.finish("""
        import asyncio
        async def main():
            for x in range(3):
                screen.clear()
                screen.rect(x, 0, 1, 1, (255, 0, 0))
                print(*range(x * 10, x * 10 + 10), "<b>", sep="\\n")
                await screen.frame(60)
                await asyncio.sleep(0.001)
            screen.rect(9, 0, 1, 1, (255, 0, 0))
        screen.run(main)
        screen._ipython_display_()
    """)
    assert [frame[1].x.tolist() for frame in notebook.frames] == [[0], [1], [2], [2, 9]]
    assert view.printed.value == "<pre>23\n24\n25\n26\n27\n28\n29\n&lt;b&gt;\n</pre>"
    assert "has finished" in view.status.value
    assert (view.problem.value, len(notebook.views)) == ("", 1)


@pytest.mark.parametrize(
    ("body", "words", "line"),
    [
        ("while True: screen.frame(15)", "An await is missing", 3),
        ("screen.frame(15)", "An await is missing", None),
        ("while True: screen.clear()", "No new frame came", 3),
        ("await screen.frame(); [][0]", "past the end", 3),
        ("await screen.frame", "brackets are missing", 3),
        ("for event in screen.events: pass", "brackets are missing", 3),
        ("input()", "Keys come from screen.events()", 3),
        ("screen.rect(0, 0, 1, 1, 'red')", "not 'red'", 3),
        ("import asyncio; await asyncio.wait_for(asyncio.Event().wait(), 0.01)", "TimeoutError", 3),
    ],
)
def test_what_goes_wrong_is_explained_at_the_pupils_line(notebook, monkeypatch, body, words, line):
    if "clear" in body:
        monkeypatch.setattr(screen_game, "guarded", partial(guarded, seconds=0.3))
    view = notebook.finish(f"async def main():\n    {body}\nscreen.run(main)")
    assert words in unescape(view.problem.value)
    assert line is None or f"Line {line}: {body}" in unescape(view.problem.value)
    assert view.stop_button.disabled


def test_a_flood_of_rectangles_points_to_the_missing_await():
    screen = Screen(9, 9)
    with pytest.raises(LifeError, match=r"await screen\.frame"):
        while True:
            screen.rect(0, 0, 1, 1, RED)


@pytest.mark.parametrize(
    ("source", "words", "frames"),
    [
        ("async def main(): await screen.frame()\nscreen.run(main())", "no brackets after", 2),
        ("def main(): 1 / 0\nscreen.run(main)", "async def main():", 0),
        ("def main(): pass\nscreen.run(main())", "async def main():", 0),
        ("async def main(screen): pass\nscreen.run(main)", "does not fit the parameters", 0),
    ],
)
def test_a_wrong_start_shows_one_screen_and_says_what_is_right(notebook, source, words, frames):
    assert words in notebook.finish(source).problem.value
    assert (len(notebook.views), len(notebook.frames)) == (1, frames)


def test_a_forgotten_await_is_explained_in_the_lessons_language(notebook, language):
    view = notebook.finish("async def main():\n    while True: screen.frame()\nscreen.run(main)")
    assert {"de": "Hier fehlt ein await", "ru": "Не хватает слова await"}[language] in (
        view.problem.value
    )


def test_an_await_forgotten_in_one_run_of_a_cell_is_not_held_against_the_next(notebook):
    screen = Screen(9, 9)
    assert "An await is missing" in repr(screen.frame())
    notebook.execution += 1
    screen.frame()
    with pytest.raises(LifeError, match="An await is missing"):
        screen.frame()


GAME = """
    {name} = Screen(50, 40)
    async def main():
        try:
            while True:
                heard.extend({name}.events())
                await {name}.frame(60)
        finally:
            heard.append("over")
    {name}.run(main)
"""


def test_stop_ends_the_game(notebook):
    heard = notebook.variables["heard"] = []

    async def whole():
        view = notebook.run(GAME.format(name="screen"))
        view.queue.add_key(Key("c"))
        await until(lambda: heard)
        view.stop_button.value = True
        await ended(view)

    asyncio.run(whole())
    assert heard == [Event("key", 0, 0, "c"), "over"]


def test_a_new_screen_of_the_same_name_ends_the_old_game_but_no_other(notebook):
    notebook.variables["heard"] = []

    async def whole():
        old, other, new = (notebook.run(GAME.format(name=name)) for name in ("a", "b", "a"))
        await ended(old)
        await until(lambda: len(notebook.frames) > 4)
        assert "Another program" in old.status.value
        assert not other.has_ended and not new.has_ended

    asyncio.run(whole())


def test_nothing_hangs_without_a_browser():
    sources = [
        "from lifelab import Screen\nimport lifelab.widgets.screen.screen as s\n"
        "s.UNSEEN_LIMIT = 0.1",
        "heard = []" + dedent(GAME.format(name="game")),
        "screen = Screen(9, 9)\nwhile True:\n    await screen.frame()",
        "print('after')",
    ]
    book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    cells = executed(book, allow_errors=True).cells
    assert [output.output_type for output in cells[1].outputs] == ["display_data"]
    assert "screen.run(main)" in cells[2].outputs[-1].traceback[0]
    assert cells[3].outputs[0].text == "after\n"
