"""Runs an answer again, edited or on further cases. Nothing here knows the right results."""

import ast
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from time import monotonic
from types import CodeType
from typing import Any

import numpy as np

from lifelab.exercises.judging.edits import edits_after
from lifelab.exercises.judging.edits.syntax import Clues
from lifelab.exercises.judging.running import Trial, run_cases
from lifelab.exercises.judging.source import Functions, definitions
from lifelab.exercises.literals import decode
from lifelab.pupil_code import guarded

Experiment = Callable[[dict[str, Any]], dict[str, Any]]  # from a request to its reply, both JSON

MAX_STEPS = 30_000  # for a case; lines are counted so that a busy machine finds the same
CASE_SECONDS = 0.5
REQUEST_SECONDS = 4.0


def run_experiment(function: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
    """The trials after each of `edits` (null for none) on top of `made`, until time is up."""
    cases, runs = decode(request["cases"]), []
    deadline = monotonic() + REQUEST_SECONDS
    for version in _versions(function, request):
        trials: tuple[Trial, ...] = ()
        if version:
            trials = run_cases(version, cases, CASE_SECONDS, max_steps=MAX_STEPS).trials
        runs.append([trial.to_json() for trial in trials])
        if monotonic() > deadline:
            break
    return {"runs": runs}


def _versions(function: Any, request: dict[str, Any]) -> Iterator[Callable[..., Any] | None]:
    clues = Clues(tuple(request["values"]), tuple(request["pieces"]))
    edits = edits_after(definitions(function), clues, tuple(request["made"]))
    functions = edits.functions
    if not functions:
        yield function
        return
    data = _changeable_data(functions, function.__globals__)
    for number in request["edits"]:
        try:
            trees = functions if number is None else edits[number].apply(functions)
        except SyntaxError:  # the edit does not fit this place, such as a slice for a number
            yield None
            continue
        names = {**function.__globals__, **pickle.loads(data)}
        yield guarded(_define, trees, names, traced=True, max_steps=MAX_STEPS).value


def _changeable_data(functions: Functions, names: dict[str, Any]) -> bytes:
    """The notebook's lists and the like that the functions use: each version gets its own copy."""
    used = {node.id for tree in functions for node in ast.walk(tree) if isinstance(node, ast.Name)}
    data = {n: names[n] for n in used if isinstance(names.get(n), list | dict | set | np.ndarray)}
    with suppress(Exception):  # a list may hold anything
        return pickle.dumps(data)
    return pickle.dumps({})


def _define(functions: Functions, names: dict[str, Any]) -> Any:
    for function in reversed(functions):
        exec(_compiled(function), names)
    return names[functions[0].name]


@lru_cache(maxsize=512)
def _compiled(function: ast.FunctionDef) -> CodeType:
    return compile(ast.Module([function], []), "<experiment>", "exec")
