"""What exercises share whose answer is clicked: a grid, a number, or the number of a choice."""

import re
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from lifelab.engine import LIFE, Rule, as_grid, parse_rule, picture, step
from lifelab.errors import LifeError
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import Exercise, Rows, Text, WrongAnswer, as_text
from lifelab.exercises.prose import life_block
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.result import NOT_ATTEMPTED, Counterexample, Result
from lifelab.language import _
from lifelab.toml_tables import Table, required, wrong_form

Objection = tuple[str, Counterexample | None]


@dataclass(frozen=True)
class Requirement:
    test: str
    message: Text
    shows_next: bool  # whether a drawing that breaks it is shown one generation later too


@dataclass(frozen=True, kw_only=True, eq=False)
class Puzzle(Exercise):
    has_many_solutions: ClassVar[bool] = False

    start: Rows | None
    target: Rows | None
    clues: tuple[str, ...]  # rows of digits and dots, shown on the grid for the answer
    rule: Rule
    generations: int
    choices: tuple[Text, ...]
    solution: Rows | int
    requirements: tuple[Requirement, ...]
    proof: str

    @classmethod
    def from_entries(cls, entries: Table, /, **common: Any) -> Self:
        generations, rule = entries.get("generations", 1), parse_rule(entries.get("rule", LIFE))
        if "solution" in entries:
            solution = _answer(entries["solution"])
        else:
            start, edges = picture(required(entries, "start")), entries.get("edges", "dead")
            solution = step(start, rule=rule, edges=edges, generations=generations).tolist()
        return cls(
            **common,
            start=picture(entries["start"]) if "start" in entries else None,
            target=picture(entries["target"]) if "target" in entries else None,
            clues=tuple(entries.get("clues", "").split()),
            rule=rule,
            generations=generations,
            choices=tuple(as_text(choice, "choices") for choice in entries.get("choices", ())),
            solution=solution,
            requirements=tuple(map(_requirement, entries.get("require", ()))),
            proof=entries.get("proof", ""),
            wrong_answers=tuple(
                WrongAnswer(required(entry, "id"), _answer(required(entry, "answer")))
                for entry in entries.get("mistakes", ())
            ),
        )

    @property
    def effort(self) -> int:
        return self.difficulty + 1 if self.wants_grid else min(self.difficulty, 2)

    @property
    def wants_grid(self) -> bool:
        return isinstance(self.solution, list)

    @property
    def blank(self) -> Rows | None:
        """The grid on which the pupil begins, if the answer is one."""
        if not isinstance(self.solution, list):
            return None
        return [[0] * len(row) for row in self.solution]

    @property
    def dots(self) -> Rows | None:
        """The cells that are marked on the blank, for orientation."""
        return None

    @abstractmethod
    def objection(self, answer: Any) -> Objection | None:
        """Why an answer of the right form is wrong, if it is."""

    @abstractmethod
    def grid_to_run(self, answer: Any, result: Result) -> Rows | None:
        """What the pupil may try on a board after this verdict."""

    def is_attempt(self, answer: Rows | int | None) -> bool:
        return answer is not None

    def judge(self, answer: Any) -> Result:
        try:
            answer = self.read_answer(answer)
        except LifeError as error:
            return Result(False, None, str(error))
        if not self.is_attempt(answer):
            return Result(False, NOT_ATTEMPTED, _("No answer yet."))
        objection = self.objection(answer)
        if objection is None:
            return Result(True, None, _("Right!"))
        message, example = objection
        for known in self.wrong_answers:
            if known.answer == answer:
                named = str(find_mistake(known.mistake).message)
                message = f"{named}\n{message}" if self.wants_grid else named
                return Result(False, known.mistake, message, example)
        return Result(False, None, message, example)

    def read_answer(self, answer: Any) -> Rows | int | None:
        """The answer as a grid of the right size or as a whole number; None if there is none."""
        if answer is None or answer is ... or (isinstance(answer, str) and not answer.strip()):
            return None
        return self.read_grid(answer) if self.wants_grid else _whole_number(answer)

    def read_grid(self, answer: Any) -> Rows:
        if isinstance(answer, str):
            answer = picture(answer if "\n" in answer else "\n".join(answer.split()))
        grid = as_grid(getattr(answer, "grid", answer))
        if grid.shape != np.shape(self.solution):
            rows, cols = np.shape(self.solution)
            text = _("The answer has to be a {rows} × {cols} grid.")
            raise LifeError(text.format(rows=rows, cols=cols))
        cells: Rows = grid.tolist()
        return cells

    def code_cells(self, solved: bool) -> dict[str, str]:
        return {"check": puzzle_call(self.id, self.solution if solved else None)}

    def task_boards(self) -> list[str]:
        return [life_block(self.target, _("The target"))] if self.target else []

    def given_markdown(self) -> str:
        return "\n".join(f"{n}. {choice}" for n, choice in enumerate(self.choices, start=1))

    def solution_markdown(self) -> str:
        if isinstance(self.solution, list):
            return life_block(self.solution)
        return str(self.choices[self.solution - 1] if self.choices else self.solution)


def _whole_number(answer: Any) -> int:
    if isinstance(answer, str) and answer.strip().removeprefix("-").isdecimal():
        return int(answer[:100])
    is_number = isinstance(answer, int | float | np.integer | np.floating)
    if isinstance(answer, bool) or not is_number or answer % 1 != 0:
        raise LifeError(_("The answer has to be a whole number."))
    return int(answer)


def _requirement(entry: Table) -> Requirement:
    words = {key: value for key, value in entry.items() if key not in ("test", "shows_next")}
    shows_next = entry.get("shows_next", False)
    return Requirement(required(entry, "test"), as_text(words, "require"), shows_next)


def _answer(value: object) -> Rows | int:
    if not isinstance(value, str | int) or re.search(r"[^\W\doOxX]", str(value)):
        raise wrong_form("solution", "5")
    is_number = isinstance(value, int) or value.strip().removeprefix("-").isdecimal()
    return int(value) if is_number else picture(str(value))
