"""The form that makes a worksheet, without a browser."""

from pathlib import Path

import pytest

from lifelab import teacher_desk
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.exercises.families import instance_of
from lifelab.exercises.registry import find_exercise
from lifelab.language import _


@pytest.fixture
def form(tmp_path, monkeypatch, language):
    monkeypatch.chdir(tmp_path)
    return teacher_desk().assigning


def shown(form):
    return form.messages.outputs[0]["data"]["text/html"]


def row(form, exercise_id):
    form.list.lesson.index = find_exercise(exercise_id).lesson
    return next(each for each in form.list.rows.children if each.item.id == exercise_id)


def made(form):
    folder = Path(form.folder.value)
    form.make.click()
    form.make.click()  # a double click
    assert [path for path in Path().iterdir() if path.is_dir()] == [folder]
    return read_assignment(folder)


def test_choices_outlast_the_filters_and_reach_the_assignment(form, language):
    still_life = row(form, "still-life-six")
    still_life.tick.value, still_life.points.value = True, "2,5"
    row(form, "next-state").tick.value = True
    row(form, "torus-step")
    Path("bad.toml").write_text("<b>")
    form.refresh()
    form.own.value = Path("bad.toml")
    assert "alert" in shown(form)
    (
        form.options["hints"].value,
        form.options["follow_through"].value,
        form.options["shuffled"].value,
    ) = False, False, True
    form.scale.choice.index = 2
    form.scale.limits["5"].value = "90,5"
    assignment = made(form)
    assert [(i.id, i.points) for i in assignment.items] == [
        ("next-state", 2),
        ("still-life-six", 2.5),
    ]
    assert (assignment.language, assignment.hints, assignment.shuffled) == (language, False, True)
    assert not assignment.follow_through and assignment.scale[:2] == (("5", 90.5), ("4", 70))
    assert form.link.children and "try-out.ipynb" in shown(form)
    still_life.points.value = "viel"
    assert "viel" in form.summary.value


def test_the_tick_for_new_tasks_swaps_what_is_chosen(form):
    row(form, "life-step").tick.value = True
    form.list.fresh.value = True
    assert all(instance_of(each.item.id) for each in form.list.rows.children)
    row(form, "other-fade-1").tick.value = True
    assert [instance_of(item.id)[0].id for item in made(form).items] == ["other-step", "other-fade"]


def test_the_forms_total_is_the_tests_and_too_long_a_test_is_refused(form):
    for name in ("count-by-eye", "life-step", "torus-step"):
        row(form, name).tick.value = True
    form.options["test"].value = True
    more = [row(form, name) for name in ("count-neighbours", "count-alive")]
    for each in more:
        each.tick.value = True
    form.make.click()
    assert "alert" in form.summary.value and "alert" in shown(form) and not list(Path().iterdir())
    more[0].tick.value = False
    summary, folder = form.summary.value, Path(form.folder.value)
    assignment = made(form)
    assert f"{assignment.total}." in summary and assignment.scale
    assert f"/ {assignment.total}<" in (folder / "test-b.html").read_text("utf-8")


def test_an_own_exercise_is_started_edited_and_assigned(form):
    form.model.value = ""
    form.start.click()
    assert _("Click on the eye of the exercise that you want to reword.") in shown(form)
    row(form, "cell-fate").children[-1].click()
    form.start.click()
    form.start.click()
    (path,) = Path().iterdir()
    title = str(find_exercise("cell-fate").title)
    path.write_text(path.read_text("utf-8").replace(title, "Mine", 1), "utf-8")
    folder = Path(form.folder.value)
    assert [str(item.exercise.title) for item in made(form).items] == ["Mine"]
    copy = folder / "exercises" / path.name
    copy.write_text(copy.read_text("utf-8").replace("Mine", "Mended"), "utf-8")
    form.earlier.value = folder
    form.apply.click()
    assert "Mended" in (folder / "worksheet.ipynb").read_text("utf-8")


def test_the_lesson_pages_are_written_once(form):
    form.pages.click()
    form.pages.click()
    assert "lesson-01.html" in shown(form) and not list(Path().glob("*/earlier-*"))
