"""The verdict on an answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

NOT_ATTEMPTED = "not-attempted"

State = Literal["right", "wrong", "open"]


@dataclass(frozen=True)
class Counterexample:
    """One case that an answer gets wrong. Values are `displayed`."""

    arguments: Mapping[str, Any]
    result: Any
    expected: Any
    has_result: bool = True  # false after an error
    has_expected: bool = True  # false where many results are right, or it would give a puzzle away
    changed: Mapping[str, Any] = field(default_factory=dict)  # arguments after the call
    printed: str = ""
    cell: tuple[int, int] | None = None  # the one whose neighbours the message counts
    neighbours: tuple[tuple[int, int], ...] = ()
    counted: list[list[int]] | None = None  # how often each place is counted for that cell
    blamed: tuple[int, ...] = ()  # the lines that are proven to be the cause


@dataclass(frozen=True)
class Result:
    """`passed`, the id of the `mistake` if one is recognised, and a `message` in plain text."""

    passed: bool
    mistake: str | None
    message: str
    counterexample: Counterexample | None = field(default=None, repr=False, compare=False)

    @property
    def state(self) -> State:
        return "right" if self.passed else "open" if self.mistake == NOT_ATTEMPTED else "wrong"

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.message
