"""A teacher assigns, a pupil answers, the teacher grades: all in JupyterLab, with no terminal."""

import json
import shutil
from pathlib import Path

from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from lifelab.language import _, speaking
from tests.classroom.handing_in import own_exercise, zipped

NOTEBOOK = Path(__file__).parents[2] / "notebooks/ru/uchitelyu.ipynb"
PATIENT = 90_000


def test_from_assigning_to_the_class_report(lab):
    folder = lab.root / "teaching"
    folder.mkdir()
    (folder / "top.toml").write_text(own_exercise("ru"), encoding="cp1251")
    teacher = lab.open(shutil.copy(NOTEBOOK, folder), language="ru")
    teacher.run(1)
    desk = teacher.output(1)

    def press(label):
        desk.get_by_role("button", name=label, exact=True).click(timeout=PATIENT)

    with speaking("ru"):
        press(_("Make the worksheet"))
        expect(desk.get_by_text(_("Choose at least one exercise."))).to_be_visible(timeout=PATIENT)
        title = str(find_exercise("next-state").title)
        desk.get_by_role("checkbox", name=title).check()
        desk.get_by_title(_("Preview: {title}").format(title=title)).click()
        expect(desk).to_contain_text("def next_state", timeout=PATIENT)
        desk.get_by_label(_("Add your own exercise")).select_option(label="top.toml")
        desk.get_by_label(_("Worksheet title")).fill("9 «Б» <b>$1$")
        press(_("Make the worksheet"))
        expect(desk.get_by_role("link", name="worksheet.ipynb")).to_be_visible(timeout=PATIENT)

        pupil = lab.open(folder / "rabota-1/worksheet.ipynb", language="ru")
        expect(pupil.cell(0).locator("h1")).to_contain_text("9 «Б» <b>$1$", timeout=PATIENT)
        pupil.set_source(1, 'my_name = "Ёлкин Пётр"')
        pupil.set_source(-3, "def top_row(grid):\n    return sum(grid[-1])")
        pupil.set_source(4, find_exercise("next-state").solution)
        pupil.run_all()
        expect(pupil.output(-2).locator(".lifelab-wrong img").first).to_be_visible(timeout=PATIENT)
        expect(pupil.output(5).locator(".lifelab-right")).to_be_attached(timeout=PATIENT)
        handin = pupil.save().read_bytes()
        (folder / "9b.zip").write_bytes(zipped({"worksheet.ipynb": handin, "Leer.ipynb": b""}))

        teacher.page.bring_to_front()
        desk.get_by_role("tab", name=_("Grade hand-ins")).click()
        desk.get_by_label(_("Hand-ins"), exact=True).select_option(label="9b.zip", timeout=PATIENT)
        press(_("Grade now"))
        expect(desk).to_contain_text(_("The file is empty."), timeout=PATIENT)
    desk.get_by_role("link", name="report.html").click()
    report = teacher.page.frame_locator(".jp-HTMLViewer iframe")
    report.locator("summary", has_text="Ёлкин Пётр").click(timeout=PATIENT)
    expect(report.locator(".pupil .lifelab-wrong img").first).to_be_visible(timeout=PATIENT)
    results = json.loads((folder / "rabota-1/itogi-9b/results.json").read_text(encoding="utf-8"))
    assert [each["points"] for each in results["pupils"]] == [{}, {"next-state": 1, "top": 0}]
    assert teacher.errors == pupil.errors == []
