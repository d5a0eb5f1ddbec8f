"""Every notebook lands with its pupil, or with a remark for the teacher."""

import json
from contextlib import ExitStack
from functools import partial
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.classroom.collect import archives
from lifelab.classroom.collect.archives import File, files_of
from lifelab.classroom.collect.documents import read_documents
from lifelab.classroom.collect.handins import find_handins
from lifelab.classroom.collect.names import name_in
from tests.classroom.classes import ASSIGNMENT, FULL
from tests.classroom.handing_in import notebook, write_all, zipped

LESSONS = ["00-start", "01-regeln", "02-gitter", "03-nachbarn"]


def sheet(name, quote='"'):
    content = json.loads(FULL)
    content["cells"] += json.loads(notebook(f"my_name = {quote}{name}{quote}"))["cells"]
    return json.dumps(content | {"metadata": {"lifelab_worksheet": {"format": 1}}}).encode()


def owners(*entries):
    """An entry is a path, or `path=name field`. Gives "name×files", with "!" for a remark."""
    files = []
    for entry in entries:
        path, has_field, name = entry.partition("=")
        data = sheet(name) if has_field else b"%PDF" if path.endswith(".pdf") else FULL
        files.append(File(("Abgaben", *path.split("/")), partial(BytesIO, data)))
    return described(files)


def found(files):
    return find_handins(read_documents(files, ASSIGNMENT))


def described(files):
    return sorted(
        f"{each.name}×{sum(d.is_work for d in each.documents)}{'!' if each.remarks else ''}"
        for each in found(files)
    )


