"""Run an answer on cases and record what it does. Nothing here knows the right results."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from time import monotonic
from typing import Any

import numpy as np

from lifelab.exercises.judging.fingerprint import fingerprint
from lifelab.exercises.judging.source import Definition, definitions
from lifelab.exercises.literals import decode, encode, plain
from lifelab.pupil_code import Failure, guarded
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS
from lifelab.pupil_code.guard import TIME_LIMIT

ALL_CASES_FACTOR = 5  # all cases together may take this many times the limit for one
MAX_PRINTED = 600


@dataclass(frozen=True)
class Trial:
    """What came of one case."""

    value: Any = None  # encoded
    printed: str = ""
    failure: Failure | None = None
    changed_input: Any = None  # the encoded arguments afterwards, if they were changed
    aliased_rows: bool = False
    steps: int = 0

    @cached_property
    def result(self) -> Any:
        return plain(self.value)

    def to_json(self) -> dict[str, Any]:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        return {**data, "failure": self.failure and vars(self.failure)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Trial":
        return cls(**{**data, "failure": data["failure"] and Failure(**data["failure"])})


@dataclass(frozen=True)
class Run:
    """One trial a case. It ends early at a trial that had to be stopped."""

    trials: tuple[Trial, ...]
    built_ins: frozenset[str] = frozenset()
    fingerprint: str = ""
    source: tuple[Definition, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "trials": [trial.to_json() for trial in self.trials],
            "built_ins": sorted(self.built_ins),
            "code": self.fingerprint,
            "source": [asdict(definition) for definition in self.source],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Run":
        trials = map(Trial.from_json, data["trials"])
        source = tuple(Definition(**definition) for definition in data["source"])
        return cls(tuple(trials), frozenset(data["built_ins"]), data["code"], source)


def run_answer(
    function: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    *,
    seconds: float = TIME_LIMIT,
    traced: bool = True,
) -> Run:
    """What the function does with the cases, and what it consists of."""
    run = run_cases(function, cases, seconds, traced=traced)
    return Run(run.trials, run.built_ins, fingerprint(function), definitions(function))


def run_cases(
    function: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    seconds: float,
    *,
    traced: bool = True,
    max_steps: float = math.inf,
) -> Run:
    """Call the function on a copy of each case, with limits for each and seeded randomness."""
    trials: list[Trial] = []
    built_ins: set[str] = set()
    deadline = monotonic() + seconds * ALL_CASES_FACTOR
    random_before, numpy_before = random.getstate(), np.random.get_state()
    try:
        for number, case in enumerate(cases):
            random.seed(number)
            np.random.seed(number)
            before = encode(list(case))
            arguments = decode(before)
            limit = min(seconds, deadline - monotonic())
            outcome = guarded(
                function, *arguments, seconds=limit, traced=traced, max_steps=max_steps
            )
            after = encode(arguments)
            built_ins |= outcome.built_ins
            trials.append(
                Trial(
                    encode(outcome.value),
                    outcome.printed[:MAX_PRINTED],
                    outcome.failure,
                    changed_input=None if after == before else after,
                    aliased_rows=_has_aliased_rows(outcome.value),
                    steps=outcome.steps,
                )
            )
            if was_stopped(trials[-1]):
                break
    finally:
        random.setstate(random_before)
        np.random.set_state(numpy_before)
    return Run(tuple(trials), frozenset(built_ins))


def was_stopped(trial: Trial) -> bool:
    return trial.failure is not None and trial.failure.kind in (NEVER_ENDS, ASKS_INPUT)


def _has_aliased_rows(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    rows = [id(row) for row in value if isinstance(row, list) and row]
    return len(set(rows)) < len(rows)
