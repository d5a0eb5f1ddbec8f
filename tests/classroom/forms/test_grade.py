"""The form for grading, without a browser; `tests/browser/test_teacher.py` clicks through it."""

import asyncio
import re
import zipfile
from base64 import b64decode
from pathlib import Path

import pytest

from lifelab.classroom.assign.scale import SCALES
from lifelab.classroom.collect.assignment_file import ENDING
from lifelab.classroom.forms.grade import GradeForm
from lifelab.language import _, current_language, switch_language
from tests.classroom.classes import (
    FULL,
    HALF,
    PUZZLE,
    WRONG,
    answered,
    assign,
    assign_in_words,
    pupils,
    sheet_file,
)
from tests.classroom.handing_in import write_all, zipped


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shown(form):
    return "".join(output["data"]["text/html"] for output in form.messages.outputs)


def downloads(form):
    links = re.findall(r'data-content="(.*?)">.*?download="(.*?)"', shown(form), re.DOTALL)
    return {name: b64decode(content) for content, name in links}


def drop(form, files, whole=True):
    for number, (name, content) in enumerate(files.items()):
        for piece in (content[:9], content[9:]):
            form.drop._handle_custom_msg({"number": number, "name": name}, [memoryview(piece)])
    form.drop._handle_custom_msg({"whole": whole}, [])


def press(form):
    """Grades, and tells which languages the rest of the kernel had meanwhile."""

    async def watch():
        form.submit()
        languages = set()
        while form.start.disabled:
            languages.add(current_language())
            await asyncio.sleep(0)
        return languages

    return asyncio.run(watch())


def test_grading_and_correcting(tmp_path):
    assign(tmp_path, "ru", "--title=Неделя 1")
    write_all(tmp_path, {"9a/Anna.ipynb": WRONG, "00-start.ipynb": FULL})
    switch_language("de")
    form = GradeForm()
    assert form.assignment.label == "Неделя 1 (task)"
    assert [path for _label, path in form.handins.options] == [None, Path("9a")]
    press(form)
    assert _("Choose the assignment and the hand-ins first.") in shown(form)
    form.handins.value = Path("9a")
    assert press(form) == {"de"}

    (card,) = form.review.children[1].cards.children
    card.points.value = "1,5"
    assert "alert" in card.status.value and not Path("task/corrections").exists()
    for field, value, mark in (
        (lambda: card.points, "0,5", None),
        (lambda: form.scale.choice, "1 – 6", "5"),
        (lambda: form.scale.limits["4"], "30", "4"),
    ):
        field().value = value
        assert downloads(form) == {}  # no link gives the old marks
        form.update.click()
        anna = pupils(Path("task/ergebnisse-9a"))["Anna"]
        assert (anna["points"][PUZZLE.id], anna["mark"]) == (0.5, mark)
        assert downloads(form)["points.csv"] == Path("task/ergebnisse-9a/points.csv").read_bytes()

    review = form.review.children[1]
    review.cards.children[0].comment.value = "Fast"
    review.everyone.value = True  # the cards are made anew, from what was typed since the update
    assert review.cards.children[0].comment.value == "Fast"
    form.update.click()

    saved = downloads(form)[f"task{ENDING}"]
    form = GradeForm()  # on another day
    drop(form, {f"task{ENDING}": saved})
    assert form.assignment.value == Path("task (1)")
    assert not list(Path("task (1)").glob("ergebnisse*"))
    assert Path("task (1)/print.html").read_bytes() == Path("task/print.html").read_bytes()
    form.handins.value = Path("9a")
    press(form)
    assert form.review.children[1].cards.children[0].points.value == "0,5"
    assert dict(form.scale.get()) == dict(SCALES["1-6"]) | {"4": 30}


def test_dropped_files_gather_until_they_are_graded(tmp_path, language):
    assign(tmp_path, language)
    sheet = sheet_file(tmp_path, language, [[1, "Anna", "", "3", ""]]).read_bytes()
    form = GradeForm()
    drop(form, {"worksheet.ipynb": FULL, "Ben/w.ipynb": b"{", "sheet.csv": sheet})
    for _twice in range(2):
        drop(form, {"worksheet.ipynb": HALF})
    with zipfile.ZipFile(pile := form.handins.value) as archive:
        assert archive.namelist() == ["worksheet.ipynb", "Ben/w.ipynb", "worksheet (1).ipynb"]
    assert form.sheet.value == Path("sheet (1).csv")
    press(form)

    _about, name, confirm = form.review.children[0].files.children[0].children
    name.value = "Anna"
    confirm.click()
    assert len(form.review.children[0].files.children) == 1
    form.update.click()
    assert "Anna,3.00" in downloads(form)["moodle.csv"].decode()

    drop(form, {"..\\9b: {x}.zip": zipped({"Cem.ipynb": FULL})})
    assert form.handins.value != pile and form.handins.value.parent == Path()
    drop(form, {}, whole=False)
    assert "500" in shown(form)
    drop(form, {f"x{ENDING}": b"no ZIP"})
    assert "alert" in shown(form) and not Path("x").exists()


def test_answers_in_words_stand_one_below_the_other_with_the_model(tmp_path, language):
    task = assign_in_words(tmp_path, language)
    form = GradeForm()
    drop(form, {"a.ipynb": answered(task, "Anna", "Weil <i>"), "b.ipynb": answered(task, "Ben")})
    press(form)
    review = form.review.children[1]
    assert "Darum." in review.model.value
    anna, ben = review.cards.children
    assert "Weil &lt;i&gt;" in anna.children[1].value and ben.children[1].value == _(
        "not attempted"
    )
    assert (anna.points.value, anna.points.placeholder) == ("", "?")