def lessons(folder):
    return [f"{folder}{name}.ipynb" for name in LESSONS]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("Kopie von worksheet.ipynb", ""),
        ("Copy of worksheet (2).ipynb", ""),
        ("worksheet - Kopie (2).ipynb", ""),
        ("worksheet — копия.ipynb", ""),
        ("worksheet_2.ipynb", ""),
        ("01-regeln-alt-1.ipynb", ""),
        ("lifelab-2026-12-25.zip", ""),
        ("Kopie von Anna von Berg.ipynb", "Anna von Berg"),
        ("Arbeitsblatt von Anna (9a).ipynb", "Anna"),
        ("9b_Ben_Hausaufgabe3_final.ipynb", "Ben"),
        ("Emil.ipynb (1)", "Emil"),
        ("worksheet.Hans", "Hans"),
        ("lifelab-Jo Alt-2026-12-25 (1).lifelab", "Jo Alt"),
        ("Иванов 9Б дз.ipynb", "Иванов"),
        ("Neumann_03-nachbarn.ipynb", "Neumann"),
        ("pupil-07.ipynb", "pupil-07"),
    ],
)
def test_the_name_in_a_files_name(file, name):
    assert name_in(file) == name


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        # 1. A pupil's folder
        ([*lessons("Anna/"), *lessons("Ben/")], "Anna×4 Ben×4"),
        ([*lessons("9a/Anna/lifelab/de/"), "9a/Anna/Wald.ipynb", "9a/Ben.ipynb"], "Anna×5 Ben×1"),
        ([*lessons("07/"), *lessons("08/")], "07×4 08×4"),
        (["Anna/zaehlen.ipynb", "Anna/torus.ipynb", "Ben/x.ipynb"], "Anna×2 Ben×1"),
        (["Lea Koch/w.ipynb=Lea", "Lea Berg/w.ipynb=Lea"], "Lea Berg×1 Lea Koch×1"),
        (["s01/worksheet.ipynb=Lea", "s02/worksheet.ipynb=Lea"], "Lea×1 Lea×1"),
        (["Ben/worksheet.ipynb=Anna", "amueller/w.ipynb=A. Müller"], "Ben×1! amueller×1"),
        (["Ben/worksheet.ipynb=Anna"], "Ben×1!"),
        (["Anna/worksheet.ipynb=Anna", "Anna/worksheet (1).ipynb=Ben"], "Anna×2!"),
        (["Ben_1_assignsubmission_file/w.ipynb=Anna"], "Ben×1!"),
        (["Ben_1_assignsubmission_file/w.ipynb=Anna & Ben"], "Ben×1!"),
        (["Gleiter/Mueller_Anna_amue_12/w.ipynb=Anna Müller"], "Anna Mueller×1"),
        (["Mueller_Anna_amue_12/w.ipynb=Ben Müller", "Koch_Lea_l_k_7/w.ipynb=Lea",
          "Koch_Lea_lk2_8/w.ipynb=Lea"], "Anna Mueller×1! Lea Koch×1 Lea Koch×1"),
        (["Submitted files/Anna/Gleiter/Version 9/w.ipynb=Ben", "Working files/Anna/w.ipynb",
          "Submitted files/Anna/Gleiter/Version 10/w.ipynb=Anna"], "Anna×1"),
        # A class's folder
        (["9a/anna.ipynb", "Klasse 10/ben.ipynb", "9 Б/Вера.ipynb"], "anna×1 ben×1 Вера×1"),
        (["9a/Anna.ipynb", "9b/Anna.ipynb"], "Anna×1 Anna×1"),
        (["Montag/Anna.ipynb", "Montag/Ben.ipynb"], "Anna×1 Ben×1"),
        (["Montag/Anna/w.ipynb", "Montag/Ben.pdf"], "Anna×1 Ben×0"),
        (["Montag/worksheet.ipynb=Anna", "Montag/worksheet (1).ipynb="],
         "Anna×1 Montag/worksheet (1)×1!"),
        (["Montag/a.ipynb=Anna", "Montag/b.ipynb=Ben", "Cem.ipynb"], "Anna×1 Ben×1 Cem×1"),
        (["Montag/Lea K/w.ipynb=Lea", "Montag/Lea B/w.ipynb=Lea", "Cem.ipynb"],
         "Cem×1 Lea B×1 Lea K×1"),
        # 2. The name field
        (["Anna.ipynb=Anna Müller", "worksheet.ipynb=anna mueller"], "Anna Müller×2"),
        (["Anna.ipynb=Anna Müller", "Anna (1).ipynb=Anna Koch"], "Anna Koch×1 Anna Müller×1"),
        (["Anna.ipynb=Anna", "Ben.ipynb=Anna"], "Anna×1 Anna×1!"),
        (["Petrov.ipynb=Пётр Петров"], "Пётр Петров×1"),
        (["Zoo.ipynb=Anna", "Zoo (1).ipynb=Ben", "Zoo (2).ipynb="], "Anna×1 Ben×1 Zoo×1!"),
        (["a.ipynb=Anna und Ben", "b.ipynb=Вера, Глеб", "Cem+Dana.ipynb"],
         "Anna und Ben×1! Cem+Dana×1! Вера, Глеб×1!"),
        (["a.ipynb=Anna Müller, 9b", "Jo Weiß.ipynb=Weiß, Jo"], "Anna Müller, 9b×1 Weiß, Jo×1"),
        # 3. The file's name
        ([*lessons("Anna_"), *lessons("Ben_")], "Anna×4 Ben×4"),
        (["Anna.ipynb", "Anna.pdf", "Ben.pdf"], "Anna×1 Ben×0"),
        (["Zoo.ipynb", "Zoo (1).ipynb"], "Zoo×1 Zoo×1"),
        (["Emil.ipynb (1)", "worksheet.Hans", "Ida", "Jo.IPYNB"], "Emil×1 Hans×1 Ida×1 Jo×1"),
        (["Anna.ipynb=", "Ben/worksheet.ipynb="], "Anna×1! Ben×1"),
        # No name
        (["01-regeln.ipynb", "01-regeln (1).ipynb"], "01-regeln (1)×1! 01-regeln×1!"),
        (["Kopie von worksheet.ipynb=", "9a/worksheet.ipynb="],
         "9a/worksheet×1! Kopie von worksheet×1!"),
    ],
)  # fmt: skip
def test_whose_files_they_are(entries, expected):
    assert " ".join(owners(*entries)) == expected


@pytest.mark.parametrize("field", ['"Anna", "Ben"', '["Anna", "Ben"]', '"Anna"\nmy_name = "Ben"'])
def test_two_names_in_the_field_get_a_remark(field):
    (handin,) = described([File(("in", "w.ipynb"), partial(BytesIO, sheet(field, quote="")))])
    assert handin.endswith("×1!")


