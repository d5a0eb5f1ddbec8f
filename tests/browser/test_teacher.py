"""The whole round with no terminal: assign, solve, hand in, grade, correct, and take it along."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from lifelab.language import _, current_language, speaking
from tests.browser.course import run_button
from tests.classroom.handing_in import write_all, zipped

PATIENT = 90_000
TITLE = "9 «Б» <b>$1$"
CODE, WORDS = find_exercise("next-state"), find_exercise("why-glider-flies")
WRONG = "def next_state(alive, neighbours):\n    return int(neighbours == 3)"
SHEET = "Identifier,Full name,Grade,Maximum Grade\n1,Jörg Ёлкин,,10\n2,Leer,,10\n3,Ida,7,10\n"
DROP = """(field, files) => {
    const dataTransfer = new DataTransfer();
    for (const name in files) dataTransfer.items.add(new File([new Uint8Array(files[name])], name));
    field.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


class Teacher:
    def __init__(self, nb):
        self.page, self.desk = nb.page, nb.output(1)
        self.page.set_default_timeout(PATIENT)
        self.sees(_("Grade hand-ins"))

    def press(self, label):
        self.desk.get_by_role("button", name=label, exact=True).first.click()

    def link(self, name):
        return self.desk.get_by_role("link", name=name, exact=True)

    def download(self, name):
        with self.page.expect_download() as started:
            self.link(name).click()
        assert started.value.suggested_filename == name
        return started.value.path().read_bytes()

    def open_page(self, name):
        self.link(name).wait_for()
        with self.page.expect_popup() as opened:
            self.link(name).click()
        return opened.value

    def drop(self, files):
        field = self.desk.locator(".lifelab-desk-drop")
        field.evaluate(DROP, {name: list(content) for name, content in files.items()})

    def sees(self, text, timeout=PATIENT):
        expect(self.desk).to_contain_text(text, timeout=timeout)


def assign(teacher):
    make = teacher.desk.get_by_role("button", name=_("Make the worksheet"))
    make.evaluate("button => button.scrollIntoView({block: 'end'})")
    make.click()
    refusal = teacher.desk.get_by_text(_("Choose at least one exercise."))
    expect(refusal).to_be_in_viewport(ratio=1, timeout=PATIENT)
    for exercise in (CODE, WORDS):
        teacher.desk.get_by_role("checkbox", name=str(exercise.title)).check()
    teacher.desk.get_by_label(_("Worksheet title")).fill(TITLE)
    make.dblclick()

    paper = teacher.open_page("print.html")
    expect(paper.locator("h1")).to_contain_text(TITLE)
    assert paper.evaluate("top === window && !opener") and paper.pdf().startswith(b"%PDF")
    paper.close()


def solve(pupil):
    expect(pupil.cell(0).locator("h1")).to_contain_text(TITLE, timeout=PATIENT)
    run_button(pupil).click()
    pupil.settle()
    pupil.set_source(pupil.find("my_name"), 'my_name = "Jörg Ёлкин"')
    pupil.set_source(answer := pupil.find("def next_state"), WRONG)
    pupil.set_source([cell["cell_type"] for cell in pupil.cells()].index("raw"), "Weil <i>es")
    pupil.run(answer, wait=False)
    pupil.run(answer + 1, wait=False)
    expect(pupil.output(answer + 1).locator(".lifelab-wrong")).to_be_attached(timeout=PATIENT)
    with pupil.page.expect_download() as started:
        pupil.choose({"de": "Herunterladen", "ru": "Скачать"}[current_language()])
    handin = started.value.path().read_bytes()
    assert pupil.errors == []
    pupil.page.close()
    return handin


def grade_and_correct(teacher, handin, scratch):
    desk, folder = teacher.desk, _("assignment-{number}").format(number=1)
    desk.get_by_role("tab", name=_("Grade hand-ins")).click()
    files = {
        "Jörg Ёлкин_1_assignsubmission_file/w.ipynb": handin,
        "Leer_2_assignsubmission_file/w.ipynb": b"",
        "worksheet.ipynb": json.dumps(json.loads(handin), ensure_ascii=False)
        .replace("Jörg Ёлкин", "")
        .encode(),
    }
    teacher.drop({"9b.zip": zipped(files), "moodle.csv": SHEET.encode("utf-16")})
    teacher.sees("✓")
    teacher.press(_("Grade now"))
    teacher.sees(_("The file is empty."), 3 * PATIENT)  # the runner may have to be built first
    assert _("to be marked") in teacher.download("points.csv").decode()

    desk.get_by_title(_("Name for {file}").format(file="worksheet.ipynb")).fill("Lea")
    teacher.press(_("Confirm"))
    teacher.sees(_("All names are clear."))
    expect(teacher.link("points.csv")).to_have_count(0)
    expect(desk.get_by_text("Weil <i>es")).to_have_count(2)
    points = desk.get_by_title(_("Points for {name}").format(name="Jörg Ёлкин"))
    points.fill(str(WORDS.points))
    points.press("Enter")
    teacher.sees(_("kept"))
    desk.get_by_label(_("Answers to")).select_option(index=0)
    teacher.sees("neighbours == 3")
    desk.get_by_placeholder(_("Comment for the pupil")).first.fill("Почти")
    teacher.press(_("Update the results"))

    report = teacher.open_page("report.html")
    expect(report.locator(".comment")).to_have_text("Почти")
    report.close()
    table = teacher.download("points.csv")
    assert table.startswith(b"\xef\xbb\xbf") and f"Jörg Ёлкин;0;{WORDS.points};" in table.decode()
    share = 10 * WORDS.points / (WORDS.points + CODE.points)
    uploaded = teacher.download("moodle.csv").decode().splitlines()
    assert uploaded[1:] == [f"1,Jörg Ёлкин,{share:.2f},10"]
    assert len(zipfile.ZipFile(io.BytesIO(teacher.download("feedback.zip"))).namelist()) == 3
    results = json.loads(teacher.download("results.json"))

    name = f"{folder}.lifelab-assignment"
    saved = teacher.download(name)
    write_all(scratch, {name: saved, "9b.zip": zipped(files)})
    command = ["grade", scratch / name, scratch / "9b.zip", "--out", scratch / "out"]
    subprocess.run([sys.executable, "-m", "lifelab", *command], check=True, capture_output=True)
    assert json.loads((scratch / "out/results.json").read_bytes()) == results

    teacher.drop({name: saved})
    teacher.sees(f"{folder} (1)")
    teacher.press(_("Grade now"))
    assert json.loads(teacher.download("results.json")) == results


def round_on_the_desktop(lab, tmp_path):
    nb = lab.open(lab.root / "ru/uchitelyu.ipynb", language="ru")
    with speaking("ru"):
        assign(teacher := Teacher(nb))
        given = write_all(tmp_path, {"given.ipynb": teacher.download("worksheet.ipynb")})
        assert not (lab.root / "ru/rabota-2").exists()
        handin = solve(lab.open(given / "given.ipynb", language="ru"))
        grade_and_correct(teacher, handin, tmp_path)
    assert nb.errors == []


@pytest.mark.slow
def test_the_round_on_the_desktop(lab, tmp_path):
    round_on_the_desktop(lab, tmp_path)


def test_the_round_on_the_site(visitor, tmp_path):
    nb = visitor.teachers_desk("de")
    with speaking("de"):
        assign(teacher := Teacher(nb))
        page = visitor.context.new_page()
        page.goto(teacher.desk.get_by_label(_("Link for the class")).input_value())
        handin = solve(visitor.notebook(page, Path("de/blatt-1.ipynb")))
        grade_and_correct(teacher, handin, tmp_path)
    assert nb.errors == []
