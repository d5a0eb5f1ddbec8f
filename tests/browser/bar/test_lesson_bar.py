"""The bar above a lesson: marks, neighbours, locks, starting again, and new versions."""

import json
import re
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from notebooks.build import version
from tests.browser.bar.pupil import text_of, with_answer
from tests.browser.course import run_button

RELEASE = Path(__file__).parents[2] / "release" / "a6624a0"
UNTOUCHED = Path(__file__).with_name("a6624a0")
TAKE_NEW = ("Neue Fassung holen", "Перейти на новую версию")


def older(lesson):
    """The lesson as an earlier release might have shipped it."""
    copy = nbformat.reads(json.dumps(lesson), as_version=4)
    copy.cells[0].source += "\n\nAn older sentence."
    copy.metadata.lifelab.version = version(copy.cells)
    return copy


def test_marks_jump_and_show_verdicts_and_starting_again_keeps_the_work(pupil):
    name, lesson = pupil.lesson("03")
    nb = pupil.open(name, lesson)
    tasks = [c["metadata"].get("lifelab", {}) for c in lesson["cells"]]
    tasks = [data["exercise"] for data in tasks if data.get("role") == "task"]
    marks = pupil.page.locator(".lifelab-tick:visible")
    expect(marks).to_have_text([str(number + 1) for number in range(len(tasks))])
    mark = marks.nth(tasks.index("count-neighbours"))
    nb.settle()
    mark.click()
    task = pupil.index(exercise="count-neighbours", role="task")
    expect(nb.cell(task).get_by_role("heading")).to_be_in_viewport()

    solution = find_exercise("count-neighbours").solution + "  # mine"
    for answer, sign in [("def count_neighbours(grid, row, col): return 9", "✗"), (solution, "✓")]:
        nb.set_source(task + 1, answer)
        nb.run(task + 2)
        expect(mark).to_have_text(sign)

    nb.set_source(task + 1, solution + " and unsaved")
    with pupil.page.expect_download() as download:
        pupil.choose("Herunterladen", "Скачать")
    assert download.value.suggested_filename == name
    assert "mine and unsaved" in text_of(nbformat.read(download.value.path(), as_version=4))

    kept = name.replace(".ipynb", pupil.say("-alt-1.ipynb", "-staraya-1.ipynb"))
    pupil.choose("Von vorn beginnen", "Начать заново")
    expect(pupil.page.locator(".jp-Dialog")).to_contain_text(kept)
    pupil.anew(pupil.page.locator(".jp-Dialog .jp-mod-accept").click)
    assert "mine and unsaved" in text_of(pupil.read(kept))
    assert text_of(pupil.read(name)) == text_of(lesson)
    expect(mark).to_have_text(re.compile(r"\d"))
    expect(pupil.page.locator(".lifelab-surface:visible").first).to_be_visible(timeout=120_000)


def test_a_renamed_copy_gets_no_update_but_can_be_started_again(pupil):
    number, exercise = pupil.say(("01", "next-state"), ("04", "life-step"))
    name, lesson = pupil.lesson(number)
    released = json.loads((RELEASE / pupil.language / name).read_bytes())
    copies = {"released": released, "edited": with_answer(older(lesson), exercise, "mine = 1")}
    for stem, copy in copies.items():
        pupil.open(f"{stem}.ipynb", copy)
        expect(pupil.button(*TAKE_NEW)).to_have_count(0)
        expect(pupil.button("Codezelle zurücksetzen", "Вернуть исходный код").first).to_be_visible()
        pupil.choose("Von vorn beginnen", "Начать заново")
        pupil.anew(pupil.page.locator(".jp-Dialog .jp-mod-accept").click)
        kept, fresh = map(pupil.read, pupil.names(stem))
        assert (text_of(kept), text_of(fresh)) == (text_of(copy), text_of(lesson))


