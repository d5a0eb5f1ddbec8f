"""Whole classes for the tests. Their exercises are puzzles, so no code has to run."""

import asyncio
import csv
import io
import json
import shutil

from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.worksheets import create_assignment
from lifelab.classroom.grading import grade_class
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.classroom.handing_in import notebook, write_all, zipped

PUZZLE, OTHER = find_exercise("row-of-four"), find_exercise("still-life-six")
ASSIGNMENT = Assignment("de", "Test", (Item(PUZZLE), Item(OTHER)))
MISTAKE = PUZZLE.wrong_answers[0]
OPEN = f'puzzle("{OTHER.id}")'
HALF = notebook(puzzle_call(PUZZLE.id, PUZZLE.solution))
FULL = notebook(puzzle_call(PUZZLE.id, PUZZLE.solution), puzzle_call(OTHER.id, OTHER.solution))
WRONG = notebook(puzzle_call(PUZZLE.id, MISTAKE.answer), OPEN)
CLASS = {
    "Jörg Weiß_1_assignsubmission_file/a.ipynb": WRONG,
    "Jörg Weiß_1_assignsubmission_file/b.ipynb": HALF,
    "Ли Ян_2_assignsubmission_file/a.ipynb": FULL,
    "Ли Ян_3_assignsubmission_file/a.ipynb": WRONG,
    "=1+1;<i>_4_assignsubmission_file/a.ipynb": WRONG,
    "Leer_5_assignsubmission_file/a.ipynb": b"",
}
HEADINGS = {
    "de": ("ID", "Vollständiger Name", "Bewertung", "Bestwertung", "Feedback als Kommentar"),
    "ru": (
        "Идентификатор",
        "Полное имя",
        "Оценка",
        "Максимальная оценка",
        "Отзыв в виде комментария",
    ),
}
PARTICIPANT = {"de": "Teilnehmer/in", "ru": "Участник"}


def assign(folder, language, *more):
    choice = [f"--exercise={PUZZLE.id}", f"--exercise={OTHER.id}", "--points=1"]
    choice.append(f"--points={PUZZLE.id}=0.5")
    assert main(["assign", "--lang", language, *choice, "--out", str(folder / "task"), *more]) == 0
    return folder / "task"


def assign_in_words(folder, language, *more):
    """A puzzle for 1 point, and a question for 3 that the teacher marks."""
    question = 'format = 1\nkind = "free"\ntitle = "Warum?"\ntask = "?"\nsolution = "Darum."'
    write_all(folder, {"why.toml": question.encode()})
    choice = [f"--exercise={PUZZLE.id}", f"--exercise={folder / 'why.toml'}"]
    choice += ["--points=1", "--points=why=3", f"--out={folder / 'task'}"]
    assert main(["assign", "--lang", language, *choice, *more]) == 0
    return folder / "task"


def answered(task, name, words=""):
    """The worksheet of `assign_in_words`, with the puzzle solved."""
    sheet = json.loads((task / "worksheet.ipynb").read_bytes())
    for cell in sheet["cells"]:
        if cell["metadata"].get("lifelab", {}).get("role") == "answer":
            cell["source"] = words
    added = notebook(f'my_name = "{name}"', puzzle_call(PUZZLE.id, PUZZLE.solution))
    return json.dumps(sheet | {"cells": json.loads(added)["cells"] + sheet["cells"]}).encode()


def worksheet(folder, name, title, ids):
    """An assignment's worksheet with only the name filled in."""
    items = tuple(Item(find_exercise(each)) for each in ids)
    create_assignment(Assignment("de", title, items), folder)
    blank = (folder / "worksheet.ipynb").read_text("utf-8")
    return blank.replace('my_name = \\"\\"', f'my_name = \\"{name}\\"').encode()


def grade(folder, language, files=CLASS, *more):
    if not (folder / "task").exists():
        assign(folder, language)
    handins = write_all(folder, {"class.zip": zipped(files)}) / "class.zip"
    before = handins.read_bytes()
    code = main(["grade", str(folder / "task"), str(handins), "--out", str(folder / "out"), *more])
    assert (code, handins.read_bytes()) == (0, before)
    return folder / "out"


def graded_class(folder, files, source="in", sheet=None):
    """Of these files alone, in a folder or a ZIP, for the assignment `task`."""
    shutil.rmtree(folder / source, ignore_errors=True)
    if source.endswith(".zip"):
        write_all(folder, {source: zipped(files)})
    else:
        write_all(folder / source, files)
    return asyncio.run(grade_class(folder / "task", [folder / source], folder / "out", sheet))


def pupils(out):
    found = json.loads((out / "results.json").read_text("utf-8"))["pupils"]
    return {pupil["name"]: pupil for pupil in found}


def rows(path, delimiter):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def sheet_file(folder, language, lines, encoding="utf-8-sig", delimiter=",", headings=None):
    with (folder / "sheet.csv").open("w", encoding=encoding, newline="") as file:
        table = [(f"{PARTICIPANT[language]}{number}", *rest) for number, *rest in lines]
        csv.writer(file, delimiter=delimiter).writerows([headings or HEADINGS[language], *table])
    return folder / "sheet.csv"
