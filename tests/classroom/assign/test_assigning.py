import base64
import json
import re
import zlib
from dataclasses import replace

import nbformat
import pytest

from lifelab import LifeError
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import Assignment, Item, read_assignment
from lifelab.classroom.assign.own_files import start_own_exercise, template
from lifelab.classroom.assign.twins import fresh
from lifelab.classroom.assign.worksheets import create_assignment
from lifelab.exercises.families import all_families, instance_of
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import speaking, switch_language
from tests.classroom.run.quick import quick_runner  # noqa: F401
from tests.headless import executed

TITLES = {"de": "Übung für Klasse 9: Zellen zählen", "ru": "Самостоятельная работа, 9 «Б»"}


def assign(folder, *arguments, language="de"):
    return main(["assign", "--lang", language, "--out", str(folder), *map(str, arguments)])


def results(folder):
    return json.loads((folder / "results.json").read_text(encoding="utf-8"))["pupils"]


def test_listing_and_preview_follow_the_filters(capsys, language):
    assert main(["assign", "--lang", language, "--list", "--lesson", "1", "--kind", "draw"]) == 0
    listed = re.findall(r"^  (\S+)", capsys.readouterr().out, re.MULTILINE)
    assert listed == [e.id for e in all_exercises() if (e.lesson, e.kind) == (1, "draw")] != []
    assert main(["assign", "--lang", language, "--preview"]) == 0
    shown = capsys.readouterr().out
    assert all(str(exercise.title) in shown for exercise in all_exercises())
    assert "def life_step" in shown


@pytest.mark.slow
@pytest.mark.usefixtures("quick_runner")
def test_the_whole_course_as_one_assignment(tmp_path):
    """Every solution gets its points, and the untouched worksheet gets none."""
    fresh_ids = [
        f"{name}-3" for name, each in all_families().items() if each.instance(3).kind != "free"
    ]
    lessons = [f"--lesson={n}" for n in {exercise.lesson for exercise in all_exercises()}]
    lessons += [f"--exercise={name}" for name in fresh_ids]
    assert assign(tmp_path, *lessons, "--points=2", "--points=life-step=0,5") == 0
    notebooks = [str(tmp_path / name) for name in ("solutions.ipynb", "worksheet.ipynb")]
    assert main(["grade", str(tmp_path), *notebooks, "--out", str(tmp_path / "out")]) == 0
    solved, untouched = results(tmp_path / "out")
    ids = [exercise.id for exercise in all_exercises()] + fresh_ids
    assert solved["points"] == dict.fromkeys(ids, 2) | {"life-step": 0.5}
    waiting = {"thaw-trail": "helper-unwritten"}  # its starter reaches the pupil's `fade`
    assert untouched["mistakes"] == dict.fromkeys(ids, "not-attempted") | waiting


@pytest.mark.usefixtures("quick_runner")
def test_an_own_exercise_works_without_its_file_and_hides_its_solution(tmp_path, language):
    own, task = tmp_path / "top.toml", tmp_path / "task"
    own.write_text(start_own_exercise(template("function"), tmp_path).read_text("utf-8"), "utf-16")
    assert assign(task, "--exercise", own, "--lesson=1", "--no-hints", language=language) == 0
    own.unlink()
    sheet = nbformat.read(task / "worksheet.ipynb", 4)
    nbformat.validate(sheet)
    text = "\n".join(cell.source for cell in sheet.cells)
    carried = zlib.decompress(base64.b64decode(re.search(r"worksheet\('(.*)'\)", text)[1])).decode()
    assert "grid[0]" not in text + carried
    assert find_exercise("next-state").solution not in text

    sheet.cells[1].source = sheet.cells[1].source.replace('""', '"Jo Ёж"')
    sheet.cells += map(
        nbformat.v4.new_code_cell,
        [
            "wrong = check('top', lambda grid: sum(grid[-1]))\n"
            "assert not wrong.passed and wrong.counterexample",
            "def top_row(grid): return grid[0].count(1)\nassert check('top', top_row).passed",
        ],
    )
    executed(sheet, tmp_path)
    nbformat.write(sheet, tmp_path / "worksheet (1).ipynb")
    assert main(["grade", str(task), str(tmp_path), "--out", str(task / "out")]) == 0
    (pupil,) = results(task / "out")
    assert (pupil["name"], pupil["points"]["top"], sum(pupil["points"].values())) == ("Jo Ёж", 3, 3)


