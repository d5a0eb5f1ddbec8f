"""Writing a folder of files: all of them, or none."""

import errno
from pathlib import Path

import pytest

from lifelab import LifeError
from lifelab.classroom.files import write_files

OLD = {"points.csv": b"old", "feedback/Anna.html": b"old page"}
NEW = {"points.csv": b"new", "feedback/Ben.html": b"new page"}
REPLACED = ("feedback", "points.csv")


def contents(folder):
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path.is_file() and path.read_bytes() for name, path in found.items()}


def test_a_full_disk_leaves_the_earlier_files_where_they_were(tmp_path):
    def until_full():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    write_files(tmp_path, OLD.items(), REPLACED)
    before = contents(tmp_path)
    with pytest.raises(LifeError, match="disk is full"):
        write_files(tmp_path, [*NEW.items(), ("report.html", until_full())], REPLACED)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("failing", range(4))
def test_a_move_that_fails_undoes_the_others(tmp_path, monkeypatch, failing):
    write_files(tmp_path, OLD.items(), REPLACED)
    before, rename, moves = contents(tmp_path), Path.rename, iter(range(99))

    def locked(source, target):
        if next(moves) == failing:
            raise PermissionError(errno.EACCES, "In use", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(LifeError, match="open in a program"):
        write_files(tmp_path, NEW.items(), REPLACED)
    assert contents(tmp_path) == before
