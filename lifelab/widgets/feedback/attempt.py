"""A verdict together with what it is about."""

from dataclasses import dataclass, field
from typing import Any

from lifelab.exercises.model import Exercise
from lifelab.exercises.result import Result


@dataclass(frozen=True, repr=False, eq=False)
class Attempt(Result):
    exercise: Exercise = field(kw_only=True)
    answer: Any = field(kw_only=True)
    saved: bool = field(kw_only=True)  # false if the progress file could not be written
