"""Quick grading for tests of what is done with scores: `quick_runner`, a fixture to import.

The judging is real, but a test's own notebooks run in forks of a native Python, with no limits on
memory and no confinement.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from lifelab.classroom.run import pool


@cache
def _server():
    command = [sys.executable, "-m", "tests.classroom.run.quick"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(command, cwd=Path(__file__).parents[3], text=True, **pipes)


class Native:
    def __init__(self, _limits):
        self._reply = ""

    def send(self, line):
        print(line, file=_server().stdin, flush=True)
        self._reply = _server().stdout.readline()

    async def receive(self):
        return self._reply

    def close(self):
        pass


@pytest.fixture
def quick_runner(monkeypatch):
    """No request waits, so the first job does all notebooks, and one server will do."""

    async def hosting():
        return Native

    if hasattr(os, "fork"):
        monkeypatch.setattr(pool, "hosting", hosting)


def _serve():
    from lifelab.classroom.run.inside.session import Session

    session, child = Session(), None
    with tempfile.TemporaryDirectory() as scratch:
        for line in sys.stdin:
            number, _space, request = line.rstrip("\n").partition(" ")
            if not request:
                if child:
                    os.kill(child, signal.SIGKILL)
                    os.wait()
                (hear, to_child), (from_child, tell) = _pipe(), _pipe()
                if not (child := os.fork()):
                    to_child.close()
                    os.chdir(tempfile.mkdtemp(dir=scratch))
                    sys.path.insert(0, "")
                    reply = session.begin(lambda: 1.0)
                    for each in hear:
                        print(reply(each), file=tell, flush=True)
                    os._exit(0)
                hear.close(), tell.close()
                print(number, "{}", flush=True)
            else:
                print(request, file=to_child, flush=True)
                print(number, from_child.readline().strip() or json.dumps({"lost": ""}), flush=True)


def _pipe():
    read, write = os.pipe()
    return os.fdopen(read), os.fdopen(write, "w")


if __name__ == "__main__":
    _serve()
