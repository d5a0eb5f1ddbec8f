"""A correction follows its hand-in, never reaches another pupil, and is never dropped unseen."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import Assignment, Item, to_toml
from lifelab.classroom.collect.assignment_file import ENDING, packed
from lifelab.classroom.report.corrections import read_corrections
from lifelab.classroom.report.recognising import Trace, recognise
from lifelab.exercises.puzzle_calls import puzzle_call
from tests.classroom.classes import (
    FULL,
    MISTAKE,
    OPEN,
    OTHER,
    PUZZLE,
    WRONG,
    assign,
    grade,
    graded_class,
    pupils,
    rows,
    sheet_file,
)
from tests.classroom.handing_in import notebook, write_all, zipped

COMMENT = "=<b>Fast</b> [so]. Gut."


def work(sign, name=""):
    """The same wrong answer in notebooks that differ elsewhere."""
    return notebook(
        f'my_name = "{name}"', f"# {sign}", puzzle_call(PUZZLE.id, MISTAKE.answer), OPEN
    )


A, B, C, X, Y = map(work, "ABCXY")
FOLDERS = {"Lea/w.ipynb": A, "Ben/w.ipynb": B, "Cem/w.ipynb": C}
LOOSE = {"worksheet (1).ipynb": A, "worksheet (2).ipynb": B, "worksheet.ipynb": C}
MOODLE = {
    f"{name[:3]}_{n}_assignsubmission_file/w.ipynb": FOLDERS[name] for n, name in enumerate(FOLDERS)
}
TWINS = {"Lea/w.ipynb": A, "Ben/w.ipynb": A, "Cem/w.ipynb": C}


def changed(files, *new):
    """Without the first file, and with these pairs of path and content."""
    return dict([*list(files.items())[1:], *new])


def corrected(folder, files):
    """Gives the first file's pupil a quarter of a point."""
    items = (Item(PUZZLE, 0.5), Item(OTHER))
    write_all(folder, {"task/assignment.toml": to_toml(Assignment("de", "T", items)).encode()})
    graded = graded_class(folder, files)
    (pupil,) = (each for each in graded.results.pupils if each.file == next(iter(files)))
    graded.correct(pupil, PUZZLE.id, 0.25, COMMENT)
    return graded


def receivers(graded):
    return [each.name for each in graded.results.pupils if each.comment(PUZZLE.id)]


@pytest.mark.parametrize(
    ("before", "after", "receiver"),
    [
        # Renamed or repacked
        (LOOSE, changed(LOOSE, ("Lea.ipynb", A)), "Lea"),
        (LOOSE, dict(zip(LOOSE, (B, A, C), strict=True)), "worksheet (2)"),
        (FOLDERS, changed(FOLDERS, ("Lea Koch/w.ipynb", A)), "Lea Koch"),
        (MOODLE, LOOSE, "worksheet (1)"),
        (FOLDERS, MOODLE, "Lea"),
        (FOLDERS, {"Lea.ipynb": A}, "Lea"),
        ({"worksheet.ipynb": A}, FOLDERS, "Lea"),
        (TWINS, changed(TWINS, ("Lea Koch/w.ipynb", A)), "Lea Koch"),
        # Handed in again, with the same answer
        (FOLDERS, changed(FOLDERS, ("Lea/neu.ipynb", X)), "Lea"),
        (MOODLE, {"Lea_0_assignsubmission_file/neu.ipynb": X}, "Lea"),
        # Somebody else, or nobody can tell
        (FOLDERS, {"Lea/w.ipynb": X, "Ida/w.ipynb": Y}, None),
        (FOLDERS, {"Lea/w.ipynb": A, "Ida/w.ipynb": Y}, None),
        (FOLDERS, {"Lea/w.ipynb": X}, None),
        (FOLDERS, {"Ida/w.ipynb": A}, None),
        (FOLDERS, changed(FOLDERS, ("Lea/w.ipynb", X), ("Ida/w.ipynb", A)), None),
        (LOOSE, changed(LOOSE, ("worksheet (1).ipynb", X)), None),
        (MOODLE, changed(MOODLE, ("Lea_9_assignsubmission_file/w.ipynb", A)), None),
        (TWINS, changed(TWINS), None),
        (TWINS, {"Benno/w.ipynb": A, "Cem/w.ipynb": C}, None),
    ],
)
def test_whom_a_correction_reaches(tmp_path, before, after, receiver):
    corrected(tmp_path, before)
    again = graded_class(tmp_path, after, "class.zip")
    assert receivers(again) == ([receiver] if receiver else [])
    assert len(again.results.unmatched) == (0 if receiver else 1)


TRACES = st.builds(
    Trace,
    st.sampled_from(["", "Lea", "Ben", "Cem"]),
    st.just(""),
    st.text("abc", min_size=1, max_size=2),
    st.tuples(st.sampled_from("1234")),
)


@given(st.lists(TRACES, min_size=1, unique_by=lambda each: each.path), st.data())
def test_as_classmates_leave_nobody_is_taken_for_another(then, data):
    now = data.draw(st.lists(st.sampled_from(then), min_size=1, unique=True))
    for own in then:
        assert recognise(own, tuple(then), tuple(now)) == (now.index(own) if own in now else None)


