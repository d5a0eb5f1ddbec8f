"""Nothing that a pupil wrote is lost: in a cell, in a new version, in a worksheet, in a file."""

import io
import json
import zipfile
from base64 import b64encode
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from lifelab.app import cli
from lifelab.exercises.registry import find_exercise
from tests.browser.bar.pupil import CONTENTS, text_of, with_answer
from tests.browser.course import run_button
from tests.notebooks.sample import built

RELEASE = Path(__file__).parents[2] / "release"
SAVED_WORK = RELEASE / "91ffd72/lessons/saved-work.zip"
PROGRESS = "lifelab-progress.json"
PICTURE = bytes(range(256))
GAME, LARGE, SMALL = 2, 3, 4
TRY, RESET = ("Ausprobieren", "Попробовать"), ("Zurücksetzen", "Вернуть как было")
RESET_CELL = ("Codezelle zurücksetzen", "Вернуть исходный код")
TAKE_BACK = ("Meinen Code zurückholen", "Восстановить мой код")
TAKE_NEW = ("Neue Fassung holen", "Перейти на новую версию")
SAVE_ALL = ("Alles sichern", "Сохранить всё в файл")


def released(name, language):
    """From the release's saved work, as if it had been in this language."""
    notebook = json.loads(zipfile.Path(SAVED_WORK, f"de/{name}").read_bytes())
    notebook["metadata"]["lifelab"]["language"] = language
    return notebook


def load(pupil, name, content):
    with pupil.page.expect_file_chooser() as chooser:
        pupil.choose("Sicherung laden", "Загрузить из файла")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": content})


def load_and_read(pupil, content, name="work.zip"):
    """What the dialog then says."""
    load(pupil, name, content)
    said = pupil.page.locator(".jp-Dialog-body").inner_text()
    pupil.page.locator(".jp-Dialog button.jp-mod-styled").click()
    pupil.wait_for(pupil.nb.path.name)
    return said


def downloaded(pupil, click, name=None):
    with pupil.page.expect_download() as download:
        click()
        if name:
            pupil.page.locator(".jp-Dialog input").fill(name)
            pupil.page.keyboard.press("Enter")
    return download.value


def zipped(files, version=1):
    manifest = {"format": version, "modified": dict.fromkeys(files, "2020-01-01T00:00:00Z")}
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**files, "lifelab-work.json": json.dumps(manifest)}.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_whatever_a_button_replaces_can_be_taken_back(worker, tmp_path):
    nb = worker.open("variants.ipynb", built(tmp_path, worker.language), run=True)
    starter, game = nb.source(GAME), nb.cell(GAME)

    def press(label, place):
        worker.button(*label, place).first.click()
        nb.settle()
        return nb.source(GAME)

    press(TRY, nb.cell(LARGE))
    assert press(RESET, game) == starter
    expect(game.locator(".lifelab-action:visible.lifelab-quiet")).to_have_count(0)

    first = "# mine\n" + starter.replace("value = 8", "value = 6").replace("SIZE = 5", "SIZE = 7")
    nb.set_source(GAME, first)
    worker.button(*TRY, nb.cell(LARGE)).dblclick()
    expect(nb.output(GAME)).to_contain_text("size 9 value 0")
    expect(worker.button(*TRY, nb.cell(LARGE))).to_have_attribute("aria-pressed", "true")
    assert "SIZE = 1 < 2" in press(TRY, nb.cell(SMALL))
    assert press(RESET, nb.cell(LARGE)) == first

    second = starter.replace("SIZE = 5", "SIZE2 = 1")
    assert press(RESET_CELL, game) == starter
    nb.set_source(GAME, second)
    assert press(TRY, nb.cell(LARGE)) == second
    expect(nb.cell(LARGE).get_by_role("status")).to_contain_text(worker.say(*RESET_CELL))
    assert press(RESET_CELL, game) == starter
    worker.open("variants.ipynb")
    nb.set_source(GAME, "third = 3")
    assert [press(TAKE_BACK, game) for _ in range(3)] == [second, first, "third = 3"]


