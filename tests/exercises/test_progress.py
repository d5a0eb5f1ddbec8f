import json
from pathlib import Path

import pytest

from lifelab import course_map
from lifelab.exercises import progress
from lifelab.language import current_language
from lifelab.widgets.feedback.course_map import chosen


@pytest.fixture
def path(tmp_path):
    return progress.progress_file(tmp_path / "de")


def test_both_languages_share_one_versioned_file(path, tmp_path):
    assert progress.record(path, "a") and progress.record(
        progress.progress_file(tmp_path / "ru"), "b"
    )
    assert json.loads(path.read_text(encoding="utf-8")) == {"format": 1, "solved": ["a", "b"]}
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "sol', b"\xff\x00", b"[]", b"[" * 10**5])
def test_a_damaged_file_is_set_aside(path, content):
    path.write_bytes(content)
    assert progress.solved(path) == set()
    assert progress.record(path, "a") and progress.solved(path) == {"a"}
    assert [kept.read_bytes() for kept in path.parent.glob("*damaged*")] == [content]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(path, encoding):
    path.write_text('{"format": 1,\r\n "solved": ["a"]}', encoding=encoding)
    assert progress.solved(path) == {"a"}


def test_a_file_of_a_later_version_is_left_alone(path):
    path.write_text('{"format": 2}', encoding="utf-8")
    assert not progress.record(path, "a")
    assert path.read_text(encoding="utf-8") == '{"format": 2}'


def test_a_failed_write_keeps_the_old_file(path, monkeypatch):
    def refuse(*_args):
        raise PermissionError

    progress.record(path, "a")
    monkeypatch.setattr(Path, "replace", refuse)
    assert not progress.record(path, "b")
    assert progress.solved(path) == {"a"} and list(path.parent.iterdir()) == [path]


def test_the_map_counts_by_lesson(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for solved in ("life-step", "no-longer-known"):
        progress.record(progress.progress_file(tmp_path), solved)
    course_map()
    *lessons, total = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lessons if ": 1/" in line] == ["4"]
    assert total.startswith("Solved: 1 of")


def test_the_map_shows_the_teachers_choice(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    own = {"file": "mine.ipynb", "title": "Mine", "exercises": ["life-step", "cell-fate", "own"]}
    monkeypatch.setitem(chosen, current_language(), [own])
    for solved in ("life-step", "next-state"):
        progress.record(progress.progress_file(tmp_path), solved)
    course_map()
    assert capsys.readouterr().out.splitlines() == ["Mine: 1/2", "Solved: 1 of 2."]
