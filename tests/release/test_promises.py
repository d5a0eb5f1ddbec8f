"""Stored work opens. The files in `a6624a0/` were made by that release.

They are never made again or edited: a later release gets a folder of its own.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from tests.headless import executed

RELEASE = Path(__file__).with_name("a6624a0")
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