def test_one_that_matches_nobody_is_put_before_the_teacher(tmp_path):
    corrected(tmp_path, FOLDERS)
    files = changed(FOLDERS, ("Koch/w.ipynb", X))
    graded = graded_class(tmp_path, files)
    assert "Ihre Punkte und Kommentare für Lea passen hier zu keiner" in " ".join(
        graded.write().notes
    )
    assert "für Lea passen" in (graded.out / "report.html").read_text("utf-8")
    graded.give(graded.results.unmatched[0], graded.results.pupils[-1])
    graded = graded_class(tmp_path, files)
    assert (receivers(graded), graded.results.unmatched) == (["Koch"], [])
    graded.correct(graded.results.pupils[-1], PUZZLE.id, None, "")
    graded.update()
    assert (receivers(graded), graded.results.unmatched) == ([], [])


def test_corrections_survive_grading_again_and_reach_every_file(tmp_path, language):
    files = {"Anna.ipynb": WRONG, "Ben.ipynb": WRONG}
    assign(tmp_path, language, "--marks=1-6")
    graded = graded_class(tmp_path, files)
    graded.correct(graded.results.pupils[0], PUZZLE.id, 0.25, COMMENT)
    graded.correct(graded.results.pupils[0], OTHER.id, 1, "")
    comment = ""
    for _again in range(2):
        sheet = sheet_file(tmp_path, language, [[1, "Anna", "", "6,00", comment]])
        out = grade(tmp_path, language, files, "--moodle", str(sheet))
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
    corrected(tmp_path, FOLDERS)

    def lea(data):
        results = graded_class(tmp_path, FOLDERS | {"Lea/w.ipynb": data}).results
        return results.pupils[-1].points(PUZZLE.id), len(results.unmatched)

    other = notebook(puzzle_call(PUZZLE.id, [[1] * len(row) for row in PUZZLE.solution]))
    assert [lea(data) for data in (other, FULL, A)] == [(0, 1), (0.5, 0), (0.25, 0)]


def test_saves_at_once_lose_none(tmp_path):
    assign(tmp_path, "de")
    files = {f"pupil{n}.ipynb": notebook(OPEN, f"# {n}") for n in range(50)}

    def correct_all(desk, key):
        for pupil in desk.results.pupils:
            desk.correct(pupil, key, 0.25, "")

    with ThreadPoolExecutor(2) as threads:
        desks = [first := graded_class(tmp_path, files), replace(first)]
        list(threads.map(correct_all, desks, (PUZZLE.id, OTHER.id)))
    desks[0].update()
    assert [pupil.total for pupil in desks[0].results.pupils] == [0.5] * 50


def test_the_teacher_settles_whose_work_it_is_once(tmp_path):
    files = {
        "worksheet.ipynb": A,  # Cem's second
        "Cem/w.ipynb": FULL,
        "Ben/w.ipynb": work("B", "Benno B."),
        "Dana/w.ipynb": work("D", "Emil"),
        "Montag/Finn.ipynb": X,
        "Montag/Gina.ipynb": Y,
        "Montag/Bild.png": b"",
    }
    names = {"worksheet.ipynb": "cem", "Dana/w.ipynb": "Dana"}
    names |= {"Montag/Finn.ipynb": "Finn", "Montag/Gina.ipynb": "Gina"}
    assign(tmp_path, "de")
    graded = graded_class(tmp_path, files)
    unclear = [
        each for pupil in graded.results.pupils if pupil.doubts for each in pupil.handin.shown
    ]
    assert {each.path for each in unclear} == set(names)
    for document in unclear:
        graded.settle(document, names[document.path])
    files["Kopie.ipynb"] = files.pop("worksheet.ipynb")
    found = graded_class(tmp_path, files, "class.zip").results.pupils
    assert [(each.name, len(each.handin.shown), each.doubts) for each in found] == [
        ("Ben", 1, []), ("Cem", 2, []), ("Dana", 1, []), ("Finn", 1, []), ("Gina", 1, []),
    ]  # fmt: skip


def test_the_command_opens_an_assignment_that_was_saved_as_one_file(tmp_path, capsys):
    corrected(tmp_path, FOLDERS)
    write_all(tmp_path, {f"blatt{ENDING}": packed(tmp_path / "task"), f"x{ENDING}": zipped({})})
    (tmp_path / "task").rename(tmp_path / "gone")
    rest = [str(tmp_path / "in"), f"--out={tmp_path / 'new'}", "--lang=de"]
    assert main(["grade", str(tmp_path / f"blatt{ENDING}"), *rest]) == 0
    assert pupils(tmp_path / "new")["Lea"]["corrections"][PUZZLE.id]["comment"] == COMMENT
    assert main(["grade", str(tmp_path / f"x{ENDING}"), *rest]) == 1
    assert "kein gesichertes Arbeitsblatt" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["corrections.json", "corrections/x.json"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [({"format": 3}, "newer lifelab"), ({"format": 1}, "damaged"), ([], "damaged")],
)
def test_corrections_that_cannot_be_read_are_refused(tmp_path, name, data, cause):
    with pytest.raises(LifeError, match=cause):
        read_corrections(write_all(tmp_path, {name: json.dumps(data).encode()}))
