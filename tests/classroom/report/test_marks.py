"""From points to marks: answers that wait for the teacher, the scale, and the same text."""

import json
import re

import pytest

from lifelab import LifeError
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import (
    Assignment,
    Item,
    read_assignment,
    read_scale,
    write_scale,
)
from lifelab.classroom.assign.scale import SCALES, mark_for
from lifelab.classroom.collect.handins import HandIn
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import SHIPPED
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.same_answers import same_answers
from lifelab.classroom.run.score import Score, fault_score
from lifelab.exercises.registry import find_exercise
from lifelab.language import _
from tests.classroom.classes import (
    FULL,
    OTHER,
    PUZZLE,
    answered,
    assign,
    assign_in_words,
    graded_class,
    pupils,
    rows,
    sheet_file,
)


def test_a_fault_of_lifelab_is_no_zero_until_the_teacher_decides(tmp_path):
    assign(tmp_path, "de")
    sheet = sheet_file(tmp_path, "de", [[1, "Anna", "", "3", ""]])
    graded = graded_class(tmp_path, {"Anna.ipynb": FULL}, sheet=sheet)
    (scores,) = graded.judged.values()
    scores[PUZZLE.id] = fault_score("KeyError")

    def written():
        graded.update()
        graded.write()
        found, total = pupils(graded.out)["Anna"], rows(graded.out / "points.csv", ";")[1][3]
        in_moodle = [row[2] for row in rows(graded.out / "moodle.csv", ",")[1:]]
        return found["status"], found["points"], len(found["remarks"]), total, in_moodle

    assert written() == ("lifelab-error", {}, 1, "", [])
    assert "KeyError" in (graded.out / "report.html").read_text("utf-8")
    graded.correct(graded.results.pupils[0], PUZZLE.id, 0.5, "")
    assert written() == ("graded", {PUZZLE.id: 0.5, OTHER.id: 1}, 0, "1,5", ["3.00"])


def test_an_answer_in_words_is_open_everywhere_until_it_is_marked(tmp_path, language):
    task = assign_in_words(tmp_path, language, "--marks=1-6")
    files = {
        "a.ipynb": answered(task, "Anna", "Weil <b>alle</b>"),
        "b.ipynb": answered(task, "Ben"),
    }
    sheet = sheet_file(tmp_path, language, [[1, "Anna", "", "8", ""], [2, "Ben", "", "8", ""]])
    graded = graded_class(tmp_path, files, sheet=sheet)
    graded.write()
    waiting = _("to be marked")
    for pupil in pupils(graded.out).values():
        assert (pupil["status"], pupil["mark"]) == ("unmarked", None)
        assert pupil["points"] == {PUZZLE.id: 1, "why": None}
    assert rows(graded.out / "points.csv", ";")[1][:6] == ["Anna", "1", waiting, "", "", ""]
    assert rows(graded.out / "moodle.csv", ",")[1:] == []
    page = (graded.out / "feedback/Anna.html").read_text("utf-8")
    assert f"{waiting} / 3" in page and page.count("Weil &lt;b&gt;alle") == 1
    assert (graded.out / "report.html").read_text("utf-8").count('<td class="unmarked"') == 4

    anna, ben = graded.results.pupils
    graded.correct(anna, "why", 2, "")
    graded.correct(ben, "why", None, "Eine Bemerkung allein genügt nicht.")
    graded.write()
    assert [each["mark"] for each in pupils(graded.out).values()] == ["2", None]
    assert [row[1:3] for row in rows(graded.out / "moodle.csv", ",")[1:]] == [["Anna", "6.00"]]


def test_points_by_effort_reach_the_results_and_moodle(tmp_path):
    choice = [f"--exercise={PUZZLE.id}", "--exercise=torus-step", f"--out={tmp_path / 'task'}"]
    main(["assign", "--lang=de", *choice])
    drawn, written = PUZZLE.points, find_exercise("torus-step").points
    sheet = sheet_file(tmp_path, "de", [[1, "Anna", "", "100", ""]])
    graded_class(tmp_path, {"Anna.ipynb": FULL}, sheet=sheet).write()
    results = json.loads((tmp_path / "out/results.json").read_text("utf-8"))
    assert drawn < written and results["maximum"] == {PUZZLE.id: drawn, "torus-step": written}
    assert rows(tmp_path / "out/moodle.csv", ",")[1][2] == f"{100 * drawn / (drawn + written):.2f}"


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


def test_the_same_text_gets_a_remark_unless_it_follows_the_lesson(language):
    exercise = find_exercise("life-step")
    (lesson,) = (SHIPPED / language).glob("04-*.ipynb")
    example = max(read_notebook(lesson.read_bytes()).code, key=len)
    own = re.sub(r"\b(row|col)\b", r"meine_\1", exercise.solution)
    codes = {
        "Anna": own + "  # geschafft",
        "Ben": own.replace("\n", " \n\n") + "  # geschafft",
        "Cem": own + "  # fertig",
        **dict.fromkeys(("Dana", "Emil"), exercise.solution),
        **dict.fromkeys(("Finn", "Gina"), f"def life_step(grid):  # meins\n{example}"),
    }
    scores = {name: {exercise.id: Score(0, False, None, "", code=codes[name])} for name in codes}
    everybody = [Pupil(HandIn(name, []), scores=scores[name]) for name in codes]
    found = list(same_answers(everybody, Assignment(language, "T", (Item(exercise),))))
    assert [pupil.name for pupil, _remark in found] == ["Anna", "Ben"]
    assert "Anna, Ben" in found[0][1] and len(example) > 200
