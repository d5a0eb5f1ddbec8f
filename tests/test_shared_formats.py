"""What Python and the extension both know. `extension/test/formats.test.js` reads the same file."""

import ast
import json
from pathlib import Path

import pytest

from lifelab.app.lab_settings import page_config
from lifelab.exercises import progress
from lifelab.exercises.puzzle_calls import puzzle_call, puzzle_calls

FORMATS = json.loads((Path(__file__).parents[1] / "extension/test/formats.json").read_bytes())


@pytest.mark.parametrize("case", FORMATS["puzzles"])
def test_a_puzzles_call(case):
    assert puzzle_call("a", case["answer"]) == case["call"]
    ((_call, exercise_id, answer),) = puzzle_calls(ast.parse(case["call"]))
    assert exercise_id == "a" and (answer is None) == (case["answer"] is None)


def test_a_shipped_notebooks_digest(tmp_path):
    shipped = FORMATS["shipped"]
    path = tmp_path / shipped["path"]
    path.parent.mkdir()
    path.write_text(json.dumps(shipped["notebook"]), encoding="utf-8")
    assert page_config(tmp_path)["lifelabShipped"] == [shipped["digest"]]


def test_the_progress_file(tmp_path):
    first, second = FORMATS["progress"]["files"]
    path = tmp_path / FORMATS["progress"]["name"]
    path.write_text(json.dumps(first), encoding="utf-8")
    for solved in second["solved"]:
        progress.record(progress.progress_file(tmp_path), solved)
    assert json.loads(path.read_bytes()) == FORMATS["progress"]["merged"]
