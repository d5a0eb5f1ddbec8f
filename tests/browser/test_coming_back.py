"""A lesson is alive when it opens, and on the second day too."""

import io
import json
import shutil
import zipfile
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.board_view import BoardView
from tests.browser.course import (
    DEAD_WIDGETS,
    RUN_NOTEBOOK,
    SET_UP,
    counts,
    fresh_lesson,
    note,
    on_desktop_and_site,
    own_lesson,
    press_stop,
    run_button,
    waiting,
)
from tests.browser.notebook import SHOWN

RELEASED = Path(__file__).parents[1] / "release" / "a6624a0"
SAVED = RELEASED.with_name("91ffd72") / "saved"
PROGRESS = "lifelab-progress.json"
ENDLESS = "print('looping', flush=True)\nwhile True:\n    pass"


def test_a_lesson_opens_alive_and_comes_back_where_it_was_left(any_lab):
    start = any_lab.open(fresh_lesson(any_lab, "de", "00"))
    start.show_all()
    course_map = start.output(start.find("course_map()"))
    expect(course_map).to_contain_text("Gelöst: 0 von")

    nb, lesson = start, fresh_lesson(any_lab, "de", "04")
    start_page, nb.path = nb.path, lesson
    nb.command("docmanager:open", path=f"de/{lesson.name}")
    expect(nb.page.locator(f"{SHOWN} .lifelab-activity")).to_have_text("Python startet …")
    nb.wait_for_kernel()
    expect(nb.page.locator(f"{SHOWN} .lifelab-board canvas")).to_be_visible()
    assert all(counts(nb)[:2]) and not any(counts(nb)[2:])

    check = nb.find('check("life-step"')
    nb.set_source(nb.find("def life_step"), find_exercise("life-step").solution)
    nb.run(check)
    expect(nb.output(check).locator(".lifelab-right")).to_be_attached()
    nb.settle()
    reached = [bool(count) for count in counts(nb)]
    assert reached == sorted(reached, reverse=True) and not reached[-1]
    nb.cell(check).evaluate("cell => cell.scrollIntoView()")
    nb.page.wait_for_function("() => new Promise(done => requestAnimationFrame(() => done(1)))")
    left_at = nb.cell(check).bounding_box()["y"]

    for come_back in (nb.reopen, nb.restart):
        come_back()
        assert [bool(count) for count in counts(nb)] == reached
        expect(nb.output(check).locator(".lifelab-board canvas")).to_be_visible()
        expect(nb.output(check).locator(".lifelab-right")).to_be_visible()
        expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)
        assert nb.cell(check).bounding_box()["y"] == pytest.approx(left_at, abs=5)
        assert nb.evaluate("life_step([[0]])") == [[0]]

    nb.path = start_page
    nb.command("docmanager:open", path=f"de/{start_page.name}")
    expect(course_map).to_contain_text("Gelöst: 1 von")
    assert nb.errors == []


@pytest.mark.slow
def test_a_reload_keeps_the_kernels_boards_as_they_are(lab):
    nb = own_lesson(lab, "reload.ipynb", [SET_UP, "log.append(1)\nboard = Board()\nboard"])
    BoardView(nb, 1).click(5, 5)
    nb.wait_until("board.grid[5][5]")
    nb.reload()
    BoardView(nb, 1)
    assert nb.evaluate("log, int(board.grid[5][5])") == ([1], 1)

    nb.evaluate("board.close()")  # to the next page, it is a widget that could not be fetched
    nb.reload()
    BoardView(nb, 1)
    expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)
    assert nb.evaluate("log") == [1, 1]


