"""The teacher's forms without a browser; `tests/browser/test_teacher.py` clicks through them."""

import asyncio
from pathlib import Path

from lifelab import teacher_desk
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.classroom.grading import run_to_end
from lifelab.classroom.run import sandbox
from lifelab.language import _
from tests.classroom.handing_in import notebook, own_exercise, write_all


def shown(form):
    return form.messages.outputs[0]["data"]["text/html"]


def test_choices_outlast_the_filters_and_reach_the_assignment(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    write_all(tmp_path, {"top.toml": own_exercise(language).encode(), "bad.toml": b"<b>"})
    form = teacher_desk().assigning
    form.kind.value = _("drawing")
    tick, _traits, points, _preview = form.list.children[0].children
    tick.value, points.value = True, 2.5
    form.lesson.index, form.hints.value = 3, False
    form.own.value = Path("bad.toml")
    assert "alert" in shown(form)
    form.own.value = Path("top.toml")
    folder = Path(form.folder.value)
    form.submit()
    made = read_assignment(folder)
    assert [(item.id, item.points) for item in made.items] == [("still-life-six", 2.5), ("top", 1)]
    assert (made.language, made.hints) == (language, False)
    assert not Path(form.folder.value).exists()


def test_the_warning_stands_before_the_run_and_errors_are_shown(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sandbox, "confinement_works", lambda: False)
    write_all(tmp_path, {"9b/Anna.ipynb": notebook(), "00-start.ipynb": notebook()})
    form = teacher_desk().grading
    assert any("bubblewrap" in str(getattr(child, "value", "")) for child in form.children)
    assert [path for _label, path in form.handins.options] == [None, Path("9b")]

    async def press():
        form.submit()
        while form.start.disabled:
            await asyncio.sleep(0)

    run_to_end(press())
    assert _("Choose the assignment and the hand-ins first.") in shown(form)
