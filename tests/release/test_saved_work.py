"""Lessons from the saved-work file of 91ffd72 still run.

The browser tests of the bar load that file, and take its lessons to their new versions.
"""

import json
import zipfile
from pathlib import Path

import nbformat

from tests.headless import executed

SAVED_WORK = Path(__file__).with_name("91ffd72") / "lessons" / "saved-work.zip"


def test_a_saved_lesson_is_solved_again(tmp_path):
    with zipfile.ZipFile(SAVED_WORK) as archive:
        path = Path(archive.extract("de/01-regeln.ipynb", tmp_path))
    executed(nbformat.read(path, as_version=4), path.parent)
    assert json.loads((tmp_path / "lifelab-progress.json").read_bytes())["solved"] == ["next-state"]
