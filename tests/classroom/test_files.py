"""Writing a folder of files: all of them, or none."""

import errno
import shutil
from itertools import count
from pathlib import Path

import pytest

from lifelab import LifeError
from lifelab.classroom.files import folder_files, prepare_folder, write_files

OLD = {"points.csv": b"old", **{f"feedback/{name}.html": b"old" for name in "ABC"}}
NEW = {"points.csv": b"new", **{f"feedback/{name}.html": b"new" for name in "BCD"}}
BOTH = NEW | {f"earlier-1/{name}": content for name, content in OLD.items()}
REPLACED = ("feedback", "points.csv")


def test_a_full_disk_leaves_the_earlier_files_where_they_were(tmp_path):
    def until_full():
        yield from NEW.items()
        raise OSError(errno.ENOSPC, "No space left on device")

    write_files(tmp_path, OLD.items(), REPLACED)
    with pytest.raises(LifeError, match="disk is full"):
        write_files(tmp_path, until_full(), REPLACED)
    assert dict(folder_files(tmp_path)) == OLD


@pytest.mark.parametrize("locked", REPLACED)
def test_a_file_that_is_open_leaves_all_as_it_was(tmp_path, monkeypatch, locked):
    write_files(tmp_path, OLD.items(), REPLACED)
    rename = Path.rename

    def unless_open(source, target):
        if source == tmp_path / locked:
            raise PermissionError(errno.EACCES, "In use", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unless_open)
    with pytest.raises(LifeError, match="open in a program"):
        write_files(tmp_path, NEW.items(), REPLACED)
    assert dict(folder_files(tmp_path)) == OLD


def test_a_kill_at_any_move_leaves_no_half_and_no_scratch(tmp_path, monkeypatch):
    """A copy of the folder before each move stands for what a kill leaves."""
    out, rename, numbers = tmp_path / "out", Path.rename, count()
    write_files(out, OLD.items(), REPLACED)

    def watched(source, target):
        shutil.copytree(out, tmp_path / f"killed-{next(numbers)}")
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", watched)
        write_files(out, NEW.items(), REPLACED)
    assert dict(folder_files(out)) == BOTH
    assert next(numbers) > 3
    for killed in tmp_path.glob("killed-*"):
        shown = {name: data for name, data in folder_files(killed) if name in OLD | NEW}
        assert len(set(shown.values())) <= 1
        assert sum(name.startswith("feedback/") for name in shown) in (0, 3)
        prepare_folder(killed)
        assert dict(folder_files(killed)) in (OLD, BOTH)
        assert list(killed.glob(".*")) == []
