import json
import unicodedata
from contextlib import ExitStack, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError
from lifelab.classroom.collect import archives
from lifelab.classroom.collect.archives import Unreadable, files_of
from lifelab.classroom.collect.documents import read_documents
from lifelab.classroom.collect.handins import find_handins
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.files import file_name
from lifelab.language import speaking
from lifelab.text import one_line
from tests.classroom.classes import ASSIGNMENT, FULL
from tests.classroom.handing_in import notebook, write_all, zipped

WORK = notebook("x = 1")
LAYOUTS = ["_file/worksheet.ipynb", "_file_/worksheet (1).ipynb", "_file_worksheet.ipynb"]


def collected(*paths):
    """Name, Moodle number and either the code or the reason, for each notebook or its stand-in."""
    with ExitStack() as stack:
        handins = find_handins(read_documents(files_of(paths, stack), ASSIGNMENT))
    return [
        (handin.name, handin.moodle_id, each.notebook.code[0] if each.notebook else each.status)
        for handin in handins
        for each in [each for each in handin.documents if each.is_work] or handin.documents[:1]
    ]


def from_zip(folder, files, encoding=None):
    return collected(write_all(folder, {"class.zip": zipped(files, encoding)}) / "class.zip")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_moodle_layout_zipped_or_unpacked(tmp_path, layout):
    files = {
        f"Anna von_Berg_1234567_assignsubmission{layout}": WORK,
        f"Пётр Ёлкин_89_assignsubmission{layout}": WORK,
        "Пётр Ёлкин_89_assignsubmission_onlinetext_/onlinetext.html": b"<p>here</p>",
        f"__MACOSX/Anna von_Berg_1234567_assignsubmission{layout}": b"\0\5",
        f".ipynb_checkpoints/Old_5_assignsubmission{layout}": WORK,
    }
    expected = [("Anna von_Berg", "1234567", "x = 1"), ("Пётр Ёлкин", "89", "x = 1")]
    assert from_zip(tmp_path, files) == expected
    assert collected(write_all(tmp_path / "unpacked", files)) == expected


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Пётр Щукин", "cp866"),
        ("Яна Ли", "cp866"),
        ("Jörg Weiß", "cp437"),
        ("Max Ö", "cp850"),
        ("Özlem Müller", "cp437"),
        ("Jörg Йошкин", "utf-8"),
        (unicodedata.normalize("NFD", "Jörg Йошкин"), "utf-8"),
        (unicodedata.normalize("NFD", "Jörg Йошкин"), None),
    ],
)
def test_names_in_every_encoding(tmp_path, name, encoding):
    with speaking("ru" if encoding == "cp866" else "de"):
        found = from_zip(tmp_path, {f"{name}_7_assignsubmission_file/w.ipynb": WORK}, encoding)
    assert found == [(unicodedata.normalize("NFC", name), "7", "x = 1")]


def test_single_notebooks_are_named_after_their_folders(tmp_path):
    write_all(tmp_path, {"Anna/worksheet.ipynb": FULL, "Ben/worksheet.ipynb": FULL})
    paths = sorted(tmp_path.glob("*/*"))
    assert [name for name, *_rest in collected(*paths)] == ["Anna", "Ben"]
    assert [name for name, *_rest in collected(paths[0])] == ["Anna"]


def test_a_folder_that_is_a_link_counts_and_a_circle_ends(tmp_path):
    write_all(tmp_path, {"in/Anna/w.ipynb": WORK, "elsewhere/w.ipynb": WORK})
    links = {"Ben": "elsewhere", "Cem": "gone", "Anna/up": "in", "Ben/itself": "elsewhere"}
    links["Aaron"] = "in/Anna"
    for link, target in links.items():
        (tmp_path / "in" / link).symlink_to(tmp_path / target, target_is_directory=True)
    assert sorted(collected(tmp_path / "in")) == [
        *((name, None, "x = 1") for name in ("Aaron", "Anna", "Ben")), ("Cem", None, "unreadable"),
    ]  # fmt: skip


def test_a_notebook_of_format_3_opens():
    cell = {"cell_type": "code", "input": ["x = 1\n", "y = 2"], "outputs": [], "metadata": {}}
    old = {"nbformat": 3, "nbformat_minor": 0, "metadata": {}, "worksheets": [{"cells": [cell]}]}
    assert read_notebook(json.dumps(old).encode()).code == ["x = 1\ny = 2"]


