"""On the site: all work as one file, and what the browser's storage needs."""

import io
import json
import zipfile
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from lifelab.app import cli
from lifelab.exercises.registry import find_exercise
from tests.browser.bar.pupil import CONTENTS, Pupil, text_of, with_answer
from tests.browser.course import run_button
from tests.browser.static_site import LiteNotebook, Visitor

PROGRESS = "lifelab-progress.json"
PICTURE = bytes(range(256))
BLOCK_STORAGE = """if (window !== top) Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
SAFARI = """Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."});
navigator.storage.persist = async () => (window.askedToPersist = true);"""


def arrive(visitor, path):
    """A pupil whose page shows a notebook; Python may still be starting."""
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path={path}")
    language, name = path.split("/")
    pupil = Pupil(LiteNotebook(page, None, language=None), language, True)
    pupil.wait_for(name)
    return pupil


def put(pupil, path, content, form="text"):
    model = {"type": "file", "format": form, "content": content}
    pupil.page.evaluate(f"a => {CONTENTS}.save(...a)", [path, model])


def save_work(pupil, folder):
    with pupil.page.expect_download() as download:
        pupil.choose("Alles sichern", "Сохранить всё в файл")
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def load_work(pupil, content):
    """What the dialog then says."""
    with pupil.page.expect_file_chooser() as chooser:
        pupil.choose("Sicherung laden", "Загрузить из файла")
    chooser.value.set_files({"name": "work.zip", "mimeType": "", "buffer": content})
    said = pupil.page.locator(".jp-Dialog-body").inner_text()
    pupil.page.locator(".jp-Dialog button.jp-mod-styled").click()
    return said


def zipped(files, version=1):
    manifest = {"format": version, "modified": dict.fromkeys(files, "2020-01-01T00:00:00Z")}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**files, "lifelab-work.json": json.dumps(manifest)}.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.slow
def test_work_travels_is_graded_and_overwrites_nothing_newer(visitor, browser, folder, tmp_path):
    school = arrive(visitor, "de/homework.ipynb")
    name, lesson = school.lesson("04")
    school.write(name, with_answer(lesson, "life-step", "at_school = 1"))
    put(school, PROGRESS, json.dumps({"format": 1, "solved": ["life-step"]}))
    put(school, "de/bild.png", b64encode(PICTURE).decode(), "base64")
    nb, answer = school.nb, school.index(exercise="count-neighbours", role="answer")
    nb.set_source(nb.find("my_name"), 'my_name = "Jörg Müller"')
    nb.set_source(answer, find_exercise("count-neighbours").solution)
    monday = save_work(school, tmp_path / "handins")
    assert monday.name.startswith("lifelab-Jörg Müller-")
    with zipfile.ZipFile(monday) as archive:
        notebooks = {file for file in archive.namelist() if file.endswith(".ipynb")}
        assert notebooks - {"ru/tour.ipynb"} == {"de/homework.ipynb", f"de/{name}"}
        assert archive.read("de/bild.png") == PICTURE
    assert cli.main(["grade", f"{folder}/homework", str(monday.parent), f"--out={tmp_path}/o"]) == 0
    (graded,) = json.loads((tmp_path / "o" / "results.json").read_bytes())["pupils"]
    assert (graded["name"], graded["points"]["count-neighbours"]) == ("Jörg Müller", 1)

    elsewhere = Visitor(browser, visitor.url)
    home = arrive(elsewhere, "de/homework.ipynb")
    put(home, PROGRESS, json.dumps({"format": 1, "solved": ["next-state"]}))
    assert "de/homework.ipynb: geladen." in load_work(home, monday.read_bytes())
    home.wait_for("homework.ipynb")
    assert "Jörg Müller" in text_of({"cells": home.nb.cells()})
    expect(run_button(home.nb)).to_be_visible()  # it may be somebody's hand-in
    assert "at_school" in text_of(home.read(name))
    assert load_work(home, monday.read_bytes()) == "Alles aus dieser Sicherung ist schon hier."

    home.nb.set_source(answer, "at_home = 1")
    assert "ist neuer und bleibt" in load_work(home, monday.read_bytes())
    assert home.nb.source(answer) == "at_home = 1"
    tuesday = save_work(home, tmp_path)
    elsewhere.context.close()
    with zipfile.ZipFile(tuesday) as archive:
        assert json.loads(archive.read(PROGRESS))["solved"] == ["life-step", "next-state"]
        assert archive.read("de/bild.png") == PICTURE

    nb.save()  # makes the school's file the newer one, but not its work
    assert "heißt jetzt homework-alt-1.ipynb" in load_work(school, tuesday.read_bytes())
    school.wait_for("homework.ipynb")
    assert nb.source(answer) == "at_home = 1"
    assert "def count_neighbours" in text_of(school.read("homework-alt-1.ipynb"))
    assert school.names("homework") == ["homework-alt-1.ipynb", "homework.ipynb"]

    refusals = [
        (b"", "stammt nicht"),
        (json.dumps(lesson).encode(), "stammt nicht"),
        (tuesday.read_bytes()[:-40], "beschädigt"),
        (zipped({"de/a.txt": "a", "../b.txt": "b"}), "stammt nicht"),
        (zipped({"de/a.txt": "a"}, version=2), "neueren Version"),
        (zipped({"de/a.txt": bytes(101_000_000)}), "100 MB"),
        (zipped({"de/homework.ipynb": "{"}), "Das Notebook ist beschädigt"),
    ]
    for content, reason in refusals:
        assert reason in load_work(school, content)
    assert (school.names("a."), nb.source(answer)) == ([], "at_home = 1")
    assert "geladen" in load_work(school, zipped({"neu/tief/Ж.txt": "ёж"}))
    assert nb.errors == []


@pytest.mark.slow
def test_safari_is_warned_and_only_tabs_of_the_language_reopen(visitor, tmp_path):
    visitor.context.add_init_script(SAFARI)
    german = arrive(visitor, "de/02-gitter.ipynb")
    assert german.page.evaluate("window.askedToPersist")
    expect(german.page.locator(".lifelab-safari")).to_contain_text("sieben Tage")
    german.button("Verstanden", "Понятно").click()
    expect(german.page.locator(".lifelab-safari")).to_have_count(0)
    assert save_work(german, tmp_path).suffix == ".lifelab"
    stored = """async () => JSON.stringify(await jupyterapp.serviceManager.workspaces.list())
        .includes("notebook:de/02-gitter")"""
    for _attempt in range(300):
        if german.page.evaluate(stored):
            break
        german.page.wait_for_timeout(100)
    german.page.close()

    for path, tabs in [("ru/00-start.ipynb", 1), ("de/00-start.ipynb", 2)]:
        page = visitor.context.new_page()
        page.goto(f"{visitor.url}lab/index.html?path={path}")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        expect(page.locator(".lm-DockPanel-tabBar .lm-TabBar-tab", has_text="00-")).to_be_visible()
        expect(page.locator(".jp-NotebookPanel")).to_have_count(tabs)
        expect(page.locator(".lm-DockPanel-tabBar .lm-mod-current")).to_contain_text("00-start")
        page.close()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "label"), [("de", "eigenem Tab"), ("ru", "отдельной вкладке")]
)
def test_a_frame_without_storage_offers_a_tab_of_its_own(visitor, language, label):
    visitor.context.add_init_script(BLOCK_STORAGE)
    page = visitor.landing_page()
    address = f"{visitor.url}lab/index.html?path={language}/00-start.ipynb"
    page.set_content(f'<iframe src="{address}" width="800" height="500"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("alert")).to_be_visible()
    with visitor.context.expect_page() as opened:
        frame.get_by_role("link", name=label).click()
    expect(opened.value.locator(".lifelab-lesson-bar")).to_be_visible(timeout=120_000)
