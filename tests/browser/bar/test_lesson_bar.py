"""The one bar above a lesson: where I am, run, stop, ticks, locks, and the full JupyterLab."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from lifelab.app.lessons import lesson_index
from lifelab.classroom.files import SHIPPED
from lifelab.exercises.registry import find_exercise
from tests.browser.bar.pupil import Pupil, text_of
from tests.browser.lab import LAPTOP, Server
from tests.browser.notebook import Notebook

RELEASE = Path(__file__).parents[2] / "release" / "a6624a0"
WORKBENCH = ["#jp-MainMenu", ".jp-SideBar", ".jp-NotebookPanel-toolbar", "#jp-main-statusbar"]
TOOLTIPS = """[...document.querySelectorAll("[title]")]
    .filter(node => node.checkVisibility()).map(node => node.title)"""
ENGLISH = re.compile(r"\b(Collapse|Expand|Toggle|Click|Drag|Go|Output|the|to|of|[Cc]ell)\b")


def test_the_bar_runs_shows_ticks_and_leads_through_the_course(pupil):
    name, lesson = pupil.lesson("03")
    nb, page = pupil.open(name, lesson), pupil.page
    nb.settle()
    for width in (1024, LAPTOP["width"]):
        page.set_viewport_size(LAPTOP | {"width": width})
        whole = {"x": 0, "y": 44, "width": width, "height": LAPTOP["height"] - 44}
        page.wait_for_timeout(300)
        assert page.locator(".jp-Notebook:visible").bounding_box() == pytest.approx(whole, abs=2)
    assert [tip for tip in page.evaluate(TOOLTIPS) if ENGLISH.search(tip)] == []

    course = lesson_index(SHIPPED)[pupil.language]
    tasks = course[3]["exercises"]
    ticks = page.locator(".lifelab-tick:visible")
    expect(ticks).to_have_text([str(number + 1) for number in range(len(tasks))])
    tick = ticks.nth(tasks.index("count-neighbours"))
    tick.click()
    task = pupil.index(exercise="count-neighbours", role="task")
    expect(nb.cell(task).get_by_role("heading")).to_be_in_viewport()
    answers = {
        "def count_neighbours(grid, row, col): return 9": "✗",
        find_exercise("count-neighbours").solution: "✓",
        "def count_neighbours(  # unsaved": re.compile(r"\d"),
    }
    for answer, sign in answers.items():
        nb.set_source(task + 1, answer)
        nb.cell(task + 2).locator(".jp-InputPrompt").click()
        pupil.button("Ausführen", "Выполнить").click()
        expect(tick).to_have_text(sign)

    page.get_by_role("button", name=pupil.say("Nächste Lektion", "Следующий урок")).dblclick()
    pupil.wait_for(course[4]["file"])
    expect(page.locator(".jp-NotebookPanel")).to_have_count(1)
    page.locator(".lifelab-title", has_text=course[4]["title"]).click()
    entries = page.locator(".lifelab-menu").get_by_role("menuitem")
    expect(entries).to_contain_text([each["title"] for each in course])
    entries.nth(3).click()
    pupil.wait_for(name)
    assert nb.source(task + 1).endswith("# unsaved")


def test_a_tried_line_its_reset_and_the_board_are_in_view_together(pupil):
    nb = pupil.open(*pupil.lesson("07"))
    game = nb.cell(pupil.index(name="game"))
    card = pupil.index(role="variant")
    ((_old, new),) = nb.cells()[card]["metadata"]["lifelab"]["changes"]
    pupil.button("Ausprobieren", "Попробовать", nb.cell(card)).click()
    reset = pupil.button("Zurücksetzen", "Вернуть как было", game)
    line = game.locator(".lifelab-tried code", has_text=new)
    nb.settle()
    for part in (game.locator("canvas").first, line, reset):
        expect(part).to_be_in_viewport(ratio=1)
    reset.click()
    expect(line).to_have_count(0)


def test_prose_and_checks_are_locked_until_a_teacher_unlocks_them(pupil):
    old = json.loads((RELEASE / "de/01-regeln.ipynb").read_bytes())
    old["metadata"]["lifelab"]["language"] = pupil.language
    nb = pupil.open("locks.ipynb", old)
    check = pupil.index(exercise="next-state", role="check")
    for index in (0, check - 2, check):
        nb.cell(index).locator(".jp-InputArea").dblclick(position={"x": 200, "y": 15})
        for key in ["Enter", "q", "Escape", "d", "d", "x"]:
            pupil.page.keyboard.press(key)
    nb.cell(check - 1).locator(".jp-InputPrompt").click()
    for key in ["m", "r", "Shift+M", "Control+Backspace", "Control+Shift+ArrowUp", "x"]:
        pupil.page.keyboard.press(key)
    assert nb.cells()[check - 1]["cell_type"] == "code"
    assert text_of({"cells": nb.cells()}) == text_of(old)
    expect(nb.cell(0).get_by_role("heading").first).to_be_visible()

    pupil.choose("Text entsperren", "Разблокировать текст")
    nb.cell(0).get_by_role("heading").first.dblclick()
    nb.cell(0).locator(".cm-line").first.click()
    pupil.page.keyboard.type("qqq")
    assert "qqq" in nb.source(0)
    nb = pupil.open("locks.ipynb")
    assert "qqq" in nb.source(0)
    assert nb.cells()[0]["metadata"]["editable"] is False


def test_the_full_jupyterlab_is_one_choice_away_and_remembered(pupil):
    nb, page = pupil.open(*pupil.lesson("02")), pupil.page
    pupil.choose("Ganzes JupyterLab", "весь JupyterLab")
    page.wait_for_function("jupyterapp.shell.mode === 'multiple-document'")
    nb.save()
    page.reload()
    pupil.wait_for(nb.path.name)
    for part in WORKBENCH:
        expect(page.locator(f"{part}:visible").first).to_be_in_viewport()
    assert [tip for tip in page.evaluate(TOOLTIPS) if ENGLISH.search(tip)] == []

    pupil.choose("Python neu starten", "Перезапустить Python")
    dialog = page.locator(".jp-Dialog")
    expect(dialog).to_contain_text(pupil.say("Dein Code bleibt erhalten", "Ваш код сохранится"))
    assert not re.search(r"\b(Do|the|Restart|Cancel|ask)\b", dialog.inner_text())
    dialog.locator(".jp-mod-reject").click()
    pupil.choose("Nur die Lektion", "только урок")
    for part in WORKBENCH:
        expect(page.locator(f"{part}:visible")).to_have_count(0)


@pytest.mark.slow
def test_the_launcher_the_bar_and_the_map_follow_a_teachers_choice(browser, tmp_path):
    (choice := tmp_path / "choice").mkdir()
    for number in ("00", "03"):
        shutil.copy(next(SHIPPED.glob(f"ru/{number}-*")), choice)
    own = [nbformat.v4.new_markdown_cell("# Мой урок"), nbformat.v4.new_code_cell("6 * 7")]
    (choice / "ru").mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=own), choice / "ru" / "01 мой.ipynb")
    with (
        Server(tmp_path, "--lang", "de", "--lessons", choice) as server,
        browser.new_context(viewport=LAPTOP) as context,
    ):
        page = context.new_page()
        page.goto(f"{server.url}?token={server.token}")
        pupil = Pupil(Notebook(page, None, None), "ru", False)
        pupil.wait_for("00-start.ipynb")
        pupil.nb.run(pupil.nb.find("course_map()"))
        course_map = page.locator(".lifelab-course-map")
        expect(course_map).to_contain_text("Считаем соседей")
        expect(course_map).not_to_contain_text("Сетка")
        page.get_by_role("button", name="Следующий урок: Мой урок").click()
        pupil.wait_for("01 мой.ipynb")
        expect(pupil.nb.output(1)).to_contain_text("42")
        page.locator(".lifelab-title:visible").click()
        expect(page.get_by_role("menuitem")).to_have_text(
            [re.compile(each) for each in ("0", "Мой", "3", "Открыть")]
        )
