"""Runs a notebook's cells in order, and has each answer judged where it is given."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from lifelab.classroom.run.answers import CodeAnswers, PuzzleAnswers, Version
from lifelab.classroom.run.limits import Limits
from lifelab.classroom.run.process import ProcessLost, PupilProcess, Reply
from lifelab.classroom.run.statements import Statement, program_of
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.model import CodeExercise
from lifelab.pupil_code import Failure
from lifelab.pupil_code.failure import NEVER_ENDS

Answers = CodeAnswers | PuzzleAnswers
MAX_PROCESSES = 12  # for one replay
MAX_OFFERS = 200  # from one statement
MAX_VERSIONS = 12  # that are tried again after the last cell
MAX_ROUNDS = 10  # of trying again the statements that missed a name
LATE, HURRY = 0.2, 20  # after this share of a notebook's time, statements get so much less


class TooSlow(Exception):
    """The notebook as a whole has passed its limit."""


@dataclass
class Work:
    """A notebook, and what all replays of it have found out."""

    statements: Sequence[Statement]
    leftovers: Collection[Statement]  # untouched starters
    limits: Limits
    confined: bool
    failures: dict[Statement, Failure] = field(default_factory=dict)
    stopped: set[Statement] = field(default_factory=set)  # never run again
    seconds: float = 0


class Replay:
    """As Jupyter does it: an error ends its cell, and only what is given to `check` counts."""

    _diagnoses = False  # whether it looks for the causes of wrong answers by experiment

    def __init__(self, work: Work, answers: Sequence[Answers]) -> None:
        self._work, self._answers = work, {each.item.id: each for each in answers}
        self._cells = [list(cell) for _n, cell in groupby(work.statements, lambda s: s.cell)]
        self._verdicts: dict[object, bool] = {}  # by the moment of each attempt

    async def run(self) -> None:
        """Begins anew, without the culprit, whenever a statement or an answer ends the process."""
        for _attempt in range(MAX_PROCESSES):
            self._bound: dict[str, Statement] = {}
            self._versions: dict[str, dict[Statement, Version]] = {key: {} for key in self._answers}
            self._has_run_answers = False
            async with PupilProcess(self._work.limits, self._work.confined) as self._process:
                try:
                    with suppress(ProcessLost):
                        return await self._run_cells()
                finally:
                    self._work.seconds += self._process.watchdog.total_seconds
        raise TooSlow

    @property
    def _is_done(self) -> bool:
        return all(each.passed for each in self._answers.values())

    async def _run_cells(self) -> None:
        for cell in self._cells:
            if not self._is_done and not any(statement.error for statement in cell):
                for statement in cell:
                    if await self._run(statement):
                        break

    async def _run(self, statement: Statement) -> Failure | None:
        work = self._work
        if statement.error or statement in work.stopped:
            return work.failures.setdefault(statement, statement.error or _stop(statement))
        is_late = self._share_of_time() > LATE
        seconds = work.limits.case_seconds / (HURRY if is_late else 1)
        reply = await self._ask(statement, "statement", *statement.place, statement.source, seconds)
        for number in range(MAX_OFFERS):
            if "offer" not in reply:
                break
            passed = await self._take(statement, number, reply)
            reply = await self._ask(statement, "resume", passed)
        else:
            work.stopped.add(statement)
            raise ProcessLost("time")
        if "fault" in reply:
            raise RuntimeError(reply["fault"])
        if not reply.get("failure"):
            self._bound |= dict.fromkeys(statement.sets, statement)
            work.failures.pop(statement, None)
            return None
        failure = work.failures[statement] = Failure(**reply["failure"])
        if failure.kind == NEVER_ENDS:
            work.stopped.add(statement)
        return failure

    def _share_of_time(self) -> float:
        """How much of the notebook's limit is used up. Raises TooSlow beyond it."""
        work = self._work
        share = (work.seconds + self._process.watchdog.total_seconds) / work.limits.notebook_seconds
        if share > 1:
            raise TooSlow
        return share

    async def _ask(self, statement: Statement, request: str, *arguments: object) -> Reply:
        was_alive = not self._process.loss
        try:
            return await self._process.ask(request, *arguments)
        except ProcessLost:
            if was_alive:
                self._work.stopped.add(statement)
            raise

    async def _take(self, statement: Statement, number: int, offer: Reply) -> bool:
        """The verdict for a call of `check` or `puzzle`."""
        answers = self._answers.get(offer["offer"])
        if isinstance(answers, PuzzleAnswers):
            return answers.offer(decode(offer.get("value")))
        if not answers or offer["held"] is None:
            return not answers  # a check of an exercise that is not graded must not end its cell
        name = offer["name"] if offer["name"] in self._bound else answers.exercise.function
        defining = self._bound[name] if name in statement.needs & {*self._bound} else statement
        version = Version(offer["held"], name, defining, checked=True)
        self._versions[answers.item.id][defining] = version
        return await self._try(answers, version, (statement, number, self._bound.get(name)))

    async def _try(self, answers: CodeAnswers, version: Version, moment: object) -> bool:
        """Runs a version on the cases, once for each `moment` however often the process is lost."""
        moment = answers.item.id, version.statement, moment
        if answers.passed or moment in self._verdicts:
            return self._verdicts.get(moment, True)
        is_late = self._share_of_time() > LATE
        program = program_of(version.statement, self._bound)
        cases, seconds = list(map(encode, answers.cases)), self._work.limits.case_seconds
        was_used, self._has_run_answers = self._has_run_answers, True
        if self._process.loss:
            raise ProcessLost(self._process.loss)
        try:
            reply = await self._process.ask("run", version.held, cases, seconds)
        except ProcessLost as loss:
            if loss.reason == "time" or not was_used:  # or an earlier answer may be to blame
                answers.attempts.append(answers.lost(version, program, loss.reason))
                self._verdicts[moment] = False
            raise
        process = self._process if self._diagnoses and not is_late else None
        attempt = await asyncio.to_thread(answers.judge, version, program, reply, process)
        answers.attempts.append(attempt)
        self._verdicts[moment] = attempt.mark.passed
        return attempt.mark.passed


