"""Programs keep working, and stored work opens. The files in `a6624a0/` were made by that release.

They are never made again or edited: a later release gets a folder of its own.
"""

import inspect
import json
import shutil
import subprocess
import sys
from operator import attrgetter
from pathlib import Path

import nbformat
import pytest

import lifelab
from tests.headless import executed

RELEASE = Path(__file__).with_name("a6624a0")
OFFERED = json.loads((RELEASE / "offered.json").read_text(encoding="utf-8"))
PROGRESS = "lifelab-progress.json"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "stored")


def command(*arguments):
    line = [sys.executable, "-X", "utf8", "-m", "lifelab", *arguments]
    return subprocess.run(line, capture_output=True, encoding="utf-8", check=True).stdout


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def verdicts(path):
    """Run a notebook anew, and tell for each exercise whether its check shows it as solved."""
    notebook = nbformat.read(path, as_version=4)
    executed(notebook, path.parent)
    return {
        cell.metadata.lifelab.exercise: "lifelab-right" in json.dumps(cell.outputs)
        for cell in notebook.cells
        if cell.metadata.get("lifelab", {}).get("role") == "check"
    }


def test_every_name_is_there():
    assert set(OFFERED["star"]) <= set(lifelab.__all__)
    assert all(callable(getattr(lifelab, name)) for name in OFFERED["names"])
    for expression, attributes in OFFERED["attributes"].items():
        made = eval(expression, {name: getattr(lifelab, name) for name in OFFERED["names"]})
        assert [name for name in attributes if not hasattr(made, name)] == [], expression


@pytest.mark.parametrize(("call", "parameters"), OFFERED["calls"].items())
def test_every_argument_keeps_its_name_and_place(call, parameters):
    signature = inspect.signature(attrgetter(call)(lifelab))
    names = {text: text.removesuffix(" (by name)").partition("=")[0] for text in parameters}
    placed = [name for text, name in names.items() if not text.endswith("(by name)")]
    assert list(signature.bind_partial(*placed).arguments) == placed
    signature.bind(**dict.fromkeys(names.values()))
    signature.bind(**{name: None for text, name in names.items() if "=" not in text})


@pytest.mark.parametrize(("name", "flags"), OFFERED["flags"].items())
def test_every_flag_is_there(name, flags):
    assert set(flags) <= set(command(name, "--help").replace(",", " ").split())


def test_every_exercise_is_there_with_its_function():
    previews = command("assign", "--lang", "de", "--preview")
    for exercise_id, function in OFFERED["exercises"].items():
        assert lifelab.check(exercise_id, None).mistake == "not-attempted"
        assert function is None or f"def {function}(" in previews


def test_every_notebook_keeps_its_file_name():
    notebooks = Path(__file__).parents[2] / "notebooks"
    assert [name for name in OFFERED["notebooks"] if not (notebooks / name).is_file()] == []


@pytest.mark.parametrize("lesson", ["de/01-regeln.ipynb", "ru/04-odnovremenno.ipynb"])
def test_a_solved_lesson_is_still_solved(stored, lesson):
    (stored / PROGRESS).unlink()
    solved = verdicts(stored / lesson)
    assert set(solved.values()) == {True}
    assert set(read_json(stored / PROGRESS)["solved"]) == set(solved)


def test_progress_is_kept_and_added_to(stored):
    before = set(read_json(stored / PROGRESS)["solved"])
    shutil.move(stored / "handins/worksheet.ipynb", stored / "de")
    assert verdicts(stored / "de/worksheet.ipynb") == {
        "count-neighbours": False, "still-life-six": True, "cell-fate": True, "top-row": True,
    }  # fmt: skip
    assert set(read_json(stored / PROGRESS)["solved"]) == before | {"top-row"}


def test_a_blank_worksheet_opens(stored):
    assert set(verdicts(stored / "assignment/worksheet.ipynb").values()) == {False}


@pytest.mark.parametrize("updated", [False, True])
def test_a_hand_in_gets_the_same_results(stored, updated):
    if updated:
        command("assign", "--update", stored / "assignment")
    command("grade", stored / "assignment", stored / "handins", "--out", stored / "new")
    old, new = read_json(stored / "results.json"), read_json(stored / "new/results.json")
    assert (new["title"], new["maximum"]) == (old["title"], old["maximum"])
    (before,), (after,) = old["pupils"], new["pupils"]
    assert {key: after[key] for key in before} == before
