"""The loop: with a browser that answers, with none, and under nbclient."""

import asyncio

import ipycanvas
import nbformat
import pytest
from ipywidgets.widgets.widget import _instances

from lifelab import Board, playground
from lifelab.game.view.shapes import Rects
from lifelab.widgets.canvas import backpressure
from tests.headless import executed
from tests.widgets.board.boards import control, point


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.005)


def test_a_board_rests_without_answers_goes_on_with_them_and_stops_when_closed():
    async def play():
        board = Board(rows=4, cols=4, speed=60, running=True)
        surface = board._player.surfaces[0]
        await until(lambda: surface.behind)
        rested = board.generation
        await asyncio.sleep(0.1)
        assert board.generation == rested <= 2 * backpressure.MAX_FRAMES
        surface._receive(None, {"type": "answer", "repaint": True}, [])
        await until(lambda: board.generation > rested)
        board.close()
        board.running = True
        await until(lambda: len(asyncio.all_tasks()) == 1)
        assert not board.running

    asyncio.run(play())


def test_the_game_waits_for_the_end_of_a_stroke():
    async def play():
        board = Board(rows=4, cols=4, speed=60, running=True)
        point(board, "down", 1, 1)
        await asyncio.sleep(0.1)
        assert (board.generation, board.grid.sum()) == (0, 1)
        point(board, "up", 1, 1)
        await until(lambda: board.generation)
        board.close()

    asyncio.run(play())


@pytest.mark.parametrize(("prompt", "questions"), [(1e9, 4), (0, 60)])
def test_a_prompt_browser_is_asked_rarely_and_a_slow_one_always(monkeypatch, prompt, questions):
    monkeypatch.setattr(backpressure, "PROMPT", prompt)
    monkeypatch.setattr(backpressure, "MAX_SECONDS", 1e9)
    traffic, asked = backpressure.Backpressure(), []
    for _frame in range(120):
        asked.append(traffic.count_frame())
        if asked[-1]:
            traffic.answer(traffic.ask())
    assert sum(asked[60:]) == questions


def test_a_browser_that_recovers_is_asked_rarely_again_even_if_answers_cross_questions(monkeypatch):
    traffic = backpressure.Backpressure()
    monkeypatch.setattr(backpressure, "MAX_SECONDS", 1e9)
    for prompt in (0, 1e9):
        monkeypatch.setattr(backpressure, "PROMPT", prompt)
        for _question in range(backpressure.MAX_FRAMES):
            traffic.answer(traffic.ask() - 1)
        assert traffic.count_frame() == (prompt == 0)


def test_a_frame_that_fails_leaves_no_canvas_batching():
    with pytest.raises(ValueError, match="format"):
        Board()._player.surfaces[0].paint([Rects(("r", "g", "b"), 0, 0, 1, 1)])
    assert not ipycanvas.canvas._CANVAS_MANAGER._caching


def test_closing_leaves_only_an_empty_canvas():
    before = set(_instances)
    board = playground()
    for panel in ("Patterns", "File", "Rule", "Chart", "View"):
        control(board, panel).value = True
    board.close()
    board.close()
    left = [widget for key, widget in _instances.items() if key not in before]
    assert sorted(type(widget).__name__ for widget in left) == ["Canvas", "Layout"]


def test_running_boards_do_not_hold_up_nbclient():
    cells = [
        "from lifelab import Board, playground\nboards = [playground() for _ in range(3)]",
        "display(*boards, Board(step=lambda grid: 1 / 0, running=True))",
        "import asyncio\nawait asyncio.sleep(0.2)\nassert boards[0].running",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    executed(notebook)
    shown = [output.data["text/plain"] for output in notebook.cells[1].outputs]
    assert shown == ["<Playground>"] * 3 + ["<Board>"]
