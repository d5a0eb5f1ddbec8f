"""Marks one notebook: its code runs in a process of its own, and the results are judged here."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.own_exercises import make_cases, try_solution
from lifelab.classroom.run.answers import CodeAnswers, PuzzleAnswers
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.process import NoProcess
from lifelab.classroom.run.replay import Answers, ForgivingReplay, Replay, TooSlow, Work
from lifelab.classroom.run.score import Score, fault_score
from lifelab.classroom.run.statements import Statement, statements_of
from lifelab.errors import LifeError
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import Case, CodeExercise
from lifelab.exercises.puzzle_calls import puzzle_calls
from lifelab.language import _
from lifelab.text import one_line


class Marker:
    """Holds the cases, which are the same for the whole class and new to all of it."""

    def __init__(self, assignment: Assignment, limits: Limits, confined: bool) -> None:
        self._assignment, self._limits, self._confined = assignment, limits, confined
        self._cases: dict[str, list[Case]] = {}
        self._faults: dict[str, Score] = {}  # for exercises that a right answer could fail
        self._unfinished: set[str] = set()
        for item in assignment.items:
            if isinstance(exercise := item.exercise, CodeExercise):
                given = _shapes(exercise.starter) | _shapes(assignment.starter(item))
                self._unfinished |= given - _shapes(exercise.solution) - _shapes(exercise.helpers)
                try:
                    self._cases[item.id] = make_cases(exercise, assignment.case_seed(item))
                    try_solution(exercise, self._cases[item.id])
                except LifeError as error:
                    self._faults[item.id] = fault_score(error)

    async def marks(self, cells: Sequence[str], items: Sequence[Item]) -> dict[str, Score]:
        """Raises NoProcess if Python does not start."""
        statements = statements_of(cells)
        leftovers = {each for each in statements if each.shape in self._unfinished}
        work = Work(statements, leftovers, self._limits, self._confined)
        answers = list(filter(None, (self._answers(item, statements) for item in items)))
        marks, remark, fault = dict(self._faults), "", None
        excused: dict[str, Score] = {}
        try:
            await _run(work, answers)
            if self._assignment.follow_through:
                excused = await _follow_through(work, answers)
        except TooSlow:
            remark = _("The notebook ran for too long, so only a part of it was run.")
        except NoProcess:
            raise
        except Exception as error:
            fault = fault_score(repr(error))
        for each in answers:
            key = each.item.id
            mark = each.mark(work.failures) if isinstance(each, CodeAnswers) else each.mark
            cause = fault or (self._faults.get(key) if mark.state == "wrong" else None)
            if mark.passed or key in excused:
                marks[key] = excused.get(key, mark)
            elif cause:
                marks[key] = replace(cause, code=mark.code)
            else:
                is_untouched = mark.state == "open" and _was_found(each)
                marks[key] = replace(mark, remark=remark or ("" if is_untouched else _doubt(work)))
        return {item.id: marks[item.id] for item in items}

    def _answers(self, item: Item, statements: Sequence[Statement]) -> Answers | None:
        if isinstance(item.exercise, CodeExercise):
            cases = self._cases.get(item.id)
            return CodeAnswers(item, item.exercise, cases) if cases else None
        assert isinstance(item.exercise, Puzzle)
        answers = PuzzleAnswers(item, item.exercise)
        for literal in _recorded(statements, item.id):
            answers.offer(literal)
        return answers


async def _run(work: Work, answers: Sequence[Answers]) -> None:
    if not work.statements or all(each.passed for each in answers):
        return
    forgiving = ForgivingReplay(work, answers)
    await forgiving.run()
    # What it forgave, such as a helper in a cell that never ran, may have spoilt a right answer.
    text = "\n".join(statement.source for statement in work.statements)
    unsolved = [each for each in answers if not each.passed and each.item.id in text]
    if forgiving.has_forgiven and unsolved:
        await Replay(work, unsolved).run()


async def _follow_through(work: Work, answers: Sequence[Answers]) -> dict[str, Score]:
    """The marks of functions that are right once the wrong answers which they call are.

    Each has a process to itself, so that no answer meets its own exercise's solution.
    """
    coded, marks = [each for each in answers if isinstance(each, CodeAnswers)], {}
    for own in (each for each in coded if not each.passed):
        substitutes = {
            name: other.exercise
            for other in coded
            if other is not own and not _wrong_names(own) & _called(other)
            for name in _wrong_names(other) & _called(own) - _wrong_names(own)
        }
        again = CodeAnswers(own.item, own.exercise, own.cases)
        if substitutes:
            await ForgivingReplay(work, [again], substitutes).run()
        if again.passed:
            note = _(
                "This function is right in itself and gets its points. It gives wrong results only "
                "because it calls {names} from another exercise."
            )
            names = ", ".join(sorted(substitutes))
            marks[own.item.id] = replace(again.mark({}), note=note.format(names=names))
    return marks


def _wrong_names(answers: CodeAnswers) -> set[str]:
    return {attempt.version.name for attempt in answers.attempts if not attempt.mark.passed}


def _called(answers: CodeAnswers) -> set[str]:
    programs = (attempt.program for attempt in answers.attempts)
    return {name for program in programs for statement in program for name in statement.needs}


def _was_found(answers: Answers) -> bool:
    return isinstance(answers, PuzzleAnswers) or bool(answers.attempts)


def _doubt(work: Work) -> str:
    """Names a statement that may well have worked on the pupil's computer, and did not here."""
    for statement, failure in work.failures.items():
        source = one_line(statement.source.partition("\n")[0], 60)
        if statement in work.stopped:
            return _("A statement had to be stopped: {source}").format(source=source)
        if failure.kind in ("ModuleNotFoundError", "FileNotFoundError"):
            message = _("A statement needs a module or file that is not here: {source}")
            return message.format(source=source)
    return ""


def _shapes(code: str) -> set[str]:
    return {statement.shape for statement in statements_of([code])} - {""}


def _recorded(statements: Sequence[Statement], exercise_id: str) -> Iterator[object]:
    """The literals in `puzzle` calls, which count whether or not their cell runs."""
    trees = (each.node for each in statements if each.node and exercise_id in each.source)
    for _call, called_id, answer in (call for tree in trees for call in puzzle_calls(tree)):
        if called_id == exercise_id and answer:
            with suppress(ValueError, TypeError, RecursionError):
                yield ast.literal_eval(answer)
