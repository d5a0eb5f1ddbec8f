"""What an exercise consists of."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, cast

from lifelab.engine import Edges
from lifelab.exercises import cases as generators
from lifelab.exercises.result import Result
from lifelab.language import LANGUAGES, current_language
from lifelab.toml_tables import Table, wrong_form

Kind = Literal["write", "mend", "predict", "draw", "free"]
Use = Literal["step", "rule", "colour", "start"]
Probe = Literal["rule", "counts", "step"]
Rows = generators.Rows
Case = tuple[Any, ...]

GAP = "___"  # in a skeleton


@dataclass(frozen=True)
class Text:
    """Words in one or more languages. `str()` gives the current one, or else the first."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(current_language()) or next(
            filter(None, self.versions.values()), ""
        )


def as_text(value: Any, key: str) -> Text:
    """Words given once for every language, or in a table by language."""
    table = value if isinstance(value, dict) else {"en": value}
    if not table or not all(code in LANGUAGES and isinstance(table[code], str) for code in table):
        raise wrong_form(key, '{ de = "…", ru = "…" }')
    return Text({code: words.strip() for code, words in table.items()})


@dataclass(frozen=True)
class Mistake:
    id: str
    title: Text
    message: Text
    lesson: int | None  # the one to repeat; None where it is the exercise's own


@dataclass(frozen=True)
class WrongAnswer:
    mistake: str
    answer: Any  # a whole program, or an answer to a puzzle


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise(ABC):
    """What all kinds share. The kinds themselves are in `kinds/`."""

    kind: ClassVar[Kind]
    instruction: ClassVar[str]  # the kind's name, untranslated

    id: str
    lesson: int | None  # None for a teacher's own
    order: int
    difficulty: int
    core: bool
    title: Text
    task: Text
    hints: tuple[Text, ...]
    why: Text
    edges: Edges | None
    wrong_answers: tuple[WrongAnswer, ...]
    entries: Table  # as its file has them

    @property
    def points(self) -> float:
        """What it is worth, unless a teacher's assignment says otherwise."""
        return cast(float, self.entries.get("points", self.effort))

    @property
    @abstractmethod
    def effort(self) -> int:
        """The work that it takes, in points. One is a minute or two."""

    @property
    def stars(self) -> str:
        return "★" * self.difficulty + "☆" * (3 - self.difficulty)

    @classmethod
    @abstractmethod
    def from_entries(cls, entries: Table, /, **common: Any) -> Self:
        """The exercise in a file's entries. `common` holds the fields of every kind."""

    @abstractmethod
    def judge(self, answer: Any) -> Result:
        """The verdict on an answer, which is run in this process."""

    @abstractmethod
    def code_cells(self, solved: bool) -> dict[str, str]:
        """The source of each cell below the task, by its role."""

    def task_boards(self) -> list[str]:
        """The pictures that follow the task, as Markdown."""
        return []

    @abstractmethod
    def given_markdown(self) -> str:
        """What the pupil gets besides the task."""

    @abstractmethod
    def solution_markdown(self) -> str:
        """The solution alone."""


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeExercise(Exercise):
    """An exercise whose answer is a function, as the judge sees it."""

    starter_fails: ClassVar[str] = ""  # said of an untouched starter that is worth running

    function: str
    starter: str
    skeleton: str  # the solution with gaps, or ""
    helpers: str  # code that the lesson gives, or ""
    solution: str
    cases: str
    accept: str | None
    built_in: frozenset[str]
    may_use: frozenset[str]  # the lifelab functions that an answer in the course may call
    use: Use | None
    fading: bool  # whether its grids hold health
    changes_input: bool
    cell_loops: bool  # whether an answer may loop over the cells
    probe: Probe | None  # what it does with neighbours, so that the diagnosis can follow it
    samples: tuple[tuple[Case, Any], ...] = ()  # cases with encoded results, in place of a solution

    @property
    def effort(self) -> int:
        """It grows with the lines to write. To mend a program is to write one or two."""
        given = f"{self.helpers}\n{self.starter}".split("\n")
        new = [line for line in self.solution.split("\n") if line.strip() and line not in given]
        return min(self.difficulty + (len(new) + 1) // 2, 10)

    @cached_property
    def parameters(self) -> list[str]:
        definitions = [
            node
            for node in ast.parse(self.solution or self.starter).body
            if isinstance(node, ast.FunctionDef) and node.name == self.function
        ]
        return [parameter.arg for parameter in definitions[-1].args.args]

    def make_cases(self, seed: int | str = 0) -> list[Case]:
        """Argument tuples: the same for the same seed."""
        if self.samples:
            return [case for case, _result in self.samples]
        return generators.make_cases(self.cases, seed)
