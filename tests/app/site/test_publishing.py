import shutil

import pytest

from lifelab import LifeError
from lifelab.app.site import build_site
from lifelab.app.site.publishing import MANIFEST, pack, publish


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_new_build_replaces_only_what_the_last_one_wrote(tmp_path):
    out = fill(tmp_path / "out", {".htaccess": "mine"})
    publish(fill(tmp_path / "first", {"index.html": "1", "files/old.ipynb": "1"}), out)
    fill(out, {"files/notes.txt": "mine"})
    publish(fill(tmp_path / "second", {"index.html": "2", "lab/new.js": "2"}), out)
    assert contents(out) == {
        ".htaccess": "mine",
        "files/notes.txt": "mine",
        "index.html": "2",
        "lab/new.js": "2",
    }


@pytest.mark.parametrize("manifest", [None, "", "[]", '{"format": 2, "files": []}'])
def test_any_other_folder_is_refused(tmp_path, manifest):
    fill(
        tmp_path,
        {"index.html": "the school's"} | ({} if manifest is None else {MANIFEST: manifest}),
    )
    with pytest.raises(LifeError, match="neither empty nor an earlier lifelab site"):
        build_site(tmp_path)
    assert contents(tmp_path) == {"index.html": "the school's"}


def test_a_full_disk_leaves_the_earlier_site_whole(tmp_path, monkeypatch):
    def copy_one_file(source, target, copy=shutil.copyfile):
        if contents(tmp_path / "out") != {"a": "1", "b": "1"}:
            raise OSError("No space left on device")
        copy(source, target)

    publish(fill(tmp_path / "first", {"a": "1", "b": "1"}), tmp_path / "out")
    monkeypatch.setattr(shutil, "copyfile", copy_one_file)
    with pytest.raises(OSError, match="No space"):
        publish(fill(tmp_path / "second", {"a": "2", "b": "2"}), tmp_path / "out")
    assert contents(tmp_path / "out") == {"a": "1", "b": "1"}


def test_a_zip_holds_the_newest_site_which_a_later_build_can_update(tmp_path):
    out = tmp_path / "new" / "Kurs 9b.zip"
    pack(fill(tmp_path / "first", {"index.html": "1", "gone.js": "1"}), out)
    pack(fill(tmp_path / "second", {"index.html": "2", "files/Лист.ipynb": "2"}), out)
    shutil.unpack_archive(out, tmp_path / "www")
    assert contents(tmp_path / "www") == {"index.html": "2", "files/Лист.ipynb": "2"}
    publish(fill(tmp_path / "third", {"index.html": "3"}), tmp_path / "www")
    assert {path.name for path in (tmp_path / "www").iterdir()} == {"index.html", MANIFEST}


def test_no_other_file_is_replaced_by_a_zip(tmp_path):
    shutil.make_archive(tmp_path / "handins", "zip", fill(tmp_path / "class", {"anna": "work"}))
    for file in (tmp_path / "handins.zip", fill(tmp_path, {"text.ZIP": "mine"}) / "text.ZIP"):
        before = file.read_bytes()
        with pytest.raises(LifeError, match="is no lifelab site"):
            build_site(file)
        assert file.read_bytes() == before
