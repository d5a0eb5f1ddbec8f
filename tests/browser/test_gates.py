"""The switches of lesson 13 rebuild the machine on its board."""

import pytest
from playwright.sync_api import expect

from tests.lessons.built_lesson import BuiltLesson

CELLS = (
    "set_language(",
    "def moved",
    "def mirrored",
    "def machine",
    "def workbench",
    "def not_gate",
)
SHOWS = "(not_board.grid == step(not_gate({a}), edges='dead', generations=not_board.generation))"


@pytest.mark.slow
def test_a_check_box_switches_the_not_gate(lab):
    nb = lab.open([*map(BuiltLesson(13).source, CELLS)])
    nb.run_all()
    gate = nb.output(-1)
    expect(gate).to_contain_text("Die Lampe geht AN")

    gate.get_by_role("checkbox").first.check()
    expect(gate).to_contain_text("Die Lampe bleibt AUS")
    gate.locator("canvas").first.scroll_into_view_if_needed()
    nb.wait_until(f"not_board.generation > 0 and {SHOWS.format(a=True)}.all()")
    assert not nb.evaluate(f"bool({SHOWS.format(a=False)}.all())")

    cells = len(nb.page.locator(".jp-Notebook .jp-Cell").all())
    gate.get_by_role("checkbox").first.uncheck()
    nb.page.keyboard.type("xdd")
    expect(gate).to_contain_text("Die Lampe geht AN")
    expect(nb.page.locator(".jp-Notebook .jp-Cell")).to_have_count(cells)
    nb.page.keyboard.press("Control+z")
    nb.wait_until(f"not_board.generation > 0 and {SHOWS.format(a=False)}.all()")
    expect(gate.get_by_role("button", name="Rückgängig")).to_be_disabled()
    assert nb.errors == []
