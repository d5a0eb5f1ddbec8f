"""Watch my code: under a check, and as `watch` in a lesson."""

import pytest
from playwright.sync_api import expect

from lifelab.language import _, speaking
from tests.classroom.handing_in import COUNT, STEP_IN_PLACE

WRAPPING = """def count_neighbours(grid, row, col):
    count = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if r < len(grid) and c < len(grid[0]) and (r, c) != (row, col):
                count += grid[r][c]
    return count"""
CELLS = [
    "from lifelab import check, watch",
    f"{COUNT}\n\n{STEP_IN_PLACE}",
    'check("life-step", life_step)',
    f"{WRAPPING}\n\nwatch(count_neighbours, [[0, 1, 0], [0, 0, 0], [0, 0, 1]], 0, 0)",
]


def watch_both_mistakes(nb):
    nb.run(2)
    nb.output(2).get_by_role("button", name=_("Watch my code")).dblclick()
    player = nb.output(2).locator(".lifelab-replay")
    player.get_by_role("button", name=_("To the first wrong cell")).click()
    expect(player.locator("td.lifelab-overwrite")).to_have_count(1)
    expect(player.locator(".lifelab-current")).to_contain_text("new[r][c] =")
    expect(player).to_contain_text(_("This writes into the old grid, the one that was passed in."))
    player.get_by_role("button", name=_("One line back")).click()
    expect(player.locator("td.lifelab-overwrite")).to_have_count(0)
    nb.page.keyboard.press("x")
    nb.page.keyboard.press("ArrowRight")
    expect(player.locator("td.lifelab-overwrite")).to_have_count(1)

    nb.run(3)
    player = nb.output(3).locator(".lifelab-replay")
    player.get_by_role("button", name=_("On to the next cell")).click()
    expect(player.locator("tr:last-child td:last-child.lifelab-wrap")).to_have_text("1")
    expect(player.locator(".lifelab-variables")).to_contain_text("r = -1")
    assert nb.errors == []


@pytest.mark.parametrize(
    "language", ["ru", pytest.param("de", marks=pytest.mark.slow)], indirect=True
)
def test_a_pupil_finds_the_wrong_cell_and_the_read_at_the_far_edge(lab, language):
    nb = lab.open(CELLS, language=language)
    nb.run(0)
    nb.run(1)
    watch_both_mistakes(nb)


@pytest.mark.slow
def test_it_works_on_the_site(visitor):
    nb = visitor.open("ru/tour.ipynb")
    for index, source in enumerate(CELLS):
        nb.set_source(index, source)
    nb.set_source(0, f"{CELLS[0]}, set_language\nset_language('ru')")
    nb.run(0)
    nb.run(1)
    with speaking("ru"):
        watch_both_mistakes(nb)
