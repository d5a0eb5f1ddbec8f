"""Run an answer on cases and record what it does. Nothing here knows the right results."""

import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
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

    @cached_property
    def result(self) -> Any:
        return plain(self.value)


@dataclass(frozen=True)
class Run:
    """One trial a case. It ends early at a trial that had to be stopped."""

    trials: tuple[Trial, ...]
    built_ins: frozenset[str] = frozenset()
    fingerprint: str = ""
    source: tuple[Definition, ...] = ()

    def to_json(self) -> dict[str, Any]:
        trials = [
            {
                "value": trial.value,
                "printed": trial.printed,
                "failure": trial.failure and asdict(trial.failure),
                "changed_input": trial.changed_input,
                "aliased_rows": trial.aliased_rows,
            }
            for trial in self.trials
        ]
        return {
            "trials": trials,
            "built_ins": sorted(self.built_ins),
            "code": self.fingerprint,
            "source": [asdict(definition) for definition in self.source],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Run":
        trials = (
            Trial(**{**trial, "failure": trial["failure"] and Failure(**trial["failure"])})
            for trial in data["trials"]
        )
        source = tuple(Definition(**definition) for definition in data["source"])
        return cls(tuple(trials), frozenset(data["built_ins"]), data["code"], source)


def run_answer(
    function: Callable[..., Any],
    cases: Sequence[tuple[Any, ...]],
    *,
    seconds: float = TIME_LIMIT,
    traced: bool = True,
) -> Run:
    """Call the function on a copy of each case, with `seconds` for each and seeded randomness."""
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
            outcome = guarded(function, *arguments, seconds=limit, traced=traced)
            after = encode(arguments)
            built_ins |= outcome.built_ins
            trials.append(
                Trial(
                    encode(outcome.value),
                    outcome.printed[:MAX_PRINTED],
                    outcome.failure,
                    changed_input=None if after == before else after,
                    aliased_rows=_has_aliased_rows(outcome.value),
                )
            )
            if was_stopped(trials[-1]):
                break
    finally:
        random.setstate(random_before)
        np.random.set_state(numpy_before)
    return Run(tuple(trials), frozenset(built_ins), fingerprint(function), definitions(function))


def was_stopped(trial: Trial) -> bool:
    return trial.failure is not None and trial.failure.kind in (NEVER_ENDS, ASKS_INPUT)


def _has_aliased_rows(value: Any) -> bool:
    if not isinstance(value, list):
        return False
    rows = [id(row) for row in value if isinstance(row, list) and row]
    return len(set(rows)) < len(rows)
