"""A teacher writes an exercise and draws new ones, and a pupil answers each kind."""

import re
import shutil
import subprocess

import nbformat
import pytest
from playwright.sync_api import expect

from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.language import _, speaking

PATIENT = 90_000


@pytest.mark.slow
def test_own_and_fresh_tasks_reach_the_pupil(lab):
    teacher = lab.open(lab.root / "de/lehrkraft.ipynb")
    desk, page = teacher.output(1), teacher.page
    with speaking("de"):
        model = desk.get_by_label(_("New exercise of your own"))
        model.select_option(label="Frage nach einer Zahl", timeout=PATIENT)
        desk.get_by_role("button", name=_("Create and open")).dblclick()
        editor = page.locator(".jp-FileEditor .cm-content")
        expect(editor).to_contain_text("solution = 5", timeout=PATIENT)
        editor.get_by_text("solution").click()
        page.keyboard.press("End")
        page.keyboard.type("5")
        with page.expect_response(
            lambda response: response.request.method == "PUT" and "toml" in response.url
        ):
            page.keyboard.press("Control+s")
        teacher.command("docmanager:open", path="de/lehrkraft.ipynb")
        desk.get_by_role("checkbox", name="Warum fliegt der Gleiter?").check()
        desk.get_by_role("checkbox", name="Die Regel für eine Zelle").check()
        desk.get_by_role("checkbox", name=_("New tasks that are not in the lessons")).check()
        expect(desk.get_by_role("checkbox", name="Eine neue Regel")).to_be_checked(timeout=PATIENT)
        desk.get_by_role("checkbox", name=_("Also a test on paper, groups A and B")).check()
        desk.get_by_role("button", name=_("Make the worksheet")).click()
        expect(desk.get_by_role("link", name="test-a.html")).to_be_visible(timeout=PATIENT)

    why, rule, own = (item.exercise for item in read_assignment(lab.root / "de/blatt-1").items)
    pupil = lab.open(lab.root / "de/blatt-1/try-out.ipynb")
    pupil.page.locator(".jp-RawCell .cm-content").fill("Vorn wird geboren, hinten gestorben.")
    pupil.set_source(-5, rule.solution.replace("if alive", "if not alive"))
    pupil.set_source(-2, puzzle_call(own.id, 55))
    pupil.page.get_by_role("button", name="Notebook ausführen").click()
    pupil.run_all()
    expect(pupil.output(-4).locator(".lifelab-wrong")).to_contain_text("Zeile", timeout=PATIENT)
    expect(pupil.output(-2).locator(".lifelab-right")).to_be_attached(timeout=PATIENT)
    pupil.save()
    assert why.answer_in(nbformat.read(pupil.path, 4).cells).startswith("Vorn wird geboren")
    assert teacher.errors == pupil.errors == []


@pytest.mark.parametrize(
    ("language", "choice"),
    [
        ("de", "--lesson=3 --lesson=4 --lesson=5"),
        ("ru", "--lesson=1 --lesson=2 --lesson=6 --fresh"),
    ],
)
def test_a_test_prints_on_about_four_numbered_pages(lab, tmp_path, language, choice):
    assert main(["assign", "--lang", language, *choice.split(), "--test", f"--out={tmp_path}"]) == 0
    page = lab.new_page()
    page.goto((tmp_path / "test-b.html").as_uri())
    pdf = page.pdf(prefer_css_page_size=True)
    count = len(re.findall(rb"/Type /Page\b", pdf))
    assert 3 <= count <= 4
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext to read the pages")
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode()
    with speaking(language):
        for number, sheet in enumerate(text.split("\f")[:count], start=1):
            assert all(
                each in sheet.replace(" / ", "/")
                for each in (_("Your name"), _("Group B"), f"{number}/{count}")
            )
