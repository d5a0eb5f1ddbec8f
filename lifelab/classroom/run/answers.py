"""All that one pupil offers for one exercise, judged, and which of it counts."""

import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from lifelab.classroom.assign.assignment import Item
from lifelab.classroom.assign.previews import answer_html
from lifelab.classroom.run.limits import Loss
from lifelab.classroom.run.process import ProcessLost, PupilProcess, Reply
from lifelab.classroom.run.score import Score, fault_score, score_of
from lifelab.classroom.run.statements import Statement
from lifelab.errors import LifeError
from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.running import Run, was_stopped
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Case, CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import N_, _
from lifelab.pupil_code import Failure, explain
from lifelab.pupil_code.failure import NEVER_ENDS

MAX_CODE = 10_000
LOSSES: dict[Loss, str] = {
    "time": N_("Your code ran for too long and was stopped. Is there a loop that never ends?"),
    "memory": N_("Your code used too much memory and was stopped."),
    "output": N_("Your code produced too much data and was stopped."),
    "died": N_("Your code ended Python itself, so it gave no result."),
}

_judging = threading.Lock()  # the solutions run on this process's one source of randomness


@dataclass(frozen=True)
class Version:
    """A function that the pupil's process holds."""

    held: int
    name: str
    statement: Statement  # that defines it
    checked: bool  # whether the notebook gave it to `check`


@dataclass(frozen=True)
class Attempt:
    """One run of a version."""

    version: Version
    program: tuple[Statement, ...]  # its own statement, and those whose names it uses
    mark: Score
    missing: frozenset[str] = frozenset()  # names that it did not find
    stopped: bool = False

    @property
    def rank(self) -> tuple[object, ...]:
        mark, version = self.mark, self.version
        is_attempt, place = mark.state != "open", version.statement.place
        return mark.passed, mark.is_fault, is_attempt, not self.missing, version.checked, place


class PuzzleAnswers:
    def __init__(self, item: Item, puzzle: Puzzle) -> None:
        self.item, self._puzzle = item, puzzle
        message = _("The notebook holds no answer to this exercise.")
        self.mark = score_of(item, Result(False, NOT_ATTEMPTED, message))

    @property
    def passed(self) -> bool:
        return self.mark.passed

    def offer(self, answer: object) -> bool:
        """A right answer stays. Of the others, the last counts."""
        if answer is None:
            return False
        try:
            mark = score_of(self.item, self._puzzle.judge(answer))
            with suppress(LifeError):  # the mark says what is wrong with its form
                if (given := self._puzzle.read_answer(answer)) is not None:
                    mark = replace(mark, answer=answer_html(self._puzzle, given))
        except Exception as error:
            mark = fault_score(repr(error))
        if not self.passed and (mark.passed or not self.mark.is_fault):
            self.mark = mark
        return mark.passed


class CodeAnswers:
    def __init__(self, item: Item, exercise: CodeExercise, cases: Sequence[Case]) -> None:
        self.item, self.exercise, self.cases = item, exercise, cases
        self.attempts: list[Attempt] = []

    @property
    def passed(self) -> bool:
        return any(attempt.mark.passed for attempt in self.attempts)

    def judge(
        self,
        version: Version,
        program: tuple[Statement, ...],
        reply: Reply,
        process: PupilProcess | None,
    ) -> Attempt:
        """The verdict on the process's reply to "run". Given the process, it experiments too."""
        if "fault" in reply:
            return Attempt(version, program, fault_score(reply["fault"]))
        try:
            run = Run.from_json(reply["run"])
            failures = [trial.failure for trial in run.trials if trial.failure]
            missing, stopped = _missing_names(failures), was_stopped(run.trials[-1])
        except (LookupError, TypeError, AttributeError):  # the code has changed Python itself
            result = Result(False, None, _("Your answer has a form that cannot be checked."))
            return Attempt(version, program, score_of(self.item, result))
        experiment = partial(_experiment, process, version.held) if process else None
        try:
            with _judging:
                verdict = judge_run(self.exercise, self.cases, run, experiment, brief=True)
                mark = score_of(self.item, verdict)
        except Exception as error:
            mark = fault_score(repr(error))
        return Attempt(version, program, mark, missing, stopped)

    def lost(self, version: Version, program: tuple[Statement, ...], reason: Loss) -> Attempt:
        result = Result(False, NEVER_ENDS if reason == "time" else None, _(LOSSES[reason]))
        return Attempt(version, program, score_of(self.item, result), stopped=True)

    def mark(self, failures: dict[Statement, Failure]) -> Score:
        """That of the best attempt, unless a statement's failure says better why it is wrong."""
        function = self.exercise.function
        best = max(self.attempts, key=lambda attempt: attempt.rank, default=None)
        if best:
            mark, program = best.mark, best.program
        else:
            message = _("The notebook has no function {name}.").format(name=function)
            mark, program = score_of(self.item, Result(False, NOT_ATTEMPTED, message)), ()
        if not mark.passed and not mark.is_fault:
            own = {function, *(name for statement in program for name in statement.sets)}
            missing = best.missing if best else own
            for statement, failure in failures.items():
                if statement.sets & (own | missing if statement.error else missing):
                    mark = score_of(self.item, Result(False, None, explain(failure)))
                    program = (*(program if best and best.mark.state != "open" else ()), statement)
                    break
        texts = (each.text for each in sorted(program, key=lambda each: each.place))
        code = "" if mark.state == "open" else "\n\n".join(dict.fromkeys(texts))[:MAX_CODE]
        versions = {attempt.version.statement.source for attempt in self.attempts}
        return replace(mark, code=code, versions=max(len(versions), 1))


def _experiment(process: PupilProcess, held: int, request: dict[str, Any]) -> Reply:
    """Other pupils' answers are judged while this one's process works."""
    _judging.release()
    try:
        reply = process.call("experiment", held, request)
    except ProcessLost as loss:
        raise LifeError(loss.reason) from loss
    finally:
        _judging.acquire()
    if "runs" not in reply:
        raise LifeError(str(reply))
    return reply


def _missing_names(failures: Iterable[Failure]) -> frozenset[str]:
    details = (failure.detail for failure in failures if failure.kind == "NameError")
    return frozenset(name for detail in details for name in re.findall(r"'(\w+)'", detail))
