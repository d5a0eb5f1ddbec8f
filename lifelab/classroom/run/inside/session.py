"""One notebook in an IPython shell, which answers the grader's requests: each is a line of JSON."""

import ast
import asyncio
import builtins
import inspect
import json
import linecache
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lifelab.classroom.run.inside import stand_ins
from lifelab.classroom.run.inside.statements import Statement, statements_of
from lifelab.classroom.run.inside.versions import Version, as_then
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.serving import serve
from lifelab.exercises.literals import encode
from lifelab.exercises.puzzle_calls import puzzle_calls
from lifelab.pupil_code import guarded, time_limit

Reply = dict[str, Any]
SLOWNESS = 3  # of this Python, against the one in which the pupil checked
MAX_CHECKS = 200  # in one statement


def fair_clock(processor_share: Callable[[], float]) -> Callable[[], float]:
    """It counts the seconds that a pupil's computer would have needed, however busy this one is."""
    seconds, share = 0.0, 0.0
    last = measured = time.monotonic()

    def clock() -> float:
        nonlocal seconds, share, last, measured
        now = time.monotonic()
        seconds, last = seconds + min(now - last, 1) * share / SLOWNESS, now
        if now - measured > 1:
            share, measured = processor_share(), now
        return seconds

    return clock


class Guess:
    """What `check` returns. The judge cannot be waited for, so it hears if the guess was used."""

    mistake, message = None, ""

    def __init__(self, offer: Reply, passed: bool) -> None:
        self._offer, self._passed = offer, passed

    def __bool__(self) -> bool:
        self._offer["guess"] = self._passed
        return self._passed

    passed = property(__bool__)
    state = property(lambda self: "right" if self else "wrong")


