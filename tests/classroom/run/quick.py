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
from pathlib import Path

import pytest

from lifelab.classroom.run import pool

_idle = []  # servers, which outlast a test


class Native:
    def __init__(self, _limits):
        command = [sys.executable, "-m", "tests.classroom.run.quick"]
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        root = Path(__file__).parents[3]
        self._server = _idle.pop() if _idle else subprocess.Popen(command, cwd=root, **options)

    def send(self, line):
        print(line, file=self._server.stdin, flush=True)
        self._reply = self._server.stdout.readline()

    async def receive(self):
        return self._reply

    def close(self):
        _idle.append(self._server)


@pytest.fixture
def quick_runner(monkeypatch):
    async def hosting():
        return Native

    if hasattr(os, "fork"):
        monkeypatch.setattr(pool, "hosting", hosting)
        monkeypatch.setattr(pool, "cores", lambda: 1)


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
