"""The teacher's forms without a browser; `tests/browser/test_teacher.py` clicks through them."""

import asyncio
from pathlib import Path

from lifelab import teacher_desk
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.classroom.assign.scale import SCALES
from lifelab.classroom.run import sandbox
from lifelab.language import _, current_language, switch_language
from tests.classroom.classes import FULL, PUZZLE, WRONG, assign, pupils
from tests.classroom.handing_in import notebook, own_exercise, write_all


def shown(form):
    return form.messages.outputs[0]["data"]["text/html"]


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


def test_choices_outlast_the_filters_and_reach_the_assignment(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    write_all(tmp_path, {"top.toml": own_exercise(language).encode(), "bad.toml": b"<b>"})
    form = teacher_desk().assigning
    form.kind.value = _("drawing")
    tick, _traits, points, _preview = form.list.children[0].children
    tick.value, points.value = True, "2,5"
    form.lesson.index, form.hints.value = 3, False
    form.own.value = Path("bad.toml")
    assert "alert" in shown(form)
    form.own.value = Path("top.toml")
    folder = Path(form.folder.value)
    form.scale.choice.index = 2
    form.scale.limits["5"].value = "90,5"
    form.submit()
    form.submit()  # a double click
    made = read_assignment(folder)
    assert [(item.id, item.points) for item in made.items] == [("still-life-six", 2.5), ("top", 1)]
    assert (made.language, made.hints) == (language, False)
    assert made.scale[:2] == (("5", 90.5), ("4", 70))
    assert [path.name for path in tmp_path.iterdir() if path.is_dir()] == [folder.name]
    assert not Path(form.folder.value).exists()
    points.value = "viel"
    assert "viel" in form.summary.value


def test_the_warning_stands_before_the_run_and_errors_are_shown(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sandbox, "confinement_works", lambda: False)
    write_all(tmp_path, {"9b/Anna.ipynb": notebook(), "00-start.ipynb": notebook()})
    form = teacher_desk().grading
    assert any("bubblewrap" in str(getattr(child, "value", "")) for child in form.children)
    assert [path for _label, path in form.handins.options] == [None, Path("9b")]

    press(form)
    assert _("Choose the assignment and the hand-ins first.") in shown(form)


def test_grading_and_correcting_in_the_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assign(tmp_path, "ru", "--title=Неделя 1")
    write_all(tmp_path, {"9a/Anna.ipynb": WRONG, "9b/Ben.ipynb": FULL})
    switch_language("de")
    form = teacher_desk().grading
    assert form.assignment.label == "Неделя 1 (task)"
    form.handins.value = Path("9a")
    form.elsewhere.value = "9b"
    assert form.handins.value is None
    form.handins.value = Path("9a")
    assert press(form) == {"de"}

    (card,) = form.review.children[0].cards.children
    card.points.value = "1,5"
    assert "alert" in card.status.value and not Path("task/corrections.json").exists()
    card.points.value, form.scale.choice.index = "0,5", 1
    form.update.click()
    anna = pupils(Path("task/ergebnisse-9a"))["Anna"]
    assert (anna["points"][PUZZLE.id], anna["mark"]) == (0.5, "5")

    form = teacher_desk().grading  # on another day
    form.handins.value = Path("9a")
    press(form)
    assert form.review.children[0].cards.children[0].points.value == "0,5"
    assert form.scale.get() == SCALES["1-6"]


def test_the_form_and_the_command_offer_the_same_options(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    by_command = assign(tmp_path, "de", "--skeletons", "--no-follow-through", "--test")
    assert main(["assign", "--lang=de", "--pages", "--out=seiten"]) == 0
    form = teacher_desk().assigning
    form.list.children[0].children[0].value = True
    form.skeletons.value, form.follow_through.value, form.test.value = True, False, True
    form.submit()
    for made in map(read_assignment, (by_command, Path("blatt-1"))):
        assert (made.skeletons, made.follow_through, made.test) == (True, False, True)
    for _double_click in range(2):
        form.pages.click()
    pages = [{path.name for path in Path(name).iterdir()} for name in ("seiten", "lektionsseiten")]
    assert pages[0] == pages[1] and "lesson-01.html" in shown(form)