class ForgivingReplay(Replay):
    """Also finds answers among deleted, moved and broken cells.

    An error spoils only its statement, a leftover starter replaces nothing, and a function with the
    exercise's name counts without a check. A name in `substitutes` gets that exercise's solution.
    """

    def __init__(
        self, work: Work, answers: Sequence[Answers], substitutes: Mapping[str, CodeExercise] = {}
    ) -> None:
        super().__init__(work, answers)
        self._coded = [each for each in answers if isinstance(each, CodeAnswers)]
        self._substitutes, self._diagnoses = substitutes, not substitutes
        self.has_forgiven = False  # whether Jupyter would have run the notebook otherwise

    async def _run_cells(self) -> None:
        waiting = []
        for cell, following in pairwise([*self._cells, []]):
            if self._is_done:
                return
            for statement in cell:
                failure = await self._run(statement)
                self.has_forgiven |= bool(failure) and len(cell) > 1
                if failure and failure.kind == "NameError":
                    waiting.append(statement)
            await self._try_unchecked(cell, following)
        for _round in range(MAX_ROUNDS):  # cells may have been moved
            failed = [statement for statement in waiting if await self._run(statement)]
            waiting = failed if len(failed) < len(waiting) else []
        for answers in self._coded:
            versions = list(self._versions[answers.item.id].values())
            for version in reversed(versions[-MAX_VERSIONS:]):
                await self._try_again(answers, version)

    async def _run(self, statement: Statement) -> Failure | None:
        leftovers = self._work.leftovers
        earlier = [self._bound[name] for name in statement.sets if name in self._bound]
        if statement in leftovers and any(each not in leftovers for each in earlier):
            self.has_forgiven = True
            return None
        if failure := await super()._run(statement):
            return failure
        for name in statement.sets & self._substitutes.keys():
            exercise = self._substitutes[name]
            await self._process.ask("replace", name, exercise.solution, exercise.function)
        for answers in self._coded:
            if (name := answers.exercise.function) in statement.sets:
                held = (await self._process.ask("hold", name))["held"]
                if held is not None:
                    version = Version(held, name, statement, checked=False)
                    self._versions[answers.item.id].setdefault(statement, version)
        return None

    async def _try_unchecked(self, cell: list[Statement], following: list[Statement]) -> None:
        """Tries each new version, unless the next cell is about to check it."""
        for answers in self._coded:
            is_checked_next = any(answers.item.id in each.source for each in following)
            for version in list(self._versions[answers.item.id].values())[-MAX_VERSIONS:]:
                is_new = not any(a.version.statement is version.statement for a in answers.attempts)
                if is_new and not (is_checked_next and version.statement in cell):
                    self.has_forgiven = True
                    await self._try(answers, version, "after its cell")

    async def _try_again(self, answers: CodeAnswers, version: Version) -> None:
        """With the helpers of the notebook's end; then with its own, where it has them."""
        earlier = [each for each in answers.attempts if each.version.statement is version.statement]
        program = program_of(version.statement, self._bound)
        is_all_code = all(statement.is_definition or statement.is_import for statement in program)
        same = [each for each in earlier if each.program == program and not each.missing]
        is_final = is_all_code and self._bound.get(version.name) is version.statement
        if answers.passed or any(is_final or each.stopped for each in same):
            return  # it would come out the same
        name = version.name if version.name in version.statement.sets else "_"
        for with_its_helpers in (False, True):
            await self._process.ask("bring_back", version.held, name, with_its_helpers)
            await self._try(answers, version, with_its_helpers)
            if not any(each.missing for each in earlier):
                break


def _stop(statement: Statement) -> Failure:
    return Failure(NEVER_ENDS, "", statement.line, statement.source.partition("\n")[0])
