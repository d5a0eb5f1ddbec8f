"""What goes back to Moodle."""

import html
import re
import zipfile

import pytest

from lifelab import LifeError
from lifelab.classroom.report.moodle_sheet import read_sheet
from tests.classroom.classes import (
    CLASS,
    FULL,
    HALF,
    HEADINGS,
    PARTICIPANT,
    WRONG,
    grade,
    pupils,
    rows,
    sheet_file,
)

GROUP = {"de": "Gruppe", "ru": "Группы"}


def filled(folder, language, files, lines, headings=None):
    sheet = sheet_file(folder, language, lines, headings=headings)
    return rows(grade(folder, language, files, "--moodle", str(sheet)) / "moodle.csv", ",")[1:]


def feedback_files(folder):
    with zipfile.ZipFile(folder / "out/moodle-feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_moodles_worksheet_is_filled_in(tmp_path, language, capsys):
    names = ["Jörg Weiß", "Ли Ян", "Ли Ян", "x", "Leer", "Nie Da", "Ohne Nummer"]
    lines = [[n, name, "", "15,00", ""] for n, name in enumerate(names, start=1)]
    lines[1][2:] = ["3,00", "15,00", "Bravo!"]
    files = CLASS | {"Nummer, Ohne.ipynb": FULL, "Fremd.ipynb": FULL}
    sheet = sheet_file(tmp_path, language, lines, "utf-16", "\t")
    table = rows(grade(tmp_path, language, files, "--moodle", str(sheet)) / "moodle.csv", ",")
    assert tuple(table[0]) == HEADINGS[language]
    assert [row[2] for row in table[1:]] == ["5,00", "15,00", "0,00", "0,00", "15,00"]
    assert table[2][4].startswith("Bravo! lifelab:")
    assert not {"Leer", "Nie Da"} & {row[1] for row in table}
    told = capsys.readouterr().out
    assert "3,00" in told and "Fremd" in told
    assert ": Ли Ян; x." in told  # whose 0 Moodle may pass over
    assert {"de": "Update von Datensätzen", "ru": "Разрешить обновление"}[language] in told
    pages = feedback_files(tmp_path)
    assert sorted(int(name.split("_")[1]) for name in pages) == [1, 2, 3, 4, 5, 7]
    assert "<h1>Jörg Weiß</h1>" in pages["Jörg Weiß_1_assignsubmission_file/feedback.html"]


def test_feedback_files_have_no_underscore_in_the_name(tmp_path):
    grade(tmp_path, "de", {"Anna von_Berg_7_assignsubmission_file_w.ipynb": FULL})
    assert list(feedback_files(tmp_path)) == ["Anna von Berg_7_assignsubmission_file/feedback.html"]


GROUP_FILES = {
    "Team AB 1_2_assignsubmission_file/w.ipynb": FULL,
    "Gleiter_3_assignsubmission_file/w.ipynb": HALF,
    "Standardgruppe_assignsubmission_file/w.ipynb": WRONG,
}
MEMBERS = [
    (1, "Anna", "Team A/B_1"),
    (2, "Ben", "Gleiter"),
    (3, "Cem", "Team A/B_1"),
    (4, "Dana", "Standardgruppe"),
    (5, "Emil", "Team 2"),
]


def test_each_member_gets_the_groups_grade(tmp_path, language):
    lines = [[n, name, "", "15,00", "", group] for n, name, group in MEMBERS]
    table = filled(tmp_path, language, GROUP_FILES, lines, (*HEADINGS[language], GROUP[language]))
    assert [row[2] for row in table] == ["15,00", "5,00", "15,00", "0,00"]
    team = pupils(tmp_path / "out")["Team AB 1"]
    assert (team["moodle_id"], team["members"]) == (None, ["Anna", "Cem"])
    assert sorted(name.split("_")[1] for name in feedback_files(tmp_path)) == ["2", "3"]


@pytest.mark.parametrize("has_group_column", [True, False])
def test_a_loose_hand_ins_feedback_goes_to_no_group(tmp_path, capsys, has_group_column):
    """Emil's number as a participant is that of the group "Gleiter"."""
    lines = [[n, name, "", "15", "", group] for n, name, group in [*MEMBERS[:2], (3, "Emil", "X")]]
    headings = (*HEADINGS["de"], "Gruppe" if has_group_column else "Kurs")
    table = filled(tmp_path, "de", GROUP_FILES | {"Emil.ipynb": FULL}, lines, headings)
    assert table[-1][1:3] == ["Emil", "15.00"]
    assert sorted(name.split("_")[0] for name in feedback_files(tmp_path)) == [
        "Gleiter",
        "Team AB 1",
    ]
    assert "Rückmeldung für Emil; Standardgruppe von Hand" in capsys.readouterr().out


def test_a_draft_gets_a_remark_and_no_cell_is_a_formula(tmp_path, language):
    heading, draft = {
        "de": ("Status", "Entwurf (nicht abgegeben) - "),
        "ru": ("Статус", "Черновик (не отправлен на проверку)"),
    }[language]
    files = {f"{name}_{n}_assignsubmission_file/w.ipynb": FULL for n, name in enumerate("AB")}
    lines = [[0, "A", "", "3", "- gut;=1+1", draft, "=2+2"], [1, "B", "", "3", "", "", "a;@b\n+c"]]
    table = filled(tmp_path, language, files, lines, (*HEADINGS[language], heading, "Online"))
    assert [len(each["remarks"]) for each in pupils(tmp_path / "out").values()] == [1, 0]
    assert [row[-1] for row in table] == ["'=2+2", "a;'@b\n'+c"]
    assert html.unescape(table[0][4]).startswith("- gut;=1+1 lifelab:")
    assert not re.search(
        r'(^|[,;])"?[-=+@]', (tmp_path / "out/moodle.csv").read_text("utf-8"), re.M
    )


def test_a_groups_number_is_no_participants_without_a_group_column_either(tmp_path, capsys):
    table = filled(tmp_path, "de", GROUP_FILES, [[n, name, "", "15", ""] for n, name, _ in MEMBERS])
    assert table == []
    assert "Gleiter; Standardgruppe; Team AB 1 passt keine Zeile" in capsys.readouterr().out


def test_an_older_moodle_gives_each_member_a_folder(tmp_path):
    files = {"Gleiter-Ben_2_assignsubmission_file_/w.ipynb": FULL}
    lines = [[n, name, "", "15", "", group] for n, name, group in MEMBERS[:3]]
    table = filled(tmp_path, "de", files, lines, (*HEADINGS["de"], "Gruppe"))
    assert [row[2] for row in table] == ["15.00"]


def test_with_blind_marking_the_number_tells_pupils_apart(tmp_path, language):
    word = PARTICIPANT[language].replace("/", "")
    files = {
        f"{word}_{n}_assignsubmission_file/w.ipynb": data for n, data in ((8, FULL), (9, FULL))
    }
    headings = [heading for n, heading in enumerate(HEADINGS[language]) if n != 1]
    table = filled(tmp_path, language, files, [[n, "", "3,00", ""] for n in (7, 8, 9)], headings)
    assert [row[1] for row in table] == ["3,00", "3,00"]
    remarks = {name: each["remarks"] for name, each in pupils(tmp_path / "out").items()}
    assert remarks == {f"{word} 8": [], f"{word} 9": []}


def test_grading_again_keeps_what_the_teacher_wrote_anywhere_in_a_comment(tmp_path, language):
    def comment(data, before):
        files = {"Anna_1_assignsubmission_file/w.ipynb": data}
        return filled(tmp_path, language, files, [[1, "Anna", "", "3", before]])[0][4]

    wrong, right = comment(WRONG, ""), comment(FULL, "")
    edited = (
        "Zu lifelab: gut. " + wrong.replace(". ", ". Mündlich: 2/3. ", 1) + " <b>Weiter</b> (so)."
    )
    again = comment(FULL, edited)
    assert again == f"Zu lifelab: gut. {right} Mündlich: 2/3. <b>Weiter</b> (so)."
    assert comment(FULL, again) == again
    empty = {"de": "Die Datei ist leer.", "ru": "Файл пуст."}[language]
    assert comment(FULL, f"lifelab: {empty} Bitte neu!") == f"{right} Bitte neu!"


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
    (tmp_path / "a.csv").write_bytes(b"Name;Note\nAnna;1")
    with pytest.raises(LifeError, match="not Moodle's grading worksheet"):
        read_sheet(tmp_path / "a.csv")
