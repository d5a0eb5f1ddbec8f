"""From points to marks: the teacher's corrections, the scale, and answers that are the same."""

from dataclasses import replace

import pytest

from lifelab import LifeError
from lifelab.classroom import grading
from lifelab.classroom.assign.assignment import (
    Assignment,
    Item,
    read_assignment,
    read_scale,
    write_scale,
)
from lifelab.classroom.assign.scale import SCALES, mark_for
from lifelab.classroom.collect.handins import HandIn
from lifelab.classroom.report.corrections import Correction, read_corrections, save_correction
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.same_answers import same_answers
from lifelab.classroom.run.score import Score, fault_score
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.classroom.classes import (
    FULL,
    OTHER,
    PUZZLE,
    WRONG,
    assign,
    grade,
    pupils,
    rows,
    sheet_file,
)
from tests.classroom.handing_in import STEP, notebook, write_all

FILES = {"Anna.ipynb": WRONG, "Ben.ipynb": WRONG}
COMMENT = "=<b>Fast</b> [so]. Gut."


def graded_class(folder, files=FILES):
    sources = [write_all(folder / "in", files)]
    return grading.run_to_end(grading.grade_class(folder / "task", sources, folder / "out"))


def test_corrections_survive_grading_again_and_reach_every_file(tmp_path, language):
    task = assign(tmp_path, language, "--marks=1-6")
    anna = graded_class(tmp_path).results.pupils[0]
    save_correction(task, anna.answer(PUZZLE.id), Correction(0.25, COMMENT))
    save_correction(task, anna.answer(OTHER.id), Correction(1))
    comment = ""
    for _again in range(2):
        sheet = sheet_file(tmp_path, language, [[1, "Anna", "", "6,00", comment]])
        out = grade(tmp_path, language, FILES, "--moodle", str(sheet))
        _heading, (_id, _name, points, _most, comment) = rows(out / "moodle.csv", ",")
        assert (points, comment.count("&lt;b&gt;Fast"), comment.count("Gut.")) == ("5,00", 1, 1)
    _heading, first, second = rows(out / "points.csv", ";")
    assert first[:6] == ["Anna", "0,25", "1", "1,25", "83,3", "2"] and COMMENT in first[-1]
    assert second[:6] == ["Ben", "0", "0", "0", "0", "6"]
    assert pupils(out)["Anna"]["points"] == {PUZZLE.id: 0.25, OTHER.id: 1}
    for page in ("report.html", "feedback/Anna.html"):
        text = (out / page).read_text("utf-8")
        assert "=&lt;b&gt;Fast" in text and "0,25 / 0,5" in text
    assert {"de": "Note: 2", "ru": "Отметка: 2"}[language] in text


def test_a_correction_does_not_pass_on_to_another_answer(tmp_path):
    task = assign(tmp_path, "de")
    anna = graded_class(tmp_path).results.pupils[0]
    save_correction(task, anna.answer(PUZZLE.id), Correction(0.25))
    other = notebook(puzzle_call(PUZZLE.id, [[1] * len(row) for row in PUZZLE.solution]))
    again = pupils(grade(tmp_path, "de", {"Anna.ipynb": other}))["Anna"]
    assert again["points"][PUZZLE.id] == 0 and "früheren Antwort" in again["remarks"][-1]
    assert pupils(grade(tmp_path, "de", {"Anna.ipynb": FULL}))["Anna"]["points"][PUZZLE.id] == 0.5
    assert pupils(grade(tmp_path, "de", FILES))["Anna"]["points"][PUZZLE.id] == 0.25


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": 2}', "newer lifelab"),
        ("{", "damaged"),
        ('{"format": 1}', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_corrections_that_cannot_be_read_are_refused(tmp_path, text, cause):
    (tmp_path / "corrections.json").write_text(text)
    with pytest.raises(LifeError, match=cause):
        read_corrections(tmp_path)


def test_a_fault_of_lifelab_is_no_zero_until_the_teacher_decides(tmp_path):
    task = assign(tmp_path, "de")
    graded = graded_class(tmp_path, {"Anna.ipynb": FULL})
    graded = replace(
        graded, sheet=grading.read_sheet(sheet_file(tmp_path, "de", [[1, "Anna", "", "3", ""]]))
    )
    (anna,) = graded.results.pupils
    anna.marks[PUZZLE.id] = fault_score("KeyError")

    def written():
        graded.write()
        found = pupils(graded.out)["Anna"]
        in_tables = (
            rows(graded.out / "points.csv", ";")[1][3],
            rows(graded.out / "moodle.csv", ",")[1][2],
        )
        return found["status"], found["points"], len(found["remarks"]), *in_tables

    assert written() == ("lifelab-error", {}, 1, "", "")
    assert "KeyError" in (graded.out / "report.html").read_text("utf-8")
    save_correction(task, anna.answer(PUZZLE.id), Correction(0.5))
    assert written() == ("graded", {PUZZLE.id: 0.5, OTHER.id: 1}, 0, "1,5", "3.00")


def test_the_scale_is_edited_in_the_file_or_through_the_form(tmp_path):
    file = assign(tmp_path, "ru", "--marks=5-2") / "assignment.toml"
    file.write_text(file.read_text("utf-8").replace("4 = 70", '"4+" = 77,5\n4 = 70'), "utf-8")
    scale = read_assignment(file).scale
    assert [mark_for(scale, n) for n in (100, 85, 84.9, 77.5, 77, 0)] == [*"55", "4+", "4+", *"42"]
    before = file.read_text("utf-8").partition("[marks]")[0].strip()
    write_scale(file, SCALES["1-6"])
    assert read_scale(file) == SCALES["1-6"]
    write_scale(file, ())
    assert file.read_text("utf-8").strip() == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("4 = 70", "4 = 90", "kleiner"),
        ("2 = 0", "2 = 10", "letzte"),
        ("5 = 85", '5 = "x"', "Note 5"),
    ],
)
def test_a_faulty_scale_names_the_cause(tmp_path, old, new, cause):
    file = assign(tmp_path, "de", "--marks=5-2") / "assignment.toml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(LifeError, match=cause):
        read_assignment(file)


def test_only_longer_answers_of_the_same_text_get_a_remark():
    exercise = find_exercise("life-step")
    given = f"{exercise.helpers}\n{exercise.starter}\n{exercise.skeleton}\n    return grid"
    codes = {
        "Anna": STEP + "  # geschafft",
        "Ben": STEP.replace("\n", " \n\n") + "  # geschafft",
        "Cem": STEP + "  # fertig",
        "Dana": given,
        "Emil": given,
    }
    marks = {
        name: {exercise.id: Score(0, False, None, "", code=code)} for name, code in codes.items()
    }
    everybody = [Pupil(HandIn(name, []), [], marks=marks[name]) for name in codes]
    found = same_answers(everybody, Assignment("de", "T", (Item(exercise),)))
    remark = f"The same text, comments included, from Anna, Ben: {exercise.title}."
    assert [(pupil.name, text) for pupil, text in found] == [("Anna", remark), ("Ben", remark)]