class Session:
    """The public methods after `reply` are the requests."""

    def __init__(self) -> None:
        shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        shell.system = shell.getoutput = stand_ins.nothing
        shell.magics_manager.register_function(stand_ins.nothing, "line_cell", "timeit")
        shell.compile.flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._shell, self._names = shell, shell.user_ns
        self._names.update(check=self._check, puzzle=self._check)  # should their cell be deleted
        self._builtins, self._depth = dict(vars(builtins)), sys.getrecursionlimit()
        self._versions: dict[str, Version] = {}  # by a label that a new start gives again
        self._labels: dict[object, str] = {}  # by their keys
        self._held: dict[tuple[str, int], tuple[Any, str, int]] = {}
        self._bound: dict[str, int] = {}  # the statement that gave each name its value
        self._after_cell: dict[int, dict[str, Any]] = {-1: {}}
        self._offers: list[Reply] = []
        self._verdicts: list[bool] = []

    def begin(self, processor_share: Callable[[], float]) -> Callable[[str], str]:
        """All that a snapshot cannot hold."""
        vars(time_limit).update(clock=fair_clock(processor_share))
        stand_ins.install(check=self._check, puzzle=self._check)
        random.seed(0)
        np.random.seed(0)
        return self.reply

    def reply(self, line: str) -> str:
        request, arguments = json.loads(line)
        self._offers = []
        try:
            reply = getattr(self, request)(*arguments)
        except Exception as error:
            is_ours = self._builtins.items() <= vars(builtins).items()
            reply = {"fault": f"{error!r}"} if is_ours else {"lost": "died"}
        builtins.__dict__.update(self._builtins)
        sys.setrecursionlimit(max(self._depth, sys.getrecursionlimit()))
        return json.dumps(reply, separators=(",", ":"))

    def open(
        self, cells: list[str], modules: dict[str, str], wanted: dict[str, str], starters: list[str]
    ) -> Reply:
        """`wanted` has each exercise's function. The reply offers the puzzles' answers."""
        for name, text in modules.items():
            Path(Path(name).name).write_text(text, encoding="utf-8")
        self._statements, self._wanted = statements_of(cells), wanted
        self._starters = {each.shape for each in statements_of(starters)} - {""}
        for each in self._statements:
            _remember(each)
        offers = [offer for each in self._statements for offer in _recorded(each)]
        return {"statements": list(map(asdict, self._statements)), "offers": offers}

    def run(self, moment: str, number: int, seconds: float, verdicts: list[bool]) -> Reply:
        """Runs a statement. Its checks return `verdicts`, and then the last of them again."""
        statement, names = self._statements[number], self._names
        self._moment, self._number, self._verdicts, self._count = moment, number, verdicts, 0
        earlier = [self._statements[self._bound[n]] for n in statement.sets if n in self._bound]
        is_leftover = earlier and statement.shape in self._starters
        if is_leftover and any(each.shape not in self._starters for each in earlier):
            return {"failure": None, "offers": []}
        failure = guarded(self._execute, statement, seconds=seconds).failure
        if not failure:
            self._bound |= dict.fromkeys(statement.sets, number)
        self._hold_wanted()
        if moment.startswith("0."):
            self._after_cell[statement.cell] = dict(names)
        else:  # it runs late, so also with the helpers of its own place
            place = max(cell for cell in self._after_cell if cell <= statement.cell)
            made = {name: names[name] for name in statement.sets if name in names}
            with as_then(names, self._after_cell[place] | made):
                self._hold_wanted()
        return {"failure": failure and asdict(failure), "offers": self._offers}

    def end(self) -> Reply:
        """Offers each earlier function with the helpers that the notebook has now."""
        self._moment, self._count = "end", 0
        for (exercise, _identity), (function, name, number) in list(self._held.items()):
            with as_then(self._names, self._names | {name: function}):
                self._hold(exercise, function, name, number)
        return {"offers": self._offers}

    def serve(self, label: str, request: Reply, substitutes: dict[str, list[str]]) -> Reply:
        """Answers the judge. A substitute is a program, and the name of the function in it."""
        version = self._versions[label]
        given = {name: define(*substitute) for name, substitute in substitutes.items()}
        with as_then(self._names, version.names() | given):
            return {"served": serve(version.function, request)}

    def _execute(self, statement: Statement) -> None:
        """Under the line numbers that the pupil sees, and with the shell's `__future__` imports."""
        tree = ast.increment_lineno(ast.parse(statement.source), statement.line - 1)
        match tree.body:
            case [ast.Expr(value)]:
                code = self._shell.compile(ast.Expression(value), _file(statement), "eval")
            case _:
                code = self._shell.compile(tree, _file(statement), "exec")
        result = eval(code, self._names)
        if code.co_flags & inspect.CO_COROUTINE:
            result = asyncio.run(result)
        if result is not None:
            self._shell.displayhook.update_user_ns(result)  # sets the variable `_`

    def _check(self, exercise_id: str, answer: Any = None) -> Guess:
        checks = sum("checked" in offer for offer in self._offers)
        if checks >= MAX_CHECKS:
            raise SystemExit
        if not callable(answer):
            self._offers.append(_value(str(exercise_id), getattr(answer, "grid", answer)))
        else:
            name = next((n for n in self._bound if self._names.get(n) is answer), "")
            self._hold(str(exercise_id), answer, name, self._bound.get(name, self._number), True)
        self._offers[-1]["checked"] = True
        return Guess(self._offers[-1], (True, *self._verdicts[: checks + 1])[-1])

    def _hold_wanted(self) -> None:
        for exercise, name in self._wanted.items():
            if callable(function := self._names.get(name)):
                self._hold(exercise, function, name, self._bound.get(name, self._number))

    def _hold(self, exercise: str, function: Any, name: str, at: int, always: bool = False) -> None:
        """Offers a function that statement `at` made, unless this state of it is known."""
        self._count += 1
        version, new = Version(function, self._names), f"{self._moment}.{self._count}"
        label = self._labels.setdefault((exercise, version.key), new)
        self._versions.setdefault(label, version)
        self._held.setdefault((exercise, id(function)), (function, name, at))
        if always or label == new:
            helpers = version.used.keys() & self._bound.keys() - {name}
            program = [at, *sorted(self._bound[helper] for helper in helpers)]
            described = {"label": label, "name": name, "program": program}
            described |= {"uses": list(version.used), "missing": sorted(version.missing)}
            self._offers.append({"exercise": exercise, "version": described})


def _value(exercise: str, value: object) -> Reply:
    return {"exercise": exercise, "value": encode(None if value is ... else value)}


def _recorded(statement: Statement) -> Iterator[Reply]:
    """The literals in `puzzle` calls, which count whether or not their cell runs."""
    if "puzzle" in statement.source and not statement.error:
        for _call, exercise, answer in puzzle_calls(ast.parse(statement.source)):
            with suppress(ValueError, TypeError, RecursionError):
                yield _value(exercise, answer and ast.literal_eval(answer))


def _file(statement: Statement) -> str:
    return f"<cell {statement.cell}>"


def _remember(statement: Statement) -> None:
    """Puts a statement into its cell's text, from which failures and diagnoses quote."""
    lines = linecache.getlines(_file(statement))
    lines += ["\n"] * (statement.line - 1 - len(lines))
    if not statement.error:
        lines[statement.line - 1 :] = [f"{text}\n" for text in statement.source.split("\n")]
    linecache.cache[_file(statement)] = (0, None, lines, _file(statement))