def test_each_unreadable_hand_in_says_why(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 2000)
    files = {
        "a.ipynb": (b"", "empty"),
        "b.ipynb": (WORK[:-9], "damaged"),
        "c.ipynb": (b"<html>Log in</html>", "not-a-notebook"),
        "d.ipynb": (b"[1, 2]", "not-a-notebook"),
        "e.ipynb": (b'{"cells": [{"source": [1]}]}', "damaged"),
        "f.ipynb": (notebook("#" * 5000), "too-large"),
        "g.pdf": (b"%PDF-1.4 \xe2\xe3", "not-a-notebook"),
        "h.zip": (b"PK\3\4", "damaged"),
        "i.zip": (zipped({"deep/worksheet.ipynb": WORK}), "x = 1"),
        "j.zip": (zipped({}), "empty"),
        "k": (WORK, "x = 1"),
    }
    named = {f"P_{n}_assignsubmission_file/{name}": files[name][0] for n, name in enumerate(files)}
    assert [row[2] for row in from_zip(tmp_path, named)] == [why for _data, why in files.values()]


def test_an_encrypted_or_corrupt_member_spoils_only_itself(tmp_path):
    data = bytearray(zipped({"a.ipynb": WORK, "b.ipynb": WORK, "c.ipynb": WORK}))
    data[data.index(b"PK\1\2") + 8] |= 1
    data[data.index(b"b.ipynb") + 12] ^= 0xFF
    found = collected(write_all(tmp_path, {"class.zip": data}) / "class.zip")
    assert [row[2] for row in found] == ["encrypted", "damaged", "x = 1"]


def test_paths_in_a_zip_lead_nowhere(tmp_path):
    found = from_zip(
        tmp_path, {"../../Eve.ipynb": WORK, "/tmp/Mal.ipynb": WORK, "a\\b.ipynb": WORK}
    )
    assert [row[2] for row in found] == ["x = 1"] * 3
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


@pytest.mark.parametrize(("limit", "value"), [("MAX_FILES", 2), ("MAX_ZIP_BYTES", 2000)])
def test_a_zip_beyond_the_limits_is_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(archives, limit, value)
    with pytest.raises(LifeError, match="smaller parts"):
        from_zip(tmp_path, {f"{n}.ipynb": b" " * 1000 for n in range(3)})


def test_a_missing_or_broken_zip_is_named(tmp_path):
    with pytest.raises(LifeError, match=r"class\.zip does not exist"):
        collected(tmp_path / "class.zip")
    with pytest.raises(LifeError, match=r"class\.zip: The file is damaged"):
        collected(write_all(tmp_path, {"class.zip": zipped({"a": WORK})[:-30]}) / "class.zip")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_notebook_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(json.loads(notebook('my_name = "Пётр Щукин"\r\nx = 1')), ensure_ascii=False)
    with speaking("ru"):
        assert read_notebook(text.encode(encoding)).code == ['my_name = "Пётр Щукин"\nx = 1']


@pytest.mark.parametrize(
    "field", ['"Jo Weiß"', "Jo Weiß", '""Jo  Weiß', "„Jo Weiß“", "'Jo Weiß'  # 9b", '"Jo Weiß']
)
def test_the_name_field_forgives_its_quotes(field):
    assert read_notebook(notebook('my_name = ""', f"# Name:\nmy_name = {field}")).names == [
        "Jo Weiß"
    ]


EMPTY = json.loads(notebook())
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "x = 1", "\ud800"]),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["cells", "source", "cell_type"]), inner)
    ),
)


@given(st.binary() | JSON.map(lambda value: json.dumps(EMPTY | {"cells": value}).encode()))
def test_any_file_is_a_notebook_or_unreadable(data):
    with suppress(Unreadable):
        assert all(cell.encode() is not None for cell in read_notebook(data).code)


@given(st.text() | st.sampled_from(["..", "../x", "NUL", "C:\\x", "a" * 300]))
def test_any_name_gives_a_harmless_file_name(text):
    name = file_name(one_line(text))
    assert 0 < len(name.encode()) < 240
    assert not set(name) & set('./\\:*?"<>| ')
    assert name.upper() != "NUL"