def test_next_and_previous_take_the_lessons_tab(pupil):
    (first, lesson), (second, _) = pupil.lesson("05"), pupil.lesson("06")
    nb = pupil.open(first, lesson)
    nb.set_source(1, nb.source(1) + "  # unsaved")
    for label, name in [(("Nächste", "Следующий"), second), (("Vorige", "Предыдущий"), first)]:
        pupil.page.get_by_role("button", name=pupil.say(*label)).dblclick()
        pupil.wait_for(name)
        expect(pupil.page.locator(".jp-NotebookPanel")).to_have_count(1)
    assert nb.source(1).endswith("# unsaved")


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


def test_an_untouched_copy_is_replaced_even_if_it_was_run(pupil):
    name, lesson = pupil.lesson("02")
    run = older(lesson)
    run.cells[1].execution_count = 1
    run.cells.append(nbformat.v4.new_code_cell(""))
    start, start_page = pupil.lesson("00")
    released = json.loads((UNTOUCHED / pupil.language / start).read_bytes())
    for file, old, new in [(name, run, lesson), (start, released, start_page)]:
        nb = pupil.open(file, old)
        assert text_of({"cells": nb.cells()}) == text_of(pupil.read(file)) == text_of(new)
        assert pupil.names(file[:3]) == [file]
        expect(pupil.button(*TAKE_NEW)).to_have_count(0)
    expect(pupil.page.locator(".lifelab-surface:visible").first).to_be_visible(timeout=120_000)


def test_a_changed_copy_is_offered_the_new_version_with_its_answers(pupil):
    number, exercise = pupil.say(("01", "next-state"), ("04", "life-step"))
    name, lesson = pupil.lesson(number)
    old = json.loads((RELEASE / pupil.language / name).read_bytes())
    nb = pupil.open(name, old)
    answer = nb.source(pupil.index(exercise=exercise, role="answer"))
    assert text_of(pupil.read(name)) == text_of(old)
    pupil.button("Bei dieser bleiben", "Оставить эту").click()
    pupil.open(name)
    expect(pupil.button(*TAKE_NEW)).to_have_count(0)

    pupil.anew(lambda: pupil.choose(*TAKE_NEW))
    (kept,) = set(pupil.names(name[:3])) - {name}
    assert text_of(pupil.read(kept)) == text_of(old)
    assert nb.source(0) == "".join(lesson["cells"][0]["source"])
    assert nb.source(pupil.index(exercise=exercise, role="answer")) == answer
    expect(pupil.page.locator(".lifelab-tick:visible").first).to_have_text("✓")
    expect(run_button(nb)).to_be_visible()  # an update makes no stranger's code run


def test_the_new_version_of_an_own_copy_runs_by_itself(pupil):
    name, lesson = pupil.lesson("06")
    mine = with_answer(older(lesson), "fade-cell", "def fade(health):\n    return 'mine'")
    nb = pupil.open(name, mine, run=True)
    pupil.anew(pupil.button(*TAKE_NEW).dblclick)
    expect(pupil.page.locator(".lifelab-surface:visible").first).to_be_visible(timeout=120_000)
    assert "return 'mine'" in nb.source(pupil.index(exercise="fade-cell", role="answer"))
    assert "An older sentence" not in nb.source(0)
    assert len(pupil.names("06-")) == 2


def test_restarting_and_downloading_are_in_the_pupils_language(pupil):
    name, lesson = pupil.lesson("00")
    pupil.open(name, lesson).settle()
    pupil.choose("Python neu starten", "Перезапустить Python")
    dialog = pupil.page.locator(".jp-Dialog")
    expect(dialog).to_contain_text(pupil.say("Dein Code bleibt erhalten", "Ваш код сохранится"))
    assert not re.search(r"\b(Do|the|Restart|Cancel|ask)\b", dialog.inner_text())
    dialog.locator(".jp-mod-reject").click()
    pupil.nb.show_all()
    pupil.page.locator(".jp-DirListing-item", has_text=name).click(button="right")
    entry = pupil.page.locator(".lm-Menu [data-command='filebrowser:download']")
    expect(entry).to_have_text(pupil.say("Herunterladen", "Скачать"))
    pupil.page.keyboard.press("Escape")
