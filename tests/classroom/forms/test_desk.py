"""The teacher's forms without a browser; `tests/browser/test_teacher.py` clicks through them."""

from pathlib import Path

from lifelab import teacher_desk
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.language import _
from tests.classroom.classes import assign
from tests.classroom.handing_in import own_exercise, write_all


def shown(form):
    return form.messages.outputs[0]["data"]["text/html"]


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