@on_desktop_and_site
def test_a_lesson_from_elsewhere_waits_for_a_click_and_then_is_as_it_was_left(any_lab):
    course_map, check, puzzle, loop = 1, 3, 4, 5
    lesson = nbformat.read(SAVED / "lesson.ipynb", as_version=4)
    lesson.cells[course_map].metadata.tags = ["refresh"]
    script = {"text/html": "<script>window.hasRun = true</script>"}
    lesson.cells[0].outputs = [nbformat.v4.new_output("display_data", script)]
    lesson.cells[0].metadata.trusted = True
    path = any_lab.root / "de" / "elsewhere.ipynb"
    path.write_text(json.dumps(lesson), encoding="utf-8")
    (any_lab.root / PROGRESS).unlink(missing_ok=True)

    nb = any_lab.open(path)
    nb.run(0, wait=False)
    nb.page.get_by_role("button", name="Abbrechen").click()
    nb.settle()
    assert nb.evaluate("'log' in dir()") is False and not nb.page.evaluate("window.hasRun")

    run_button(nb).click()
    nb.settle()
    expect(nb.output(check).locator(".lifelab-right")).to_be_visible()
    expect(nb.output(puzzle).locator("[aria-pressed=true]")).to_have_count(3)
    assert "nicht fertig" in note(nb, loop) and counts(nb)[loop] is None

    expect(nb.output(course_map)).not_to_contain_text("Gelöst: 2 von")
    progress = {"format": 1, "solved": ["life-step", "torus-step"]}
    with zipfile.ZipFile(backup := io.BytesIO(), "w") as archive:
        archive.writestr(PROGRESS, json.dumps(progress))
        manifest = {"format": 1, "modified": {PROGRESS: "2020-01-01T00:00:00Z"}}
        archive.writestr("lifelab-work.json", json.dumps(manifest))
    with nb.page.expect_file_chooser() as chooser:
        nb.choose("Sicherung laden")
    chooser.value.set_files({"name": "work.zip", "mimeType": "", "buffer": backup.getvalue()})
    expect(nb.output(course_map)).to_contain_text("Gelöst: 3 von")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "language", "solved"),
    [("ru/04-odnovremenno.ipynb", "ru", 7), ("handins/worksheet.ipynb", "de", 3)],
)
def test_a_released_copy_comes_back_after_one_click(any_lab, name, language, solved):
    path = shutil.copyfile(RELEASED / name, any_lab.root / language / "released.ipynb")
    nb = any_lab.open(path, language=language)
    expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)
    right = nb.page.locator(".lifelab-right")
    expect(run_button(nb)).to_have_text(RUN_NOTEBOOK[language])
    run_button(nb).click()
    nb.settle()
    nb.reopen()
    expect(run_button(nb)).to_have_count(0)
    assert {after - before for before, after in pairwise(counts(nb))} == {1}
    expect(right).to_have_count(solved)
    expect(nb.page.locator(".lifelab-puzzle [aria-pressed=true]").first).to_be_attached()
    expect(nb.page.locator(DEAD_WIDGETS)).to_have_count(0)


@pytest.mark.slow
def test_the_teachers_form_opens_by_itself(lab):
    nb = lab.open(lab.root / "de" / "lehrkraft.ipynb")
    expect(nb.page.locator(".jp-OutputArea").get_by_role("tab").first).to_be_visible()


@pytest.mark.slow
def test_cells_that_failed_hung_or_asked_do_not_stop_the_rest(lab):
    cells = [SET_UP, "pass", "1 / 0", "name = input('?')", ENDLESS, "log.append('last')", ENDLESS]
    nb = own_lesson(lab, "trouble.ipynb", cells)
    nb.run(2)
    nb.run(3, wait=False)
    nb.output(3).locator("input").press("Enter")
    nb.run(4, wait=False)
    expect(nb.output(4)).to_contain_text("looping")
    press_stop(nb)
    nb.settle()
    expect(nb.output(4)).to_contain_text("Angehalten")
    nb.run(5)
    nb.run(6, wait=False)  # and the page is closed on it
    while "unfinished" not in nb.stored()["cells"][6]["metadata"].get("lifelab_run", {}):
        nb.page.wait_for_timeout(100)

    for come_back in (nb.reload, nb.reopen):
        come_back()
        assert nb.evaluate("log") == ["last"]
        expect(waiting(nb)).to_have_count(0)
        for cell in (4, 6):
            assert "nicht fertig" in nb.cell(cell).get_attribute("data-lifelab-note")
    expect(nb.output(2)).to_contain_text("Zeile 1: 1 / 0")
    expect(nb.output(3)).to_contain_text("fragt nach einer Eingabe")


@pytest.mark.slow
def test_a_cell_that_newly_hangs_or_kills_python_is_cut_off_once(any_lab):
    nb = own_lesson(any_lab, "sudden.ipynb", [SET_UP, "pass", "1", "2", "log.append('last')"])
    nb.run(4)
    nb.set_source(2, "while True:\n    try:\n        while True: pass\n    except BaseException: 0")
    nb.set_source(3, "import os\nos._exit(1)")
    nb.restart()
    assert nb.evaluate("log") == ["last"]
    for cell in (2, 3):
        assert "nicht fertig" in nb.cell(cell).get_attribute("data-lifelab-note")
