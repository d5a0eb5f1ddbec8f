"""Python for Windows under Wine, in C:\\Müller\\Mein Kurs, from the ZIP's starter to the grades.

LIFELAB_WINE names a folder that keeps the installation for the next run.
"""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.board_view import BoardView
from tests.browser.course import fresh_lesson
from tests.browser.lab import Lab, Server
from tests.browser.site_contents import ENDLESS
from tests.browser.test_teacher import round_on_the_desktop
from tests.browser.wine import Windows
from tests.classroom.handing_in import COUNT, COUNT_ITSELF, notebook, zipped

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    windows = Windows(Path(os.environ.get("LIFELAB_WINE") or tmp_path_factory.mktemp("wine")))
    try:
        windows.run("cmd", "/c", windows.path(windows.project / "Start-Windows.bat"), "--version")
        yield windows
    finally:
        windows.shut_down()


@pytest.fixture
def home(tmp_path):
    """Outside C:, on the drive where Windows understands the paths that `Server` passes."""
    (tmp_path / "Jörg Müller").mkdir()
    return tmp_path / "Jörg Müller"


def test_the_installation_leaves_no_path_file(windows):
    assert (windows.project / ".venv/Scripts/jupyter-lab.exe").exists()
    assert list(windows.project.glob(".venv/Lib/site-packages/*lifelab*.pth")) == []


def test_a_lesson_runs_and_an_endless_loop_is_cut_off(windows, home, browser):
    with Server(home, "--lang", "de", command=windows.launcher()) as server:
        lab = Lab(server, browser)
        nb = lab.open(fresh_lesson(lab, "de", "03"))
        assert nb.evaluate("__import__('sys').platform") == "win32"
        board = BoardView(nb, nb.find("Board(start"))
        board.button("Schritt").click()
        board.wait_for_generation(1)

        check = nb.find('check("count-neighbours"')
        solution = find_exercise("count-neighbours").solution
        for answer, mistake in [(ENDLESS, "never-ends"), (solution, None)]:
            nb.set_source(check - 1, answer)
            nb.run(check)
            nb.settle()
            assert nb.evaluate("check('count-neighbours', count_neighbours).mistake") == mistake
        expect(nb.output(check).locator(".lifelab-result.lifelab-right")).to_be_visible()
        assert "count-neighbours" in (server.root / "lifelab-progress.json").read_text("utf-8")
        assert nb.errors == []
        lab.close_notebooks()


def test_a_class_is_graded(windows, home):
    answers = {"Jörg": COUNT, "Иван": COUNT, "Selbst": COUNT_ITSELF, "Endlos": ENDLESS}
    files = {f"{name}.ipynb": notebook(f'my_name = "{name}"', it) for name, it in answers.items()}
    (home / "Abgaben.zip").write_bytes(zipped(files))
    task, handins, out = (windows.path(home / name) for name in ("Übung", "Abgaben.zip", "Noten"))
    windows.lifelab(
        "assign", "--exercise=count-neighbours", "--points=1", "--lang=de", "--out", task
    )
    windows.lifelab("grade", task, handins, "--out", out)
    pupils = json.loads((home / "Noten/results.json").read_bytes())["pupils"]
    points = {pupil["name"]: pupil["points"]["count-neighbours"] for pupil in pupils}
    assert points == {"Jörg": 1, "Иван": 1, "Selbst": 0, "Endlos": 0}


def test_the_teachers_round(windows, home, browser, tmp_path):
    with Server(home, "--lang", "ru", command=windows.launcher()) as server:
        lab = Lab(server, browser)
        round_on_the_desktop(lab, tmp_path)
        lab.close_notebooks()
