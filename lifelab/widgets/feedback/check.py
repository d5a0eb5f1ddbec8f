"""`check`: the verdict on an answer, which shows itself in a notebook."""

from pathlib import Path
from typing import Any

from lifelab.display.output import notebook_shell
from lifelab.exercises import progress
from lifelab.exercises.worksheet import settings
from lifelab.widgets.feedback.attempt import Attempt


class Checked(Attempt):
    def _ipython_display_(self) -> None:
        from lifelab.widgets.feedback.verdict import show_feedback  # scripts need no widgets

        show_feedback(self)


def check(exercise_id: str, answer: Any) -> Checked:
    """Judge an answer. As the last line of a cell, the result shows feedback and hints."""
    exercise = settings.exercise(exercise_id)
    result = exercise.judge(answer)
    saved = True
    if result.passed and notebook_shell():
        saved = progress.record(progress.progress_file(Path()), exercise.id)
    return Checked(**vars(result), exercise=exercise, answer=answer, saved=saved)
