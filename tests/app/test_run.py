"""When run.py makes, mends and fills .venv. CI runs the real thing; here pip and venv are faked."""

import pytest

import run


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
