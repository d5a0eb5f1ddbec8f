"""A teacher's own exercise, tried out before any pupil meets it."""

from pathlib import Path

from lifelab.classroom.files import read_text_file
from lifelab.errors import LifeError
from lifelab.exercises.judging.references import PATIENCE, References
from lifelab.exercises.loading import parse_exercise
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import exercise_files
from lifelab.language import _
from lifelab.pupil_code import explain, guarded

MAX_CASES = 2000


def read_own_exercise(path: Path, language: str | None = None) -> CodeExercise:
    exercise = parse_exercise(read_text_file(path, language), path.stem)
    try:
        if not isinstance(exercise, CodeExercise):
            raise LifeError(_('Your own exercises can be of the kinds "write" and "mend".'))
        if exercise.id in exercise_files():
            raise LifeError(_("The course has an exercise of this name. Rename your file."))
        for wrong in exercise.wrong_answers:
            find_mistake(wrong.mistake)
        _try_solution(exercise)
    except LifeError as error:
        raise LifeError(f"{path}: {error}") from error
    return exercise


def _try_solution(exercise: CodeExercise) -> None:
    made = guarded(exercise.make_cases, seconds=PATIENCE)
    if made.failure:
        raise LifeError(_("The entry cases does not work.") + "\n" + explain(made.failure))
    if not 0 < len(made.value) <= MAX_CASES:
        raise LifeError(
            _("The entry cases has to give 1 to {limit} cases.").format(limit=MAX_CASES)
        )
    trials = References(exercise, made.value).expected().trials
    for failure in filter(None, (trial.failure for trial in trials)):
        raise LifeError(_("The solution fails on one of the cases.") + "\n" + explain(failure))
    if all(trial.value is None for trial in trials):
        raise LifeError(_("The solution has to hand back its result with return."))
