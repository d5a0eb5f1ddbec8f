"""The results folder. The exercises here are puzzles, so no kernel has to start."""

import csv
import io
import json

import pytest

from lifelab import LifeError
from lifelab.app.cli import main
from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.report.moodle import read_sheet
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.classroom.handing_in import notebook, write_all, zipped

PUZZLE, OTHER = find_exercise("row-of-four"), find_exercise("still-life-six")
MISTAKE = PUZZLE.wrong_answers[0]
HALF = notebook(puzzle_call(PUZZLE.id, PUZZLE.solution))
FULL = notebook(puzzle_call(PUZZLE.id, PUZZLE.solution), puzzle_call(OTHER.id, OTHER.solution))
WRONG = notebook(puzzle_call(PUZZLE.id, MISTAKE.answer))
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


def grade(folder, language, files=CLASS, *more):
    choice = [f"--exercise={PUZZLE.id}", f"--exercise={OTHER.id}", f"--points={PUZZLE.id}=0.5"]
    main(["assign", "--lang", language, *choice, "--out", str(folder / "task")])
    handins = write_all(folder, {"class.zip": zipped(files)}) / "class.zip"
    before = handins.read_bytes()
    code = main(["grade", str(folder / "task"), str(handins), "--out", str(folder / "out"), *more])
    assert (code, handins.read_bytes()) == (0, before)
    return folder / "out"


def rows(path, delimiter):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=delimiter))


def sheet_file(folder, language, lines, encoding="utf-8-sig", delimiter=","):
    with (folder / "sheet.csv").open("w", encoding=encoding, newline="") as file:
        table = [(f"{PARTICIPANT[language]}{number}", *rest) for number, *rest in lines]
        csv.writer(file, delimiter=delimiter).writerows([HEADINGS[language], *table])
    return folder / "sheet.csv"


def test_the_table_suits_excel_and_keeps_every_hand_in(tmp_path, language):
    table = rows(grade(tmp_path, language) / "points.csv", ";")
    assert [row[:5] for row in table[1:]] == [
        ["'=1+1;<i>", "0", "0", "0", "0"],
        ["Jörg Weiß", "0", "0", "0", "0"],
        ["Jörg Weiß", "0,5", "0", "0,5", "33,3"],
        ["Leer", "", "", "", ""],
        ["Ли Ян", "0,5", "1", "1,5", "100"],
        ["Ли Ян", "0", "0", "0", "0"],
    ]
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
    assert len(pages) == len(CLASS)
    assert sum(str(mistake.message)[:20] in page and "<img" in page for page in pages) == 3
    assert not any(
        "<i>" in page or "<script" in page or '="http' in page for page in [report, *pages]
    )
    pupils = json.loads((out / "results.json").read_text("utf-8"))["pupils"]
    assert [pupil["status"] for pupil in pupils if not pupil["points"]] == ["empty"]


def test_moodles_worksheet_is_filled_in(tmp_path, language, capsys):
    names = ["Jörg Weiß", "Ли Ян", "Ли Ян", "x", "Leer", "Nie Da", "Ohne Nummer"]
    lines = [[n, name, "", "15,00", ""] for n, name in enumerate(names, start=1)]
    lines[1][2:] = ["3,00", "15,00", "Bravo! lifelab: old"]
    files = CLASS | {"Nummer, Ohne.ipynb": FULL, "Fremd.ipynb": FULL}
    sheet = sheet_file(tmp_path, language, lines, "utf-16", "\t")
    table = rows(grade(tmp_path, language, files, "--moodle", str(sheet)) / "moodle.csv", ",")
    assert tuple(table[0]) == HEADINGS[language]
    assert [row[2] for row in table[1:]] == ["5,00", "15,00", "0,00", "0,00", "", "", "15,00"]
    assert table[2][4].startswith("Bravo! lifelab:") and "old" not in table[2][4]
    assert table[5][4] and not table[6][4]
    told = capsys.readouterr().out
    assert "3,00" in told and "Fremd" in told


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "ansi"])
def test_moodles_worksheet_reads_the_same_from_excel(tmp_path, language, encoding, delimiter):
    name, ansi = {"de": ("Weiß, Jörg", "cp1252"), "ru": ("Ёлкин; Пётр", "cp1251")}[language]
    line = [name, "", "100,00", "a\nb"]
    path = sheet_file(tmp_path, language, [[7, *line]], encoding.replace("ansi", ansi), delimiter)
    assert read_sheet(path).rows == [[f"{PARTICIPANT[language]}7", *line]]


def test_a_sheet_that_cannot_be_filled_is_refused(tmp_path):
    with pytest.raises(LifeError, match="not on a scale"):
        read_sheet(sheet_file(tmp_path, "de", [[7, "Anna", "", "", ""]]))
    with pytest.raises(LifeError, match="not Moodle's grading worksheet"):
        read_sheet(write_all(tmp_path, {"a.csv": b"Name;Note\nAnna;1"}) / "a.csv")


def test_results_never_go_among_the_hand_ins(tmp_path):
    grade(tmp_path, "de")
    handins = write_all(tmp_path / "in", {"Anna.ipynb": FULL})
    assert main(["grade", str(tmp_path / "task"), str(handins), "--out", str(handins)]) == 1
    assert [path.name for path in handins.iterdir()] == ["Anna.ipynb"]
