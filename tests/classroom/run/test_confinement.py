"""Limits and confinement, tried on files and a loopback server that the tests set up."""

import asyncio
import os
import shutil
import socket
import subprocess
from pathlib import Path

import psutil
import pytest
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.process import ProcessLost, PupilProcess

from lifelab import LifeError
from lifelab.classroom.files import MEGABYTE
from lifelab.classroom.run import sandbox

TIGHT = Limits(seconds=1, memory=500 * MEGABYTE, output=MEGABYTE, disk=MEGABYTE)


def outcomes(statements, confined):
    """For each statement: None, the kind of its error, or why the process was lost."""

    async def run():
        found = []
        while len(found) < len(statements):
            async with PupilProcess(TIGHT, confined) as process:
                try:
                    for statement in statements[len(found) :]:
                        reply = await process.ask("statement", 0, 1, statement, 60)
                        found.append(reply["failure"] and reply["failure"]["kind"])
                except ProcessLost as lost:
                    found.append(lost.reason)
        return found

    return asyncio.run(run())


@pytest.fixture
def confined():
    plain = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
    if not shutil.which("bwrap") or subprocess.run(plain, capture_output=True).returncode:
        assert not os.environ.get("CI"), "CI needs a working bubblewrap"
        pytest.skip("bubblewrap does not work here")
    assert sandbox.confinement_works()


def test_confined_code_reaches_no_file_and_no_server(confined, tmp_path):
    secret, planted = tmp_path / "grades.txt", tmp_path / "planted.txt"
    secret.write_text("secret")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(secret)!r}).read()",
            f"open({str(planted)!r}, 'w').close()",
            f"import socket; socket.create_connection({server.getsockname()!r}, 5).close()",
            f"import os; assert os.listdir({str(sandbox.SOLUTIONS)!r})",
        ]
        assert None not in outcomes(attempts, confined=True)
        assert not planted.exists()
        assert outcomes(attempts, confined=False) == [None] * 4  # so the attempts are real


def test_nothing_runs_if_the_solutions_to_hide_are_not_found(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "SOLUTIONS", tmp_path)
    with pytest.raises(LifeError, match="solutions to hide"):
        sandbox.confine(["true"], tmp_path)


def test_code_gets_a_folder_of_its_own_and_none_of_the_teachers_variables(tmp_path, monkeypatch):
    monkeypatch.setenv("TEACHERS_NOTE", "x")
    note = tmp_path / "folder.txt"
    statements = [
        "import os; assert 'TEACHERS_NOTE' not in os.environ",
        f"open('mine.txt', 'w').close(); print(os.getcwd(), end='', file=open({str(note)!r}, 'w'))",
    ]
    assert outcomes(statements, confined=False) == [None, None]
    assert note.read_text() and not Path(note.read_text()).exists()


def test_each_limit_ends_the_process_and_the_next_one_works():
    flood = "check('x', ['x' * 99_999] * 99)"
    wait = "import threading; threading.Event().wait(600)"
    files = f"for n in range(9): open(str(n), 'w').write('x' * 500_000)\n{wait}"
    hog = f"hog = b'x' * 600_000_000\n{wait}"
    before = set(psutil.Process().children(recursive=True))
    *found, memory, last = outcomes([wait, flood, files, hog, "x = 1"], sandbox.confinement_works())
    assert (found, last) == (["time", "output", "output"], None)
    assert memory in ("MemoryError", "memory")
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_bubblewrap_that_fails_is_noticed_and_the_teacher_is_warned(monkeypatch):
    monkeypatch.setattr(sandbox, "confine", lambda command, folder: [str(folder / "missing")])
    monkeypatch.setattr(sandbox, "confinement_works", sandbox.confinement_works.__wrapped__)
    assert "unconfined" in sandbox.confinement_notice()
