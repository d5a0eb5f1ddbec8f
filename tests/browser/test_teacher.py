"""A teacher assigns, a pupil answers, the teacher grades: all in JupyterLab, with no terminal."""

import json

from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from lifelab.language import _, speaking
from tests.classroom.handing_in import own_exercise, zipped

PATIENT = 90_000


def test_from_assigning_to_the_class_report(lab):
    folder = lab.root / "ru"
    (folder / "top.toml").write_text(own_exercise("ru"), encoding="cp1251")
    teacher = lab.open(folder / "uchitelyu.ipynb", language="ru")
    desk = teacher.output(1)

    def press(label):
        desk.get_by_role("button", name=label, exact=True).click(timeout=PATIENT)

    def download(name):
        with teacher.page.expect_download() as started:
            desk.get_by_role("link", name=name).click(timeout=PATIENT)
        assert started.value.suggested_filename == name
        return started.value.path().read_bytes()

    with speaking("ru"):
        make = desk.get_by_role("button", name=_("Make the worksheet"))
        make.evaluate("button => button.scrollIntoView({block: 'end'})", timeout=PATIENT)
        make.click()
        refusal = desk.get_by_text(_("Choose at least one exercise."))
        expect(refusal).to_be_in_viewport(ratio=1, timeout=PATIENT)
        title = str(find_exercise("next-state").title)
        desk.get_by_role("checkbox", name=title).check()
        desk.get_by_title(_("Preview: {title}").format(title=title)).click()
        expect(desk).to_contain_text("def next_state", timeout=PATIENT)
        desk.get_by_label(_("Add your own exercise")).select_option(label="top.toml")
        desk.get_by_label(_("Worksheet title")).fill("9 «Б» <b>$1$")
        expect(desk.get_by_role("checkbox", name="Верхняя строка")).to_be_checked(timeout=PATIENT)
        desk.get_by_title(_("Points for it")).last.fill("1,5")
        make.dblclick()
        blank = download("worksheet.ipynb")
        expect(desk.get_by_role("link", name="try-out.ipynb")).to_be_visible()

        pupil = lab.open(folder / "rabota-1/try-out.ipynb", language="ru")
        expect(pupil.cell(0).locator("h1")).to_contain_text("9 «Б» <b>$1$", timeout=PATIENT)
        pupil.set_source(1, 'my_name = "Ёлкин Пётр"')
        pupil.set_source(-3, "def top_row(grid):\n    return sum(grid[-1])")
        pupil.set_source(4, find_exercise("next-state").solution)
        pupil.run_all()
        expect(pupil.output(-2).locator(".lifelab-wrong img").first).to_be_visible(timeout=PATIENT)
        expect(pupil.output(5).locator(".lifelab-right")).to_be_attached(timeout=PATIENT)
        pupil.save()
        handin = json.dumps(pupil.stored()).encode()
        assert (folder / "rabota-1/worksheet.ipynb").read_bytes() == blank
        assert not (folder / "rabota-2").exists()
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
    assert results["maximum"]["top"] == 1.5

    with speaking("ru"):
        teacher.command("docmanager:open", path="ru/uchitelyu.ipynb")
        desk.get_by_title(_("Points for {name}").format(name="Ёлкин Пётр")).fill("0,5")
        desk.get_by_placeholder(_("Comment for the pupil")).fill("Это нижняя строка")
        press(_("Update the results"))
        expect(desk.get_by_text("earlier-1")).to_be_attached(timeout=PATIENT)
        expect(desk.get_by_role("link", name="report.html")).to_be_in_viewport()
        assert "Ёлкин Пётр;1;0,5;1,5;60;" in download("points.csv").decode()
        desk.get_by_role("link", name="report.html").click()
        expect(report.locator(".comment")).to_have_text("Это нижняя строка", timeout=PATIENT)

        teacher.command("docmanager:open", path="ru/uchitelyu.ipynb")
        teacher.restart()
        press(_("Make the worksheet"))
        expect(refusal).to_be_visible(timeout=PATIENT)
    assert teacher.errors == pupil.errors == []