def test_a_new_version_takes_the_work_along_and_replaces_only_what_is_untouched(worker):
    name, lesson = worker.lesson("06")
    run = json.loads((RELEASE / "91ffd72/lessons/06-verblassen.ipynb").read_bytes())
    run["metadata"]["lifelab"]["language"] = worker.language
    nb = worker.open(name, run)
    assert text_of({"cells": nb.cells()}) == text_of(worker.read(name)) == text_of(lesson)
    assert worker.names("06") == [name]

    name, lesson = worker.lesson("01")
    old = released("01-regeln.ipynb", worker.language)
    worker.open(name, old)
    assert text_of({"cells": nb.cells()}) == text_of(old)
    worker.button("Bei dieser bleiben", "Оставить эту").click()
    worker.open(name)
    expect(worker.button(*TAKE_NEW)).to_have_count(0)
    worker.anew(lambda: worker.choose(*TAKE_NEW))
    (kept,) = set(worker.names("01")) - {name}
    assert text_of(worker.read(kept)) == text_of(old)
    answer = worker.index(exercise="next-state", role="answer")
    assert nb.source(0) == "".join(lesson["cells"][0]["source"])
    assert ("# mine" in nb.source(answer), nb.source(answer + 2)) == (True, "my_note = 1")
    expect(worker.page.locator(".lifelab-tick:visible", has_text="✓")).to_have_count(1)
    expect(run_button(nb)).to_be_visible()  # an update makes no stranger's code run

    nb.set_source(answer, "unsaved = 1")
    worker.start_again()
    assert text_of(worker.read(name)) == text_of(lesson)
    assert "unsaved = 1" in text_of(worker.read(kept.replace("-1.", "-2.")))


def test_a_worksheet_asks_for_the_name_is_corrected_and_starts_again(worker, tmp_path):
    def assigned(folder, *exercises):
        chosen = [f"--exercise={each}" for each in exercises]
        assert cli.main(["assign", "--lang", worker.language, *chosen, f"--out={folder}"]) == 0
        return (folder / "worksheet.ipynb").read_bytes()

    first = assigned(tmp_path / "a", "count-neighbours", "still-life-six")
    load(worker, "worksheet.ipynb", first)
    worker.wait_for("worksheet.ipynb")
    nb, solution = worker.nb, find_exercise("count-neighbours").solution
    nb.set_source(worker.index(role="answer"), solution)
    download = worker.button("Herunterladen", "Скачать").click
    file = downloaded(worker, download, name='Jörg "J" Müller')
    handed_in = text_of(nbformat.read(file.path(), as_version=4))
    assert 'my_name = "Jörg \\"J\\" Müller"' in handed_in
    assert solution in handed_in

    corrected = json.loads(first)
    corrected["cells"][0]["source"] = "# Corrected"
    worker.anew(lambda: load(worker, "worksheet (1).ipynb", json.dumps(corrected).encode()))
    assert text_of({"cells": nb.cells()[1:]}) in handed_in
    assert nb.source(0) == "# Corrected"
    expect(run_button(nb)).to_be_visible()
    expect(worker.page.locator(".jp-toast-message").last).to_contain_text("worksheet-")
    path = f"{worker.language}/worksheet.ipynb"
    nb.command("lifelab:receive-worksheet", path=path, notebook=json.loads(first))
    assert nb.source(0) == "# Corrected"  # last week's link

    worker.start_again()
    text = text_of({"cells": nb.cells()})
    assert ("Corrected" in text, "Müller" in text, solution in text) == (True, True, False)
    load(worker, "worksheet.ipynb", assigned(tmp_path / "b", "count-neighbours"))
    worker.wait_for("worksheet-2.ipynb")
    assert len(worker.names("worksheet")) == 4
    assert text_of(worker.read("worksheet.ipynb")) == text

    if worker.on_site:  # its own worksheet was another when the pupil last came
        shipped = worker.read("homework.ipynb")
        old = with_answer(shipped, "count-neighbours", "mine = 1")
        old["cells"][0]["source"], old["cells"][1]["source"] = "# Wrong", 'my_name = "Lea"'
        worker.open("homework.ipynb", old)
        assert nb.source(0) == "".join(shipped["cells"][0]["source"])
        assert (nb.source(1), nb.source(worker.index(role="answer"))) == (
            'my_name = "Lea"',
            "mine = 1",
        )


