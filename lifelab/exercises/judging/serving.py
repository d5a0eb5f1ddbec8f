"""The half of a check that runs beside the answer. It gets no solution and no right result."""

from collections.abc import Callable
from typing import Any

from lifelab.exercises.judging.experiments import run_experiment
from lifelab.exercises.judging.running import run_answer
from lifelab.exercises.literals import decode


def serve(function: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
    """The reply to one of the judge's requests. Both are JSON."""
    if "edits" in request:
        return run_experiment(function, request)
    return run_answer(function, decode(request["cases"]), seconds=10).to_json()
