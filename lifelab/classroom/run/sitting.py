"""One notebook's turn in the runner.

The cells run in order as in Jupyter, and what they give to `check` is judged. If an exercise is
then unsolved, what an error left out runs too, and each function that its name has held is judged.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run.answers import Attempt, CodeAnswers, PuzzleAnswers
from lifelab.classroom.run.inside.statements import Statement
from lifelab.classroom.run.runner import Lost, Reply, Runner
from lifelab.classroom.run.score import Score, fault_score, lost_score, score_of
from lifelab.exercises.checking import verdict
from lifelab.language import _
from lifelab.pupil_code import Failure
from lifelab.pupil_code.failure import NEVER_ENDS
from lifelab.text import one_line

Answers = CodeAnswers | PuzzleAnswers
MAX_STARTS = 40
MAX_VERSIONS = 30  # the latest, of those that were not checked
MAX_ROUNDS = 10  # of trying again the statements that missed a name
LATE, HURRY = 0.2, 20  # after this share of a notebook's time, statements get so much less
ABSENT = ("ModuleNotFoundError", "FileNotFoundError")


class Again(Exception):
    """The notebook has to start again. What has been judged stays judged."""


class TooSlow(Exception):
    """The notebook as a whole has passed its limit."""


class Sitting:
    def __init__(self, runner: Runner, notebook: Notebook, answers: Sequence[Answers]) -> None:
        self._runner, self._notebook, self._began = runner, notebook, runner.seconds
        self._answers = {each.item.id: each for each in answers}
        self._coded = [each for each in answers if isinstance(each, CodeAnswers)]
        self.statements: list[Statement] = []
        self.failures: dict[int, Failure] = {}
        self._verdicts: dict[str, list[bool]] = {}  # of the checks in each run of a statement
        self._losses: Counter[object] = Counter()

    async def run(self, starters: Sequence[str], follow_through: bool) -> None:
        wanted = {each.item.id: each.exercise.function for each in self._coded}
        cells, modules = self._notebook.code, dict(self._notebook.modules)
        for _start in range(MAX_STARTS):
            await self._runner.start()
            self._held: set[str] = set()
            with suppress(Again, Lost):
                reply = await self._runner.ask("open", cells, modules, wanted, starters)
                self.statements = [
                    Statement(**{**each, "error": each["error"] and Failure(**each["error"])})
                    for each in reply["statements"]
                ]
                await self._take("open", reply)
                await self._run_cells()
                await self._judge_the_rest()
                return await self._follow_through() if follow_through else None
        raise TooSlow

    async def _run_cells(self) -> None:
        waiting = []
        for _cell, pairs in groupby(enumerate(self.statements), lambda pair: pair[1].cell):
            cell = dict(pairs)
            is_cut = any(statement.error for statement in cell.values())
            for number in cell:
                if is_cut or (is_cut := await self._fails(0, number)):
                    waiting.append(number)
        for turn in range(1, MAX_ROUNDS + 1):  # cells may have been moved
            failed = [number for number in waiting if await self._fails(turn, number)]
            waiting = failed if len(failed) < len(waiting) else []

    async def _fails(self, turn: int, number: int) -> bool:
        """Runs a statement, unless all is solved, or it has failed for more than a missing name."""
        statement, known = self.statements[number], self.failures.get(number)
        if all(each.passed for each in self._answers.values()):
            return False
        if known and (known.kind == NEVER_ENDS or (turn and known.kind != "NameError")):
            return True
        if statement.error:
            self.failures[number] = statement.error
            return True
        moment = f"{turn}.{number}"
        seconds = self._runner.limits.statement_seconds / (HURRY if self._is_late() else 1)
        try:
            verdicts = self._verdicts.get(moment, [])
            reply = await self._runner.ask("run", moment, number, seconds, verdicts)
        except Lost as loss:
            if self._is_to_blame(number, loss):
                line = statement.source.partition("\n")[0]
                self.failures[number] = Failure(NEVER_ENDS, "", statement.line, line)
            raise
        self.failures.pop(number, None)
        if reply["failure"]:
            self.failures[number] = Failure(**reply["failure"])
        await self._take(moment, reply)
        return number in self.failures

    async def _take(self, moment: str, reply: Reply) -> None:
        """Notes each offer, and judges at once what was checked."""
        verdicts, checks = self._verdicts.setdefault(moment, []), 0
        for offer in reply["offers"]:
            answers, attempt = self._answers.get(offer["exercise"]), None
            passed = not answers  # a check of an exercise that is not graded must not end its cell
            if isinstance(answers, PuzzleAnswers):
                passed = answers.offer(offer.get("value"))
            elif answers and "version" in offer:
                attempt = Attempt(**offer["version"])
                attempt = answers.attempts.setdefault(attempt.label, attempt)
                self._held.add(attempt.label)
            if "checked" not in offer:
                continue
            if checks == len(verdicts):
                if attempt and isinstance(answers, CodeAnswers):
                    attempt.checked = True
                    if not attempt.is_settled and ("guess" in offer or not answers.passed):
                        await self._judge(answers, attempt)
                    passed = attempt.passed
                verdicts.append(passed)
            if offer.get("guess", verdicts[checks]) != verdicts[checks]:
                raise Again
            checks += 1

    async def _judge_the_rest(self) -> None:
        await self._take("end", await self._runner.ask("end"))
        for answers in self._coded:
            for attempt in list(answers.attempts.values())[::-1][:MAX_VERSIONS]:
                if answers.is_worth_a_run(attempt) and attempt.label in self._held:
                    await self._judge(answers, attempt)

    async def _follow_through(self) -> None:
        """Only one exercise meets solutions in each Python, so that no answer finds its own."""
        served = None
        for own in (each for each in self._coded if not each.passed):
            for attempt in own.second_chances(self._coded):
                if not attempt.score and attempt.label in self._held:
                    if served not in (None, own):
                        raise Again
                    served = own
                    await self._judge(own, attempt)
                if attempt.passed:
                    break

    async def _judge(self, answers: CodeAnswers, attempt: Attempt) -> None:
        async def ask(request: Reply) -> Reply:
            reply = await self._runner.ask("serve", attempt.label, request, attempt.substitutes)
            failures = str([trial["failure"] for trial in reply["served"].get("trials", ())])
            attempt.lacks = attempt.lacks or next((k for k in ABSENT if k in failures), "")
            return dict(reply["served"])

        explain = not self._is_late() and answers.would_count(attempt)
        try:
            result = await verdict(answers.exercise, ask, answers.seed, explain=explain, brief=True)
            attempt.score, attempt.is_settled = score_of(answers.item, result), result.passed
        except Lost as loss:
            if self._is_to_blame(attempt.label, loss):
                attempt.score, attempt.is_settled = lost_score(answers.item, str(loss)), True
            raise
        except Exception as error:
            attempt.score = fault_score(repr(error))

    def score(self, answers: Answers) -> Score:
        if isinstance(answers, PuzzleAnswers):
            return answers.score
        return answers.score(self.statements, self.failures, self._notebook.modules)

    def doubt(self, answers: Answers) -> str:
        """Names a statement that may well have worked on the pupil's computer, and did not here."""
        kinds = [(number, failure.kind) for number, failure in self.failures.items()]
        if isinstance(answers, CodeAnswers) and (best := answers.best):
            kinds.append((best.program[0], best.lacks))
        for number, kind in kinds:
            source = one_line(self.statements[number].source.partition("\n")[0], 60)
            if kind == NEVER_ENDS:
                return _("A statement had to be stopped: {source}").format(source=source)
            if kind in ABSENT:
                message = _("A statement needs a module or file that is not here: {source}")
                return message.format(source=source)
        return ""

    def _is_to_blame(self, culprit: object, loss: Lost) -> bool:
        """A crash has to happen twice: something earlier may have prepared it."""
        self._losses[culprit] += 1
        return str(loss) == "time" or self._losses[culprit] > 1

    def _is_late(self) -> bool:
        """Raises TooSlow once the notebook's time is up."""
        share = (self._runner.seconds - self._began) / self._runner.limits.notebook_seconds
        if share > 1:
            raise TooSlow
        return share > LATE
