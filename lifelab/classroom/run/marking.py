"""Marks one notebook: its code runs in a kernel, and what comes back is judged out here."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.paper import answer_html
from lifelab.classroom.collect.archives import Unreadable
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run.answers import Code, Program, recorded_answers, unfinished_parts
from lifelab.classroom.run.kernel import Kernel, KernelLost
from lifelab.classroom.run.limits import Loss
from lifelab.classroom.run.mark import Mark
from lifelab.classroom.run.statements import Statement, statements_of
from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.running import Run
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.literals import encode
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.exercises.verdict_html import result_html
from lifelab.language import N_, _
from lifelab.pupil_code import Failure, explain
from lifelab.pupil_code.failure import NEVER_ENDS

MAX_CODE, MAX_HTML = 10_000, 100_000
MAX_LOST_KERNELS = 3  # for one version of an answer
ARRAY_TYPES = ("bool", "int", "uint", "float", "longdouble")
LOSSES: dict[Loss, str] = {
    "time": N_("Your code ran for too long and was stopped. Is there a loop that never ends?"),
    "memory": N_("Your code used too much memory and was stopped."),
    "output": N_("Your code produced too much data and was stopped."),
    "died": N_("Your code ended Python itself, so it gave no result."),
}


class Marker:
    """Holds the cases, which are the same for the whole class and new to all of it."""

    def __init__(self, assignment: Assignment) -> None:
        self._items = assignment.items
        coded = [item.exercise for item in self._items if isinstance(item.exercise, CodeExercise)]
        self._cases = {each.id: each.make_cases(f"{assignment.seed} {each.id}") for each in coded}
        self._sent = {key: json.dumps(list(map(encode, c))) for key, c in self._cases.items()}
        self._functions = [each.function for each in coded]
        self._unfinished = {
            p for each in coded for p in unfinished_parts(each.starter, each.solution)
        }

    async def marks(self, notebook: Notebook, kernel: Kernel) -> dict[str, Mark]:
        text = "\n".join(notebook.code)
        names = [*self._functions, *(item.id for item in self._items)]
        if not notebook.is_worksheet and not any(name in text for name in names):
            raise Unreadable("wrong-notebook")
        statements = statements_of(notebook.code)
        code, answers = Code(statements, self._unfinished), recorded_answers(statements)
        marks = {}
        for item in self._items:
            if isinstance(exercise := item.exercise, CodeExercise):
                versions = code.versions(exercise.function)
                marks[item.id] = await self._best(item, exercise, versions, kernel)
            elif isinstance(exercise, Puzzle):
                marks[item.id] = _puzzle_mark(item, exercise, answers.get(item.id))
        return marks

    async def _best(
        self, item: Item, exercise: CodeExercise, versions: Sequence[Program], kernel: Kernel
    ) -> Mark:
        """The first version that passes, or else the first that is an attempt."""
        if not versions:
            message = _("The notebook has no function {name}.").format(name=exercise.function)
            return _mark(item, lambda: Result(False, NOT_ATTEMPTED, message))
        marks = []
        for program in versions:
            mark = await self._version(item, exercise, program, kernel)
            if program.syntax_error and not mark.passed:
                mark = _failed(item, program.syntax_error)
            code = "" if mark.state == "open" else program.source[:MAX_CODE]
            marks.append(replace(mark, code=code, versions=len(versions)))
            if mark.passed:
                return marks[-1]
        return min(marks, key=lambda mark: mark.state == "open")

    async def _version(
        self, item: Item, exercise: CodeExercise, program: Program, kernel: Kernel
    ) -> Mark:
        statements = [statement for statement in program.statements if not statement.error]
        limits, lost = kernel.limits, 0
        while True:
            was_used, running = kernel.is_running, list[Statement]()
            try:
                failure = await _define(statements, kernel, running)
                call = (exercise.function, self._sent[item.id], limits.case_seconds, limits.output)
                reply = await kernel.call("run_function", *call)
                break
            except KernelLost as loss:
                lost += 1
                if was_used and loss.reason != "time":
                    continue  # perhaps through what an earlier answer left behind
                if not running or exercise.function in running[0].sets or lost > MAX_LOST_KERNELS:
                    return _lost(item, loss.reason)
                statements.remove(running[0])  # the function may well work without it
        if not reply:
            return _lost(item, "output")
        if reply == "null":
            message = _("{name} is not a function.").format(name=exercise.function)
            return _mark(item, lambda: _failure_result(failure, message))
        cases = self._cases[item.id]
        return _mark(item, lambda: judge_run(exercise, cases, Run.from_json(_untrusted(reply))))


async def _define(statements: Sequence[Statement], kernel: Kernel, running: list[Statement]) -> str:
    """Runs the statements, and returns the first failure as JSON. `running` holds the current one.

    One that misses a name is tried again after the rest, since cells may have been moved.
    """
    await kernel.call("begin")
    failures: dict[Statement, str] = {}
    waiting = list(statements)
    while waiting:
        for statement in waiting:
            running[:] = [statement]
            call = (statement.source, statement.line, kernel.limits.case_seconds)
            failures[statement] = (await kernel.call("run_statement", *call))[:MAX_CODE]
        again = [each for each in waiting if failures[each].startswith('{"kind": "NameError"')]
        waiting = again if len(again) < len(waiting) else []
    running.clear()
    return next((failure for failure in failures.values() if failure != "null"), "null")


def _untrusted(reply: str) -> Any:
    def checked(data: dict[str, Any]) -> dict[str, Any]:
        if "array" in data and data["dtype"].rstrip("0123456789") not in ARRAY_TYPES:
            raise ValueError  # a type such as "V2000000000" would take the grader's memory
        return data

    return json.loads(reply, object_hook=checked)


def _puzzle_mark(item: Item, puzzle: Puzzle, answer: object) -> Mark:
    if answer is None:
        message = _("No answer is recorded. After you draw or choose, run the cell once more.")
        return _mark(item, lambda: Result(False, NOT_ATTEMPTED, message))
    mark = _mark(item, lambda: puzzle.judge(answer))
    with suppress(ValueError, TypeError):  # the mark says what is wrong with its form
        if (given := puzzle.read_answer(answer)) is not None:
            return replace(mark, answer=answer_html(puzzle, given))
    return mark


def _mark(item: Item, verdict: Callable[[], Result]) -> Mark:
    try:
        result = verdict()
        html = result_html(result)
        if len(html) > MAX_HTML:
            html = result_html(Result(result.passed, result.mistake, result.message[:2000]))
    except Exception:  # data from a pupil's process may have any shape
        result = Result(False, None, _("Your answer has a form that cannot be checked."))
        html = result_html(result)
    mistake = find_mistake(result.mistake) if result.mistake else None
    # Interned, since many pupils get the same words and pictures.
    return Mark(item.points if result.passed else 0, result.passed, mistake, sys.intern(html))


def _failure_result(failure: str, otherwise: str) -> Result:
    data = _untrusted(failure)
    return Result(False, None, explain(Failure(**data)) if data else otherwise)


def _failed(item: Item, failure: Failure) -> Mark:
    return _mark(item, lambda: Result(False, None, explain(failure)))


def _lost(item: Item, reason: Loss) -> Mark:
    mistake = NEVER_ENDS if reason == "time" else None
    return _mark(item, lambda: Result(False, mistake, _(LOSSES[reason])))
