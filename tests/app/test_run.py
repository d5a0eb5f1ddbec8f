"""When run.py makes, mends and fills .venv. CI runs the real thing; here pip and venv are faked."""

import os
import shutil
import socket
import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path

import pytest

import run

ROOT = run.ROOT


class Machine:
    def __init__(self):
        self.venv_works = False
        self.online = True
        self.cut_off = False
        self.steps = []

    def succeeds(self, *command, quiet=False):
        if "venv" in command:
            run.VENV.mkdir(exist_ok=True)
            self.steps.append("venv")
            self.venv_works = True
        elif "install" in command:
            self.steps.append(command[-1])
            if self.cut_off:
                raise KeyboardInterrupt
            if not self.online:
                command[command.index("--log") + 1].write_text("connection error: refused")
            return self.online
        return self.venv_works

    def set_up(self, extras=""):
        self.steps = []
        run.set_up(extras)
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "LOCK", tmp_path / "constraints.txt")
    monkeypatch.setattr(run, "succeeds", machine.succeeds)
    run.LOCK.write_text("numpy==1")
    return machine


def test_each_thing_is_installed_once(machine):
    assert machine.set_up() == ["venv", "."]
    assert machine.set_up() == []
    assert machine.set_up("[site]") == [".[site]"]
    assert machine.set_up("[site]") == machine.set_up() == []


def test_a_changed_lock_is_installed(machine):
    machine.set_up("[site]")
    run.LOCK.write_text("numpy==2")
    assert machine.set_up() == ["."]
    assert machine.set_up("[site]") == [".[site]"]


def test_a_failed_installation_is_tried_again(machine):
    machine.online = False
    with pytest.raises(SystemExit, match="internet connection"):
        machine.set_up()
    machine.online = True
    assert machine.set_up() == ["."]


def test_an_installation_that_was_cut_off_starts_from_scratch(machine):
    machine.set_up()
    machine.cut_off = True
    with pytest.raises(KeyboardInterrupt):
        machine.set_up("[site]")
    machine.cut_off = False
    assert machine.set_up() == ["venv", "."]


def test_a_broken_venv_is_made_anew(machine):
    machine.set_up("[site]")
    machine.venv_works = False
    assert machine.set_up() == ["venv", "."]
    assert machine.set_up("[site]") == [".[site]"]


def test_a_failed_installation_names_the_cause_that_pip_met(tmp_path):
    def failure(*source):
        log = tmp_path / f"{source[0]}.log"
        pip = [sys.executable, "-m", "pip", "--isolated", "download", "--retries=0", "--log", log]
        pip += ["--disable-pip-version-check", "--no-cache-dir", "--dest", tmp_path]
        environment = os.environ | {"PIP_CONFIG_FILE": os.devnull, "NO_PROXY": "127.0.0.1"}
        subprocess.run([*pip, *source, "numpy==1"], env=environment, capture_output=True)
        return run.cause(log.read_text("utf-8", "replace"))

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert failure("-i", f"http://127.0.0.1:{deaf.getsockname()[1]}/") == run.OFFLINE
    assert failure("--no-index") == run.NO_WHEEL


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("connection broken\nOSError: [Errno 28] No space left on device", run.DISK_FULL),
        ("OSError: [WinError 5] Zugriff verweigert", run.DENIED),
        ("[SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution found", run.UNTRUSTED),
        ("error: subprocess-exited-with-error\nMicrosoft Visual C++ is required", run.NO_WHEEL),
        ("OSError: [WinError 55] The device is gone", None),
    ],
)
def test_other_causes_are_told_apart(log, cause):
    assert run.cause(log) == cause


def test_the_project_is_imported_without_a_path_file_and_stays_live(tmp_path, monkeypatch):
    root = tmp_path / "Müller's Иван"
    (root / "lifelab").mkdir(parents=True)
    (root / "lifelab/__init__.py").write_text("")
    (root / "lifelab/__main__.py").write_text("print('first')")
    venv.create(root / ".venv")
    (next(root.rglob("site-packages")) / "_lifelab.pth").write_text(str(root), encoding="utf-8")
    python = root / ".venv" / run.PYTHON.relative_to(run.VENV)
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    run.replace_path_file()

    assert list(root.rglob("*.pth")) == []
    assert subprocess.check_output([python, "-Im", "lifelab"]).strip() == b"first"
    (root / "lifelab/__main__.py").write_text("print('updated')")
    assert subprocess.check_output([python, "-Im", "lifelab"]).strip() == b"updated"


def test_no_installed_path_is_too_long_for_windows(tmp_path, monkeypatch):
    prefix = Path(sys.prefix)
    paths = (os.path.normpath(file.locate()) for it in distributions() for file in it.files or [])
    longest = max(len(path) - len(str(prefix)) for path in paths if not path.endswith(".pyc"))
    monkeypatch.setattr(run, "WINDOWS", True)
    monkeypatch.setenv("LOCALAPPDATA", "C:/Users/Maximiliane Müller-Lüdenscheidt/AppData/Local")
    for length in (10, run.MAX_ROOT_LENGTH, 100, 200):
        assert len(str(run.venv_for(Path("x" * length)))) + longest <= 259


def test_the_test_command_uses_all_cores_unless_told_otherwise(monkeypatch):
    commands = []
    monkeypatch.setattr(run, "set_up", lambda extras: None)
    monkeypatch.setattr(run, "WINDOWS", True)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)
    monkeypatch.setattr(run.subprocess, "call", commands.append)
    monkeypatch.chdir(ROOT)
    run.main(["test", "-n", "0"])
    assert commands[0][2:5] == ["pytest", "-n", "logical"] and commands[0][-2:] == ["-n", "0"]


@pytest.mark.skipif(run.WINDOWS, reason="a shell script")
@pytest.mark.parametrize("minor", [11, 15, 17])
def test_the_mac_starter_finds_a_python_that_only_has_its_versions_name(tmp_path, minor):
    (tmp_path / "run.py").write_text("print('started')")
    (tmp_path / f"python3.{minor}").symlink_to(os.path.realpath(sys.executable))
    for tool in ("seq", "dirname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    starter = shutil.copy(ROOT / "Start-macOS.command", tmp_path)
    assert subprocess.check_output([starter], env={"PATH": str(tmp_path)}).strip() == b"started"


def test_the_double_click_starter_finds_run_py_from_anywhere(tmp_path):
    folder = tmp_path / "Mein Kurs Ж"
    folder.mkdir()
    (folder / "run.py").write_text("import sys; print(sys.argv[1:])")
    name = "Start-Windows.bat" if run.WINDOWS else "Start-macOS.command"
    starter = shutil.copy(ROOT / name, folder)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    printed = subprocess.check_output([starter, "--lang", "ru"], env=os.environ | {"PATH": path})
    assert printed.strip() == b"['--lang', 'ru']"
