"""The results folder. The exercises here are puzzles, so no kernel has to start."""

import json
import shutil
from pathlib import Path

import pytest

from lifelab.app.cli import main
from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.puzzle_calls import puzzle_call
from tests.classroom.classes import (
    CLASS,
    FULL,
    HALF,
    MISTAKE,
    OTHER,
    PUZZLE,
    grade,
    pupils,
    rows,
    worksheet,
)
from tests.classroom.handing_in import COUNT, notebook, write_all, zipped


def test_the_table_suits_excel_and_keeps_every_hand_in(tmp_path, language):
    table = rows(grade(tmp_path, language) / "points.csv", ";")
    assert [row[:5] for row in table[1:]] == [
        ["'=1+1;<i>", "0", "0", "0", "0"],
        ["Jörg Weiß", "0,5", "0", "0,5", "33,3"],
        ["Leer", "", "", "", ""],
        ["Ли Ян", "0,5", "1", "1,5", "100"],
        ["Ли Ян", "0", "0", "0", "0"],
    ]
    assert table[0][1] == f"{PUZZLE.id}: {PUZZLE.title} (0,5)"
    assert len({row[5] for row in table[1:]}) == 4  # none, twice, unreadable, namesake
    assert not any(cell.startswith(tuple("=+-@")) for row in table for cell in row)


def test_the_pages_count_mistakes_and_keep_names_as_text(tmp_path, language):
    out = grade(tmp_path, language)
    mistake = find_mistake(MISTAKE.mistake)
    report = (out / "report.html").read_text("utf-8")
    share = {"de": "2 von 4", "ru": "2 из 4"}[language]
    assert f"{share}: {mistake.title}" in report
    assert lesson_name(mistake.lesson) in report
    pages = [path.read_text("utf-8") for path in (out / "feedback").iterdir()]
    assert len(pages) == len(CLASS) - 1  # Jörg has one for both notebooks
    assert sum(str(mistake.message)[:20] in page and "<img" in page for page in pages) == 2
    assert not any(
        "<i>" in page or "<script" in page or '="http' in page for page in [report, *pages]
    )
    pupils = json.loads((out / "results.json").read_text("utf-8"))["pupils"]
    assert [pupil["status"] for pupil in pupils if not pupil["points"]] == ["empty"]


def test_results_never_go_among_the_hand_ins(tmp_path):
    grade(tmp_path, "de")
    handins = write_all(tmp_path / "in", {"Anna.ipynb": FULL})
    assert main(["grade", str(tmp_path / "task"), str(handins), "--out", str(handins)]) == 1
    assert [path.name for path in handins.iterdir()] == ["Anna.ipynb"]


def test_a_pupils_notebooks_make_one_row_with_the_best_of_each_exercise(tmp_path):
    other = notebook(puzzle_call(OTHER.id, OTHER.solution), puzzle_call(PUZZLE.id, MISTAKE.answer))
    files = {"Anna/a.ipynb": HALF, "Anna/b.ipynb": other, "Anna/c.ipynb": b"{", "Ben.ipynb": HALF}
    anna, ben = pupils(grade(tmp_path, "de", files)).values()
    assert anna["points"] == {PUZZLE.id: 0.5, OTHER.id: 1}
    assert [remark[:24] for remark in anna["remarks"]] == [
        "Mehrere Notebooks ergebe",
        "Anna/c.ipynb: Die Datei ",
    ]
    assert ben["remarks"] == [f"In der Abgabe fehlt: {OTHER.title}."]


