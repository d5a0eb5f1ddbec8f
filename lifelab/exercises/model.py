"""What an exercise consists of."""

import ast
import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lifelab.exercises import cases as generators
from lifelab.language import current_language

Grid = list[list[int]]
Case = tuple[Any, ...]


@dataclass(frozen=True)
class Text:
    """Words in one or more languages. `str()` gives the current one, or else the first."""

    versions: Mapping[str, str]

    def __str__(self) -> str:
        return self.versions.get(current_language()) or next(iter(self.versions.values()), "")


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


@dataclass(frozen=True)
class Requirement:
    test: str
    message: Text


@dataclass(frozen=True, kw_only=True, eq=False)
class Exercise:
    id: str
    lesson: int | None  # None for a teacher's own
    kind: str
    order: int
    difficulty: int
    core: bool
    title: Text
    task: Text
    hints: tuple[Text, ...]
    why: Text
    edges: str | None
    wrong_answers: tuple[WrongAnswer, ...]

    @property
    def stars(self) -> str:
        return "★" * self.difficulty + "☆" * (3 - self.difficulty)


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeExercise(Exercise):
    """Write or mend a function."""

    function: str
    starter: str
    solution: str
    cases: str
    accept: str | None
    built_in: frozenset[str]
    use: str | None
    changes_input: bool
    samples: tuple[tuple[Case, Any], ...] = ()  # cases with encoded results, in place of a solution

    @property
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
        names = {name: getattr(generators, name) for name in generators.__all__}
        cases = eval(f"({self.cases})", {**names, "rng": random.Random(seed)})
        return [case if isinstance(case, tuple) else (case,) for case in cases]


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle(Exercise):
    """Predict or draw: the answer is a grid, a number, or the number of a choice."""

    start: Grid | None
    target: Grid | None
    generations: int
    choices: tuple[Text, ...]
    solution: Grid | int
    requirements: tuple[Requirement, ...]
    proof: str

    @property
    def wants_grid(self) -> bool:
        return isinstance(self.solution, list)

    @property
    def blank(self) -> Grid | None:
        """The grid on which the pupil begins, if the answer is one."""
        if not isinstance(self.solution, list):
            return None
        if self.kind == "draw" and self.start:
            return self.start
        return [[0] * len(row) for row in self.solution]
