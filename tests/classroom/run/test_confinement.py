"""The runner under Deno. tests/browser/test_runner.py tries the same in the site's frame."""

import asyncio
import gzip
import io
import tarfile
from urllib.parse import urlsplit

import pytest

from lifelab import LifeError
from lifelab.classroom.run import hosts, kit
from lifelab.classroom.run.kit import site_files
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises
from tests.classroom.run.dummies import dummies
from tests.classroom.run.notebooks import seven, states
from tests.classroom.run.reaching import reached, states_after_meddling


@pytest.fixture
def deno_in_reach(monkeypatch):
    """As if a hand-in found what the worker deletes. Then Deno's permissions have to hold."""
    files = site_files()
    script = b"const found = Deno;" + files["worker.mjs"]
    script = script.replace(b'send("{}")', b'self.Deno = found; send("{}")')
    monkeypatch.setattr(hosts, "site_files", lambda: files | {"worker.mjs": script})


@pytest.mark.parametrize("finds_deno", [False, True])
def test_a_hand_in_reaches_no_file_server_or_storage(tmp_path, request, finds_deno):
    if finds_deno:
        request.getfixturevalue("deno_in_reach")
    with dummies(tmp_path) as (places, touched):
        assert asyncio.run(reached(**places)) == ["plain"]
        assert touched() == []


def test_the_attempts_would_work_if_they_were_allowed(tmp_path, monkeypatch, deno_in_reach):
    with dummies(tmp_path) as (places, touched):
        rights = f"--allow-net={urlsplit(places['SERVER']).netloc}", f"--allow-write={tmp_path}"
        command = hosts.deno_command
        monkeypatch.setattr(hosts, "deno_command", lambda *rest: command(*rights, *rest))
        assert {"fetch", "write"} <= set(asyncio.run(reached(**places)))
        assert touched() == ["server", "planted"]


def test_a_hand_in_changes_no_classmates_result(deno_in_reach):
    assert asyncio.run(states_after_meddling()) == ["right", "wrong"]


def test_the_runner_holds_no_solution():
    files = site_files()
    with tarfile.open(fileobj=io.BytesIO(files["lifelab.tar.gz"])) as archive:
        own = {each.name: archive.extractfile(each).read() for each in archive}
    assert not [name for name in own if name.endswith(".ipynb") or "/course/" in name]
    everything = b"".join([*own.values(), gzip.decompress(files["snapshot.gz"])])
    solutions = [each.solution for each in all_exercises() if isinstance(each, CodeExercise)]
    heads = {each[max(each.find("def "), 0) :].strip()[:150] for each in solutions}
    assert len(heads) > 30
    assert [head for head in heads if head.encode() in everything] == []


def test_without_deno_the_command_points_to_the_browser(monkeypatch):
    monkeypatch.setattr(hosts, "has_deno", lambda: False)
    with pytest.raises(LifeError, match="Grade in the browser"):
        states([["f = abs"]], [seven()])


@pytest.mark.slow
def test_a_site_built_without_deno_grades_without_a_snapshot(monkeypatch):
    monkeypatch.setattr(kit, "snapshot", lambda *_arguments: b"")
    monkeypatch.setattr(hosts, "site_files", site_files.__wrapped__)
    assert states([["def f(x): return 7"]], [seven()]) == [["right"]]