def test_a_working_folder_is_one_row_and_a_later_lesson_earns_nothing(tmp_path):
    lessons = Path(__file__).parents[3] / "notebooks/de"
    folder = {f"de/{path.name}": path.read_bytes() for path in lessons.glob("*.ipynb")}
    later = json.loads(folder["de/06-verblassen.ipynb"])
    later["cells"] += json.loads(notebook(COUNT))["cells"]
    first = folder["de/01-regeln.ipynb"].decode()
    answered = json.dumps(puzzle_call(PUZZLE.id, PUZZLE.solution))[1:-1]
    folder |= {
        "de/06-verblassen.ipynb": json.dumps(later).encode(),
        "de/01-regeln.ipynb": first.replace(f'puzzle(\\"{PUZZLE.id}\\")', answered).encode(),
        "lifelab-work.json": b'{"format": 1}',
    }
    main(["assign", "--lang=de", f"--exercise={PUZZLE.id}", "--exercise=count-neighbours",
          "--points=1", f"--out={tmp_path / 'task'}"])  # fmt: skip
    saved = write_all(tmp_path, {"lifelab-Anna Müller-2026-12-25.lifelab": zipped(folder)})
    source = next(saved.glob("*.lifelab"))
    assert main(["grade", str(tmp_path / "task"), str(source), f"--out={tmp_path / 'out'}"]) == 0
    (anna,) = pupils(tmp_path / "out").values()
    assert (anna["name"], anna["remarks"]) == ("Anna Müller", [])
    assert anna["points"] == {PUZZLE.id: 1, "count-neighbours": 0}


def test_saved_work_without_an_answer_is_a_pupil_with_0(tmp_path):
    saved = zipped({"lifelab-work.json": b'{"format": 1, "modified": {}}'})
    files = {"lifelab-Anna-2026-12-25.zip": saved, "Ben_1_assignsubmission_file/x.lifelab": saved}
    found = pupils(grade(tmp_path, "de", files))
    assert list(found) == ["Anna", "Ben"]
    for pupil in found.values():
        assert (pupil["status"], pupil["points"]) == ("graded", {PUZZLE.id: 0, OTHER.id: 0})
        assert pupil["remarks"][0].startswith("Keine Aufgabe ist bearbeitet.")


@pytest.mark.parametrize("names_its_assignment", [True, False])
def test_another_assignments_worksheet_is_no_zero(tmp_path, capsys, names_its_assignment):
    def sheet(name, *exercises):
        content = json.loads(worksheet(tmp_path / name, "Anna", "Woche 1", exercises))
        if not names_its_assignment:
            content["metadata"]["lifelab_worksheet"] = {"format": 1}
        return json.dumps(content).encode()

    files = {
        "Anna_1_assignsubmission_file/w.ipynb": sheet("other", "next-state"),
        "Anna B_2_assignsubmission_file/w.ipynb": sheet("overlap", PUZZLE.id, "next-state"),
        "Anna C_3_assignsubmission_file/w.ipynb": sheet("more", PUZZLE.id, OTHER.id, "next-state"),
    }
    capsys.readouterr()
    out = grade(tmp_path, "de", files)
    found = list(pupils(out).values())
    assert [each["status"] for each in found] == ["wrong-notebook", "wrong-notebook", "graded"]
    assert len(found[2]["remarks"]) == 2  # another worksheet, and nothing answered
    told = capsys.readouterr().out
    assert told.index("2 von 3 Abgaben") < told.index("Bewertete Abgaben")
    report = (out / "report.html").read_text("utf-8")
    assert report.index("2 von 3 Abgaben") < report.index("Bewertete Abgaben")


def test_earlier_results_and_the_teachers_files_are_no_pupils(tmp_path):
    out = grade(tmp_path, "de")
    grade(tmp_path, "de")
    write_all(tmp_path / "in", {"Anna.ipynb": FULL, "Ben.pdf": b"%PDF"})
    shutil.copytree(out, tmp_path / "in/letzte Woche")
    (tmp_path / "task").rename(tmp_path / "in/task")
    main(["grade", str(tmp_path / "in/task"), str(tmp_path / "in"), f"--out={tmp_path / 'new'}"])
    assert list(pupils(tmp_path / "new")) == ["Anna", "Ben"]
