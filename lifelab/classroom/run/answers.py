"""Finds a pupil's answers among a notebook's statements, whatever happened to its cells."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from lifelab.classroom.run.statements import STAR, Statement, statements_of
from lifelab.pupil_code import Failure

MOST_VERSIONS = 6
MOST_STATEMENTS = 200


@dataclass(frozen=True)
class Program:
    """One version of a function, with only those statements that it depends on."""

    statements: tuple[Statement, ...]
    syntax_error: Failure | None  # in one of them, or in a line that slipped out of one

    @property
    def source(self) -> str:
        return "\n\n".join(statement.source for statement in self.statements)


def recorded_answers(statements: Iterable[Statement]) -> dict[str, object]:
    """The literal of the last `puzzle(id, literal)` call for each id."""
    answers = {}
    for call in (node for each in statements if each.node for node in ast.walk(each.node)):
        match call:
            case ast.Call(ast.Name("puzzle") | ast.Attribute(_, "puzzle"), given, named):
                arguments = [*given, *(k.value for k in sorted(named, key=_is_answer))]
                with suppress(ValueError, TypeError, RecursionError):
                    exercise_id, answer = map(ast.literal_eval, arguments)
                    if isinstance(exercise_id, str) and answer is not None:
                        answers[exercise_id] = answer
    return answers


def _is_answer(keyword: ast.keyword) -> bool:
    return keyword.arg == "answer"


def unfinished_parts(starter: str, solution: str) -> set[str]:
    """The definitions in a starter that the pupil has to change."""
    given, wanted = ({_shape(s) for s in statements_of([code])} for code in (starter, solution))
    return given - wanted - {""}


def _shape(statement: Statement) -> str:
    """A definition without its layout and comments."""
    with suppress(RecursionError):
        if statement.node and statement.is_definition:
            return ast.dump(statement.node)
    return ""


class Code:
    """A notebook's statements, from which a function can be cut out with all that it needs."""

    def __init__(self, statements: Sequence[Statement], unfinished: Collection[str] = ()) -> None:
        """An `unfinished` definition is a leftover if the pupil wrote another of that name."""
        untouched = {each for each in statements if _shape(each) in unfinished}
        written = (each for each in statements if each.error or each.is_definition)
        names = {name for each in written if each not in untouched for name in each.sets}
        self.statements = [s for s in statements if s not in untouched or not s.sets & names]
        self._touching: dict[str, list[int]] = defaultdict(list)
        functions: dict[str, Statement] = {}
        for n, statement in enumerate(self.statements):
            if statement.is_definition:
                functions |= dict.fromkeys(statement.sets, statement)
            for name in statement.sets | _changed(statement, functions):
                self._touching[name].append(n)

    def versions(self, function: str) -> list[Program]:
        """Each definition of the function, the last first, and an import of it after those.

        Each comes with its helpers as they are after its own cell, and at the notebook's end.
        """
        places = [n for n in self._touching[function] if function in self.statements[n].sets]
        places.sort(key=lambda n: (isinstance(self.statements[n].node, ast.ImportFrom), -n))
        found: dict[str, Program] = {}
        for n in places[: 2 * MOST_VERSIONS]:
            cell_end = sum(each.cell <= self.statements[n].cell for each in self.statements)
            for horizon in (cell_end, len(self.statements)):
                program = self._program(function, n, horizon)
                found.setdefault(program.source, program)
        return list(found.values())[:MOST_VERSIONS]

    def _program(self, function: str, answer: int, horizon: int) -> Program:
        statements = self.statements
        chosen, waiting, sought = {answer}, [answer], set[tuple[str, int]]()
        while waiting and len(chosen) < MOST_STATEMENTS:
            n = waiting.pop()
            is_late = statements[n].is_definition  # it looks its names up when it is called
            names = statements[n].needs - ({function, *statements[n].sets} if is_late else set())
            wanted = {(name, horizon if is_late else n) for name in names} - sought
            sought |= wanted
            for source in sorted({s for name, by in wanted for s in self._sources(name, by)}):
                hides_answer = source > answer and function in statements[source].sets
                if source not in chosen and not hides_answer:
                    chosen.add(source)
                    waiting.append(source)
        suspects = [answer, *sorted(chosen), *(n + 1 for n in chosen if self._slipped_out(n + 1))]
        error = next(filter(None, (statements[n].error for n in suspects)), None)
        return Program(tuple(statements[n] for n in sorted(chosen)), error)

    def _sources(self, name: str, horizon: int) -> list[int]:
        """The statements that give a name its value by `horizon`, or further down if none does."""
        stars = [n for n in self._touching[STAR] if n < horizon][-3:]
        found = []
        for n in reversed([n for n in self._touching[name] if n < horizon]):
            statement = self.statements[n]
            found.append(n)
            if name in statement.sets and statement.replaces:
                is_module = isinstance(statement.node, ast.Import)
                return [n] if is_module else found  # time.sleep(9) changes nothing of `time`
        if any(name in self.statements[n].sets for n in found):
            return found
        if horizon < len(self.statements) and not hasattr(builtins, name):
            return self._sources(name, len(self.statements))
        return found + stars

    def _slipped_out(self, n: int) -> bool:
        """Whether this is a broken line right below a function, such as an unindented `return`."""
        if n == len(self.statements):
            return False
        above, statement = self.statements[n - 1 : n + 1]
        is_stray = bool(statement.error) and not statement.sets
        return is_stray and above.is_definition and above.cell == statement.cell


def _changed(statement: Statement, functions: Mapping[str, Statement]) -> set[str]:
    """The names whose values it may change, also by a call such as `fill(table)` or `set_up()`."""
    match statement.node:
        case ast.Expr(ast.Call(ast.Name(called), arguments)) if called in functions:
            passed = {each.id for each in arguments if isinstance(each, ast.Name)}
            return (passed | functions[called].changes) - functions.keys()
    return set() if statement.is_definition else set(statement.changes)
