"""What one pupil gets for one exercise."""

import sys
from dataclasses import dataclass
from typing import Literal

from lifelab.classroom.assign.assignment import Item
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import Mistake
from lifelab.exercises.result import NOT_ATTEMPTED, Result
from lifelab.exercises.verdict_html import result_html
from lifelab.language import N_, _
from lifelab.pupil_code.failure import NEVER_ENDS
from lifelab.text import one_line

State = Literal["right", "wrong", "open", "fault"]
MAX_HTML = 100_000
LOSSES = {
    "time": N_("Your code ran for too long and was stopped. Is there a loop that never ends?"),
    "memory": N_("Your code used too much memory and was stopped."),
    "output": N_("Your code produced too much data and was stopped."),
    "died": N_("Your code ended Python itself, so it gave no result."),
}


@dataclass(frozen=True)
class Score:
    points: float
    passed: bool
    mistake: Mistake | None
    html: str  # the diagnosis with its pictures
    answer: str = ""  # to a puzzle, as HTML
    code: str = ""  # the version of the function that was judged, with its helpers, as written
    versions: int = 1  # how many the notebook holds
    note: str = ""  # for pupil and teacher
    remark: str = ""  # asks the teacher to look
    is_fault: bool = False  # lifelab's own: the answer is not judged

    @property
    def state(self) -> State:
        if self.passed:
            return "right"
        if self.is_fault:
            return "fault"
        return "open" if self.mistake and self.mistake.id == NOT_ATTEMPTED else "wrong"


def score_of(item: Item, result: Result) -> Score:
    html = result_html(result)
    if len(html) > MAX_HTML:
        html = result_html(Result(result.passed, result.mistake, result.message[:2000]))
    mistake = find_mistake(result.mistake) if result.mistake else None
    # Interned, since many pupils get the same words and pictures.
    return Score(item.points if result.passed else 0, result.passed, mistake, sys.intern(html))


def lost_score(item: Item, reason: str) -> Score:
    mistake = NEVER_ENDS if reason == "time" else None
    return score_of(item, Result(False, mistake, _(LOSSES.get(reason, LOSSES["died"]))))


def fault_score(cause: object) -> Score:
    text = _("lifelab could not judge this answer, through a fault of its own: {cause}")
    text = text.format(cause=one_line(str(cause), 500))
    return Score(0, False, None, result_html(Result(False, None, text)), is_fault=True)