def test_all_work_travels_in_one_file_and_overwrites_nothing_newer(worker):
    def put(path, content, form="text"):
        model = {"type": "file", "format": form, "content": content}
        worker.page.evaluate(f"a => {CONTENTS}.save(...a)", [path, model])

    name, lesson = worker.lesson("04")
    path, picture = f"{worker.language}/{name}", f"{worker.language}/bild.png"
    put(picture, b64encode(PICTURE).decode(), "base64")
    put(f"{worker.language}/notes.txt", "ёж, Möwe")
    put(PROGRESS, json.dumps({"format": 1, "solved": ["life-step"]}))
    sheet = json.loads((RELEASE / "a6624a0/assignment/worksheet.ipynb").read_bytes())
    worker.write("sheet.ipynb", with_answer(sheet, "count-neighbours", "nameless = 1"))
    nb = worker.open(name, lesson)
    answer = worker.index(exercise="life-step", role="answer")
    nb.set_source(answer, "monday = 1")
    file = downloaded(worker, lambda: worker.choose(*SAVE_ALL), name="Анна Ли")
    monday = file.path().read_bytes()
    assert file.suggested_filename.startswith("lifelab-Анна Ли-")
    with zipfile.ZipFile(file.path()) as archive:
        assert archive.read(picture) == PICTURE
        assert archive.read(f"{worker.language}/notes.txt").decode() == "ёж, Möwe"
        assert "monday" in archive.read(path).decode()
        assert "Анна Ли" in archive.read(f"{worker.language}/sheet.ipynb").decode()
        assert not [each for each in archive.namelist() if each[3:6] in ("00-", "02-")]
    assert load_and_read(worker, monday).startswith(worker.say("Alles aus", "Всё, что"))

    nb.set_source(answer, "tuesday = 1")
    put(picture, "newer")
    assert worker.say("ist neuer und bleibt", "она остаётся") in load_and_read(worker, monday)
    assert (nb.source(answer), len(worker.names("bild"))) == ("tuesday = 1", 2)
    assert "monday" in text_of(worker.read(worker.names("04")[0]))
    later = with_answer(lesson, "life-step", "wednesday = 1")
    later["metadata"]["lifelab_edited"] = "2999-01-01T00:00:00Z"
    load_and_read(worker, zipped({path: json.dumps(later), "neu/tief/Ж.txt": "ёж"}))
    assert (nb.source(answer), text_in(worker, "neu/tief/Ж.txt")) == ("wednesday = 1", "ёж")
    assert "tuesday" in text_of(worker.read(worker.names("04")[1]))
    expect(run_button(nb)).to_be_visible()  # it may be somebody's hand-in

    assert "07-probier-mal" in load_and_read(worker, SAVED_WORK.read_bytes())
    stored = nb.stored("de/07-probier-mal.ipynb")
    assert text_of(stored) == text_of(released("07-probier-mal.ipynb", "de"))
    progress = json.loads(text_in(worker, PROGRESS))
    assert progress["solved"] == ["life-step", "next-state"]

    foreign, damaged = worker.say("stammt nicht", "другой"), worker.say("beschädigt", "повреждён")
    refusals = [
        (b"", foreign),
        (monday[:-40], damaged),
        (zipped({"de/a.txt": "a", "../b.txt": "b"}), foreign),
        (zipped({"de/a.txt": "a"}, version=2), worker.say("neueren", "более новой")),
        (zipped({"de/a.txt": bytes(101_000_000)}), "100 "),
        (zipped({path: "{"}), damaged),
    ]
    for content, reason in refusals:
        assert reason in load_and_read(worker, content)
    assert damaged in load_and_read(worker, b"<html>", name)
    assert "a.txt" not in [entry["name"] for entry in nb.stored("de")]
    assert nb.source(answer) == "wednesday = 1"


def text_in(pupil, path):
    options = "{content: true, type: 'file', format: 'text'}"
    return pupil.page.evaluate(f"async a => (await {CONTENTS}.get(a, {options})).content", path)
