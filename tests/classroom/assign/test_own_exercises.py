"""A teacher's own exercises: of each kind, from the first file to the worksheet's check."""

import base64
import re
import zlib

import pytest

from lifelab import LifeError, check, worksheet
from lifelab.classroom.assign.assignment import Assignment, Item, read_assignment
from lifelab.classroom.assign.catalogue import named_item
from lifelab.classroom.assign.own_exercises import read_own_exercise
from lifelab.classroom.assign.own_files import TEMPLATES, start_own_exercise, template
from lifelab.classroom.assign.worksheets import create_assignment, update_assignment
from lifelab.exercises.families import all_families
from lifelab.exercises.judging.references import define
from lifelab.exercises.loading import load_exercise
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises
from lifelab.exercises.worksheet import Settings, settings

QUESTION = 'title = "Zellen"\ntask = "Wie viele Zellen hat ein 60×100-Feld?"\nsolution = 6000\n'


@pytest.fixture(autouse=True)
def a_fresh_notebook():
    yield
    vars(settings).update(vars(Settings()))


def open_worksheet(folder):
    """Sets this process up as the worksheet does, and gives all that the worksheet holds."""
    text = (folder / "worksheet.ipynb").read_text("utf-8")
    worksheet(data := re.search(r"worksheet\('(.*)'\)", text)[1])
    return text + zlib.decompress(base64.b64decode(data)).decode()


def assigned(path, language="de", **options):
    made = Assignment(language, "T", (named_item(str(path)),), **options)
    return made.items[0].exercise, create_assignment(made, path.parent / "task")


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_template_can_be_assigned_and_checked(tmp_path, language, name):
    path = start_own_exercise(template(name), tmp_path)
    assert bool(re.search("[а-я]", path.read_text("utf-8"))) == (language == "ru")
    exercise, _written = assigned(path, language, test=True)
    path.unlink()
    held = open_worksheet(tmp_path / "task")
    assert str(exercise.title) in (tmp_path / "task/test-a.html").read_text("utf-8")
    if isinstance(exercise, CodeExercise):
        assert exercise.solution.split("\n")[-1] not in held
        assert check(exercise.id, define(exercise.solution, exercise.function)).passed
        assert check(exercise.id, lambda grid: grid).state == "wrong"
    elif exercise.kind == "free":
        assert str(exercise.solution) not in held
    else:
        wrong = [[1] * 5] * 5 if exercise.wants_grid else exercise.solution - 1
        assert check(exercise.id, exercise.solution).passed
        assert check(exercise.id, wrong).state == "wrong"


def test_a_plain_question_needs_no_kind_and_the_worksheet_lacks_its_answer(tmp_path):
    (tmp_path / "zellen.toml").write_text(QUESTION, "utf-8")
    assigned(tmp_path / "zellen.toml")
    assert "6000" not in open_worksheet(tmp_path / "task")
    assert [check("zellen", answer).passed for answer in (6000, "6000", 600)] == [True, True, False]


def test_any_exercise_of_the_course_can_be_reworded(tmp_path, language):
    fresh = [family.instance(2) for family in all_families().values()]
    for model in (*all_exercises(free=True), *fresh):
        copy = load_exercise(path := start_own_exercise(model, tmp_path))
        path.unlink()
        for part in ("kind", "points", "title", "task", "solution"):
            assert str(getattr(copy, part)) == str(getattr(model, part)), model.id


def test_a_changed_file_is_never_overwritten_and_an_unchanged_one_not_repeated(tmp_path):
    first = start_own_exercise(template("number"), tmp_path)
    assert start_own_exercise(template("number"), tmp_path) == first
    first.write_text("mine")
    assert start_own_exercise(template("number"), tmp_path) != first
    assert first.read_text() == "mine"


def test_the_copy_that_counts_is_named_and_editing_it_takes_effect(tmp_path):
    (tmp_path / "zellen.toml").write_text(QUESTION, "utf-8")
    _exercise, written = assigned(tmp_path / "zellen.toml")
    copy = tmp_path / "task/exercises/zellen.toml"
    assert "counts" in written.files[copy]
    copy.write_text(QUESTION.replace("60", "50"), "utf-8")
    assert read_assignment(tmp_path / "task").items[0].exercise.solution == 5000
    assert copy in update_assignment(tmp_path / "task").files
    assert "50×100" in open_worksheet(tmp_path / "task") and check("zellen", 5000).passed


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("function", "grids(rng)\"", "gridz(rng)\"", "gridz"),
        ("function", "grids(rng)\"", "[]\"", "1 to 2000"),
        ("function", "sum(grid[0])", "sum(grid[5])", "solution fails"),
        ("function", "return sum", "sum", "with return"),
        ("function", "format = 1", 'id = "life-step"', "Rename"),
        ("function", "cases =", 'accept = "reslt == 1"\ncases =', "accept.*reslt"),
        ("function", "cases =", 'accept = "result < 0"\ncases =', "does not pass"),
        ("function", "return sum(", "import decimal\n    return decimal.Decimal() + sum(", "Deci"),
        ("function", "(grid):\n    ...", "(grid, row):\n    ...", r"\(grid, row\)"),
        ("function", "sum(grid[0])", "sum(grid.pop(0))", "does not pass"),
        ("function", '"grids(rng)"', '"[[[1]], [[1]] * (rng.random() > 0.8)]"', "solution fails"),
        ("number", "format = 1", 'id = "other-rule-3"', "Rename"),
        ("number", "solution = 5", "solution = 2.5", "solution has the wrong form"),
        ("number", "solution = 5", 'solution = "fünf"', "solution has the wrong form"),
        ("number", "points = 1", "points = -1", "points has the wrong form"),
        ("choice", "solution = 2", "solution = 3", "cannot be 3"),
        ("drawing", "== 5", "== 6", "does not pass"),
        ("drawing", "population", "populaton", "populaton"),
        ("drawing", "[[require]]", "[[mistakes]]", "id"),
        ("text", "solution =", "why =", "solution is missing"),
    ],
)  # fmt: skip
def test_an_exercise_that_right_answers_would_fail_is_not_assigned(tmp_path, name, old, new, cause):
    path = start_own_exercise(template(name), tmp_path).rename(tmp_path / "top.toml")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(LifeError, match=f"(?s)top.*{cause}"):
        item = Item(read_own_exercise(path), file=path)
        create_assignment(Assignment("en", "T", (item,), seed=1), tmp_path / "task")
    assert not (tmp_path / "task").exists()
