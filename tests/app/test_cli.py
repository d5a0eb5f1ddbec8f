import os
import subprocess
import sys

import pytest

from lifelab.app import cli
from lifelab.app.system_language import VARIABLES, system_language


@pytest.fixture(autouse=True)
def neutral_system(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def starts(monkeypatch):
    calls = []
    monkeypatch.setattr(cli, "start", lambda *arguments: calls.append(arguments[:3]))
    return calls


@pytest.mark.parametrize(
    ("command", "folder", "course", "for_jupyter"),
    [
        ("", "lifelab-notebooks", "de", []),
        ("--lang ru", "lifelab-notebooks", "ru", []),
        ("start --lan ru", "lifelab-notebooks", "ru", []),
        ("--lang ru --dir work start", "work", "ru", []),
        ("--dir grade -- --lang ru", "grade", "de", ["--lang", "ru"]),
        ("start --lang=ru --dir work", "work", "ru", []),
        (
            "-- --port 9000 --dir other",
            "lifelab-notebooks",
            "de",
            ["--port", "9000", "--dir", "other"],
        ),
        ("start --dir work -- --no-browser", "work", "de", ["--no-browser"]),
    ],
)
def test_start_is_the_default_command(starts, command, folder, course, for_jupyter):
    assert cli.main(command.split()) == 0
    assert [(path.name, *rest) for path, *rest in starts] == [(folder, course, for_jupyter)]


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "fr_FR.UTF-8"}, "en"),
        ({"LANG": "de_DE", "LC_ALL": "ru_RU"}, "ru"),
        ({"LANG": "en_US", "LANGUAGE": "de:en"}, "de"),
        ({"LANG": "ru_RU", "LIFELAB_LANGUAGE": "de"}, "de"),
    ],
)
def test_the_language_comes_from_the_system(monkeypatch, starts, environment, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected
    cli.main([])
    assert starts[0][1] == ("ru" if expected == "ru" else "de")


@pytest.mark.parametrize(("code", "words"), [("de", "Angaben fehlen"), ("ru", "не хватает")])
def test_a_wrong_call_is_explained_in_the_language(capsys, code, words):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["site", "--lang", code])
    assert words in capsys.readouterr().err


@pytest.mark.parametrize("command", ["asign", "start ru", "--lang fr", "--lang", "--port 9000"])
def test_a_wrong_call_starts_nothing(starts, command):
    with pytest.raises(SystemExit, match="2"):
        cli.main(command.split())
    assert starts == []


@pytest.mark.parametrize("command", ["--lang ru assign --list", "assign --list --la=ru"])
def test_the_language_may_stand_on_either_side_of_the_command(capsys, command):
    assert cli.main(command.split()) == 0
    assert "Урок" in capsys.readouterr().out


def test_a_folder_that_takes_no_files_is_refused_without_a_traceback(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert cli.main(["--lang", "de", "--dir", str(tmp_path / "file" / "work")]) == 1
    error = capsys.readouterr().err
    assert "lässt sich nichts speichern" in error
    assert len(error.splitlines()) == 1


def test_hub_mode_needs_a_hub(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("JUPYTERHUB_SERVICE_URL", raising=False)
    assert cli.main(["--hub", "--dir", str(tmp_path)]) == 1
    assert "only when JupyterHub" in capsys.readouterr().err


def test_russian_help_survives_a_western_windows_pipe():
    command = [sys.executable, "-m", "lifelab", "--lang", "ru", "--help"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"--dir DIR" in subprocess.check_output(command, env=environment)
