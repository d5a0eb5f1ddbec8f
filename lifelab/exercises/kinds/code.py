"""Exercises whose answer is a function."""

import ast
from typing import Any, ClassVar, Self

from lifelab.errors import LifeError
from lifelab.exercises.checking import named, verdict_here
from lifelab.exercises.model import CodeExercise, Kind, WrongAnswer
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.language import N_, _
from lifelab.toml_tables import Table, required, wrong_form


class Write(CodeExercise):
    """Write a function."""

    kind: ClassVar[Kind] = "write"
    instruction = N_("Write a function")

    @classmethod
    def from_entries(cls, entries: Table, /, **common: Any) -> Self:
        function = required(entries, "function")
        starter = _program(entries, "starter", function)
        solution = _program(entries, "solution", function)
        cases = required(entries, "cases")
        return cls(
            **common,
            function=function,
            starter=starter,
            skeleton=_program(entries, "skeleton", function) if "skeleton" in entries else "",
            helpers=_program(entries, "helpers") if "helpers" in entries else "",
            solution=solution,
            cases=cases,
            accept=entries.get("accept"),
            built_in=frozenset(map(str, entries.get("built_in", ()))),
            may_use=frozenset(map(str, entries.get("may_use", ()))),
            use=entries.get("use"),
            fading=entries.get("fading", "health_grids" in cases),  # a file may lack the key
            changes_input=entries.get("changes_input", False),
            cell_loops=entries.get("cell_loops", True),
            probe=entries.get("probe"),
            wrong_answers=tuple(_wrong(entry, solution) for entry in entries.get("mistakes", ())),
        )

    def judge(self, answer: Any) -> Result:
        if answer is None or answer is ...:
            return named(NOT_ATTEMPTED)
        if not callable(answer):
            text = _(
                'The check needs the function itself, without brackets: check("{id}", {function})'
            )
            return Result(False, None, text.format(id=self.id, function=self.function))
        return verdict_here(self, answer)

    def code_cells(self, solved: bool) -> dict[str, str]:
        return {
            "answer": self.solution if solved else self.starter,
            "check": f'check("{self.id}", {self.function})',
        }

    def given_markdown(self) -> str:
        return f"```\n{self.starter}\n```"

    def solution_markdown(self) -> str:
        return f"```python\n{self.solution}\n```"


class Mend(Write):
    """Find the mistake in the starter."""

    kind = "mend"
    instruction = N_("Mend a program")
    starter_fails = N_("This program still has its mistake. Find it, and check again.")


def _program(entries: Table, key: str, function: str = "") -> str:
    program = str(required(entries, key)).strip("\n")
    try:
        tree = ast.parse(program)
    except SyntaxError as error:
        message = _("{key} is no valid Python, at its line {line}: {cause}")
        raise LifeError(message.format(key=key, line=error.lineno, cause=error.msg)) from None
    defined = [node.name for node in tree.body if isinstance(node, ast.FunctionDef)]
    if function and function not in defined:
        raise LifeError(_("{key} does not define {function}.").format(key=key, function=function))
    return program


def _wrong(entry: Any, solution: str) -> WrongAnswer:
    match entry:
        case {"id": str(mistake), "code": str(code)}:
            return WrongAnswer(mistake, f"{solution}\n\n{code}")
        case {"id": str(mistake), "change": list(edits)}:
            for edit in edits:
                match edit:
                    case [str(old), str(new)] if old in solution:
                        solution = solution.replace(old, new)
                    case _:
                        message = _("The change {change} does not fit the solution.")
                        raise LifeError(message.format(change=edit))
            return WrongAnswer(mistake, solution)
    raise wrong_form("mistakes", '[{ id = "…", change = [["…", "…"]] }]')