def test_a_notebook_gets_its_own_pupils_modules_and_no_others():
    def importing(names):
        return notebook(f"import {names}", json.loads(FULL)["cells"][0]["source"])

    contents = {
        "Anna/w.ipynb": FULL, "Anna/tools.py": b"a = 1", "Anna/old/deep.py": b"",
        "Ben_1_assignsubmission_file_w.ipynb": FULL, "Ben_1_assignsubmission_file_tools.py": b"b",
        "Cem.ipynb": importing("random, mine"), "mine.py": b"from more import x", "more.py": b"x",
        "Dana.ipynb": importing("shared"), "Emil.ipynb": importing("shared"), "shared.py": b"",
        "random.py": b"raise SystemExit",
    }  # fmt: skip
    files = [
        File(("in", *name.split("/")), partial(BytesIO, data)) for name, data in contents.items()
    ]
    assert {h.name: h.notebook(each).modules for h in found(files) for each in h.counting} == {
        "Anna": {"tools.py": "a = 1"},
        "Ben": {"tools.py": "b"},
        "Cem": {"mine.py": "from more import x", "more.py": "x"},
        "Dana": {},
        "Emil": {},
    }


PUPILS = st.lists(
    st.sampled_from(["Anna Müller", "Ben", "Cem Öz", "Вера Ли", "Ida von Berg", "Anna Koch"]),
    min_size=2,
    unique=True,
)
WAYS = st.sampled_from([
    ["{}.ipynb"], ["worksheet_{} (1).ipynb={}"], ["{}.ipynb", "Kopie von {}.ipynb"],
    ["{}/worksheet.ipynb="], ["{}/neu/final.ipynb", "{}/alt.ipynb={}"], ["worksheet.{}"],
    lessons("{}/"), lessons("lifelab-{}-2026-03-01/de/"), lessons("{} "),
])  # fmt: skip


@given(PUPILS, st.data())
def test_each_pupil_gets_one_row_with_all_their_files(names, data):
    entries, expected = [], []
    for name in names:
        folder = data.draw(st.sampled_from(["", "9a/", "Klasse 9b/", "Informatik/10c/"]))
        own = [folder + entry.replace("{}", name) for entry in data.draw(WAYS)]
        entries += own
        expected.append(f"{name}×{len(own)}")
    assert [each.rstrip("!") for each in owners(*entries)] == sorted(expected)


@pytest.mark.parametrize("packed", ["nothing", "the pupil's", "all", "both"])
def test_a_pupils_python_does_not_stop_the_class(tmp_path, monkeypatch, packed):
    monkeypatch.setattr(archives, "MAX_FILES", 20)
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 2000)
    own = {f"env/lib/{n % 9}/{n}.py": b"" for n in range(60)}
    own |= {"env/lib/site-packages/demo.ipynb": FULL, "z/z/z/z/worksheet.ipynb": FULL}
    files = {f"Anna/{name}": data for name, data in own.items()}
    if packed in ("the pupil's", "both"):
        files = {"Anna.zip": zipped(own)}
    files["Ben.pdf"] = b"%PDF"
    source = write_all(tmp_path / "in", files)
    if packed in ("all", "both"):
        source = write_all(tmp_path, {"in.zip": zipped(files)}) / "in.zip"
    with ExitStack() as stack:
        assert described(files_of([source], stack)) == ["Anna×1", "Ben×0"]


def test_a_pupils_zip_beyond_the_limits_is_one_row(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 10)
    many = zipped({f"{n}.ipynb": FULL for n in range(11)})
    with ExitStack() as stack:
        files = files_of([write_all(tmp_path, {"Anna.zip": many, "Ben.ipynb": FULL})], stack)
        anna, ben = found(files)
    assert (anna.name, anna.documents[0].status, ben.name) == ("Anna", "too-large", "Ben")


def test_sources_of_one_name_stay_apart(tmp_path):
    saved = zipped({"de/01-regeln.ipynb": FULL, "lifelab-work.json": b"{}"})
    write_all(tmp_path, {"Anna/lifelab.zip": saved, "Ben/lifelab.zip": saved, "Cem.ipynb": FULL})
    sources = [*tmp_path.glob("*/*.zip"), tmp_path / "Cem.ipynb"]
    with ExitStack() as stack:
        assert described(files_of(sources, stack, ())) == ["Anna×1", "Ben×1", "Cem×1"]
