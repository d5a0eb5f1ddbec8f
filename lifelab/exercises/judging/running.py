"""Run an answer on cases and record what it does. Nothing here knows the right results."""

import random
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

from lifelab.exercises.literals import decode, encode, plain
from lifelab.pupil_code import Failure, guarded, time_limit
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS

ALL_STEPS = 30_000_000  # for all cases together
# Steps decide. The clock only ends code that waits, or spends its time inside a library.
CASE_SECONDS, ALL_SECONDS = 10.0, 60.0
MAX_PRINTED = 600
STOPS = (NEVER_ENDS, ASKS_INPUT, RecursionError.__name__)

ALIASED, SHARES_INPUT, SHARES_EARLIER = "aliased-rows", "shares-input", "shares-earlier"


@dataclass(frozen=True)
class Trial:
    """What came of one case."""

    value: Any = None  # encoded
    printed: str = ""
    failure: Failure | None = None
    changed_input: Any = None  # the encoded arguments afterwards, if they were changed
    sharing: str = ""  # ALIASED, SHARES_INPUT or SHARES_EARLIER
    steps: int = 0
    built_ins: Sequence[str] = ()

    @cached_property
    def result(self) -> Any:
        return plain(self.value)

    @property
    def was_stopped(self) -> bool:
        return self.failure is not None and self.failure.kind in STOPS

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "failure": self.failure and vars(self.failure)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Trial":
        return cls(**{**data, "failure": data["failure"] and Failure(**data["failure"])})


def run_cases(
    function: Callable[..., Any], cases: Sequence[Any], max_steps: float, fed: Collection[int] = ()
) -> list[Trial]:
    """A trial for each encoded case, up to one that has to be stopped.

    A case whose number is in `fed` gets the very result of the one before as its argument.
    Code that is trusted may get endless `max_steps`, and then has no time limit either.
    """
    trials: list[Trial] = []
    earlier: dict[int, object] = {}  # the parts of the results, kept alive for their identity
    deadline, steps, result = time_limit.clock() + ALL_SECONDS, 0, None
    with _randomness() as reseed:
        for number, case in enumerate(cases):
            reseed(number)
            arguments = decode(case)
            if number in fed:
                arguments = (_as_argument(result, like=arguments[0]),)
            before = encode(arguments) if number in fed else case
            given = {id(part): part for argument in arguments for part in _parts(argument)}
            limit = max_steps if steps < ALL_STEPS else 0
            seconds = min(CASE_SECONDS, deadline - time_limit.clock()) if limit < inf else inf
            outcome = guarded(function, *arguments, seconds=seconds, max_steps=limit)
            result, after, steps = outcome.value, encode(arguments), steps + outcome.steps
            trial = Trial(
                encode(result),
                outcome.printed[:MAX_PRINTED],
                outcome.failure,
                None if after == before else after,
                _sharing(result, given, earlier),
                outcome.steps,
                sorted(outcome.built_ins),
            )
            trials.append(trial)
            earlier |= {id(part): part for part in _parts(result)}
            if trial.was_stopped:
                break
    return trials


@contextmanager
def _randomness() -> Iterator[Callable[[int], object]]:
    """A way to seed each source of random numbers. Afterwards they go on as they would have."""
    sources: list[Any] = [random]
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        if numpys := sys.modules.get("numpy.random"):
            undo.callback(numpys.set_state, numpys.get_state())
            sources.append(numpys)
        yield lambda seed: [source.seed(seed) for source in sources]


def _as_argument(result: Any, like: Any) -> Any:
    """A result as it is, but an array as a board would hand it back."""
    if not hasattr(result, "dtype"):
        return result
    return result.astype(like.dtype, copy=False) if hasattr(like, "dtype") else result.tolist()


def _parts(value: Any) -> list[object]:
    """What can be changed in a grid: itself and its rows, or the memory of an array."""
    if isinstance(value, list | tuple):
        return [part for part in (value, *value) if isinstance(part, list)]
    if hasattr(value, "dtype") and value.shape:
        return [value if value.base is None else value.base]
    return [value] if isinstance(value, set) else []


def _sharing(result: Any, given: Collection[int], earlier: Collection[int]) -> str:
    parts = [id(part) for part in _parts(result)]
    if len(set(parts)) < len(parts):
        return ALIASED
    if any(part in given for part in parts):
        return SHARES_INPUT
    return SHARES_EARLIER if any(part in earlier for part in parts) else ""
