"""Scores a class's notebooks, several at a time."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.own_exercises import try_solution
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run.answers import CodeAnswers, PuzzleAnswers
from lifelab.classroom.run.hosts import cores, hosting
from lifelab.classroom.run.inside.statements import statements_of
from lifelab.classroom.run.runner import Limits, NoPython, Runner
from lifelab.classroom.run.score import Score, fault_score
from lifelab.classroom.run.sitting import Answers, Sitting, TooSlow
from lifelab.errors import LifeError
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import CodeExercise
from lifelab.language import _

MAX_JOBS = 4  # beyond that, judging in this process is the bottleneck


async def judge_all(
    assignment: Assignment,
    notebooks: Sequence[tuple[Notebook, Sequence[Item]]],
    progress: Callable[[int, int], None] = lambda done, total: None,
    jobs: int | None = None,
    limits: Limits | None = None,
) -> list[dict[str, Score] | None]:
    """Each notebook's scores for the items beside it, or None where Python did not start."""
    scorer, waiting = Scorer(assignment), iter(enumerate(notebooks))
    found: dict[int, dict[str, Score] | None] = {}

    async def work(runner: Runner) -> None:
        with closing(runner):
            for number, (notebook, items) in waiting:
                try:
                    found[number] = await scorer.scores(runner, notebook, items)
                except NoPython:
                    found[number] = None
                except Exception as error:  # no notebook, however odd, may end the batch
                    found[number] = {item.id: fault_score(repr(error)) for item in items}
                progress(len(found), len(notebooks))

    make_host = await hosting() if any(each.code for each, _items in notebooks) else None
    progress(0, len(notebooks))
    async with asyncio.TaskGroup() as workers:
        for _job in range(jobs or min(cores(), MAX_JOBS)):
            workers.create_task(work(Runner(make_host, limits or Limits())))
    return [found[number] for number in sorted(found)]


class Scorer:
    """Holds what is the same for the whole class."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._faults: dict[str, Score] = {}  # for exercises that a right answer could fail
        self._starters: list[str] = []  # the definitions in them that are unfinished
        for item in assignment.items:
            if isinstance(exercise := item.exercise, CodeExercise):
                given = _shapes(exercise.starter, exercise.skeleton)
                self._starters += given - _shapes(exercise.solution, exercise.helpers)
                try:
                    if exercise.lesson is None:  # the course's own are tested
                        try_solution(exercise, assignment.case_seed(item))
                except LifeError as error:
                    self._faults[item.id] = fault_score(error)

    async def scores(
        self, runner: Runner, notebook: Notebook, items: Sequence[Item]
    ) -> dict[str, Score]:
        answers = list(filter(None, map(self._answers, items)))
        sitting, remark, fault = Sitting(runner, notebook, answers), "", None
        try:
            if notebook.code and answers:
                await sitting.run(self._starters, self._assignment.follow_through)
        except NoPython:
            raise
        except TooSlow:
            remark = _("The notebook ran for too long, so only a part of it was run.")
        except Exception as error:
            fault = fault_score(repr(error))
        scores = {}
        for each in answers:
            key, is_found = each.item.id, isinstance(each, PuzzleAnswers) or each.attempts
            score = scores[key] = sitting.score(each)
            cause = fault or (self._faults.get(key) if score.state in ("wrong", "fault") else None)
            if cause and not score.passed:
                scores[key] = replace(cause, code=score.code)
            elif not score.passed:
                is_untouched = score.state == "open" and is_found
                doubt = "" if is_untouched else sitting.doubt(each)
                scores[key] = replace(score, remark=remark or doubt)
        return scores

    def _answers(self, item: Item) -> Answers | None:
        if isinstance(item.exercise, CodeExercise):
            return CodeAnswers(item, item.exercise, self._assignment.case_seed(item))
        return PuzzleAnswers(item, item.exercise) if isinstance(item.exercise, Puzzle) else None


def _shapes(*programs: str) -> set[str]:
    return {statement.shape for statement in statements_of(programs)}