def test_fresh_tasks_follow_the_seed_and_the_worksheet_holds_no_solution(tmp_path, capsys):
    assert assign(tmp_path, "--lesson=3", "--lesson=6", "--fresh", "--points=other-fade=9") == 0
    made = read_assignment(tmp_path)
    assert [item.id for item in made.items] == [fresh(item, made.seed).id for item in made.items]
    assert {fresh(made.items[0], seed).id for seed in range(9)} != {made.items[0].id}
    points = {instance_of(item.id)[0].id: item.points for item in made.items}
    assert points == {"mend-window": 3, "other-neighbours": 6, "other-fade": 9, "mend-health": 3}
    sheet = "\n".join(c.source for c in nbformat.read(tmp_path / "worksheet.ipynb", 4).cells)
    assert str(made.seed) not in sheet
    for exercise in (item.exercise for item in made.items):
        assert exercise.starter in sheet and exercise.solution not in sheet
    assert assign(tmp_path / "later", "--lesson=12", "--fresh") == 1
    assert "1 bis 8" in capsys.readouterr().err


def test_an_assignment_keeps_its_identity_and_options(tmp_path):
    def identity():
        return nbformat.read(tmp_path / "worksheet.ipynb", 4).metadata.lifelab_worksheet.assignment

    items = (Item(find_exercise("life-step")),)
    made = Assignment("ru", "T", items, shuffled=True, follow_through=False, test=True)
    create_assignment(made, tmp_path)
    assert replace(read_assignment(tmp_path), items=items) == made
    assert identity() == made.identity != Assignment("ru", "T", items, seed=made.seed).identity
    assert main(["assign", "--update", str(tmp_path)]) == 0
    assert identity() == made.identity


def test_nothing_that_a_teacher_edited_is_overwritten(tmp_path, capsys):
    assign(tmp_path, "--exercise=life-step", "--points=1")
    path = tmp_path / "assignment.toml"
    edited = path.read_text("utf-8").replace("points = 1", "points = 2,5")
    path.write_text(edited, "utf-8")
    (tmp_path / "worksheet.ipynb").write_text("mine")
    (tmp_path / "try-out.ipynb").write_text("tried")
    assert assign(tmp_path, "--lesson=1") == 1
    assert "anderen Ordner" in capsys.readouterr().err
    assert main(["assign", "--update", str(tmp_path)]) == 0
    assert "earlier-1" in capsys.readouterr().out
    assert (tmp_path / "earlier-1/worksheet.ipynb").read_text() == "mine"
    assert "Punkte: 2,5" in (tmp_path / "worksheet.ipynb").read_text("utf-8")
    assert (tmp_path / "earlier-1/try-out.ipynb").read_text() == "tried"
    assert "Punkte: 2,5" in (tmp_path / "try-out.ipynb").read_text("utf-8")
    assert path.read_text("utf-8") == edited


@pytest.mark.parametrize(
    "arguments",
    [[], ["--lesson=99"], ["--exercise=life-stop"], ["--exercise=none.toml"],
     ["--lesson=1", "--points=nan"], ["--lesson=1", "--points=0"], ["--lesson=1", "--points=x=1"]],
)  # fmt: skip
def test_a_bad_choice_writes_nothing(tmp_path, capsys, arguments):
    assert assign(tmp_path / "task", *arguments) == 1
    assert capsys.readouterr().err
    assert not (tmp_path / "task").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "ansi"])
def test_the_assignment_reads_the_same_from_notepad(tmp_path, language, encoding):
    assign(tmp_path, "--lesson=1", "--title", TITLES[language], language=language)
    path, before = tmp_path / "assignment.toml", read_assignment(tmp_path)
    encoding = {"de": "cp1252", "ru": "cp1251"}[language] if encoding == "ansi" else encoding
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    after = read_assignment(tmp_path)
    assert (after.title, after.seed, after.total) == (TITLES[language], before.seed, before.total)
    switch_language("en")  # the command takes the file's own language
    assert main(["assign", "--update", str(tmp_path)]) == 0
    assert TITLES[language] in (tmp_path / "print.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("points =", "pionts =", "pionts.*points"),
        ("points = 1", "points = -1", "from 0 to"),
        ("points = 1", "points = true", "from 0 to"),
        ("format = 3", "format = 4", "Update lifelab"),
        ("hints = true", 'hints = "nein"', "hints = true"),
        ('"de"', "de", "line 3"),
        ('"life-step"', '"life-stop"', "life-step"),
        ("points = 1", '[[exercises]]\nid = "life-step"', "Two exercises"),
    ],
)
def test_a_faulty_assignment_names_the_cause(tmp_path, old, new, cause):
    assign(tmp_path, "--exercise=life-step", "--points=1")
    path = tmp_path / "assignment.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with speaking("en"), pytest.raises(LifeError, match=cause):
        read_assignment(tmp_path)
