"""`check`: the verdict on an answer, which shows itself in a notebook."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lifelab.display.output import notebook_shell
from lifelab.exercises import progress
from lifelab.exercises.judging.judge import judge
from lifelab.exercises.model import Exercise
from lifelab.exercises.result import Result
from lifelab.exercises.worksheet import settings


@dataclass(frozen=True, repr=False, eq=False)
class Checked(Result):
    exercise: Exercise = field(kw_only=True)
    answer: Any = field(kw_only=True)
    saved: bool = field(kw_only=True)  # false if the progress file could not be written

    def _ipython_display_(self) -> None:
        from lifelab.widgets.feedback.verdict import show_feedback  # scripts need no widgets

        show_feedback(self)


def check(exercise_id: str, answer: Any) -> Checked:
    """Judge an answer. As the last line of a cell, the result shows feedback and hints."""
    exercise = settings.exercise(exercise_id)
    result = judge(exercise, answer)
    saved = True
    if result.passed and notebook_shell():
        saved = progress.record(progress.progress_file(Path()), exercise.id)
    return Checked(**vars(result), exercise=exercise, answer=answer, saved=saved)
