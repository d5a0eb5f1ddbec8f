"""A lesson and its progress, as 91ffd72 saved them in the browser."""

import shutil
from pathlib import Path

import nbformat

from lifelab.exercises import progress
from tests.headless import executed

SAVED = Path(__file__).with_name("91ffd72") / "saved"


def test_progress_is_read_and_added_to(tmp_path):
    path = progress.progress_file(shutil.copytree(SAVED, tmp_path / "work"))
    assert progress.record(path, "life-step")
    assert progress.solved(path) == {"next-state", "life-step"}


def test_the_lesson_runs_to_the_same_verdict_and_drawing(tmp_path):
    notebook = nbformat.read(SAVED / "lesson.ipynb", as_version=4)
    *_rest, answer, check, puzzle, _endless = notebook.cells
    notebook.cells.pop()
    executed(notebook, tmp_path)
    assert check.outputs[0].metadata.lifelab == {"state": "right", "code": answer.source.strip()}
    shown = puzzle.outputs[0].data
    assert sum(map(sum, shown["application/vnd.lifelab.puzzle.v1+json"]["answer"])) == 3
    assert "<img" in shown["text/html"]
