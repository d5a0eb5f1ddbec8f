"""What one pupil gets for one exercise."""

from dataclasses import dataclass
from typing import Literal

from lifelab.exercises.model import Mistake
from lifelab.exercises.result import NOT_ATTEMPTED

State = Literal["right", "wrong", "open"]


@dataclass(frozen=True)
class Mark:
    points: float
    passed: bool
    mistake: Mistake | None
    html: str  # the diagnosis with its pictures
    answer: str = ""  # to a puzzle, as HTML
    code: str = ""  # the version of the function that was judged
    versions: int = 1  # how many the notebook holds

    @property
    def state(self) -> State:
        if self.passed:
            return "right"
        return "open" if self.mistake and self.mistake.id == NOT_ATTEMPTED else "wrong"
