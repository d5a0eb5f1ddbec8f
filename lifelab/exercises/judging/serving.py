"""The half of a check that runs beside the answer. It gets no solution and no right result."""

import ast
from collections.abc import Callable
from typing import Any

from lifelab.exercises.judging.running import run_cases
from lifelab.exercises.judging.tracing import reached, trace_call
from lifelab.pupil_code import Program, program_of
from lifelab.pupil_code.rewriting import rewritten, sealed

MAX_SOURCE = 20_000  # characters; a longer answer is diagnosed by its results alone


def serve(function: Callable[..., Any], request: dict[str, Any]) -> dict[str, Any]:
    """The reply to one of the judge's requests. Both are JSON.

    Only "run" calls the answer as it stands. All that the diagnosis asks for is sealed.
    """
    program = program_of(function)
    match request:
        case {"run": cases, "steps": steps, "fed": fed}:
            return {"trials": [each.to_json() for each in run_cases(function, cases, steps, fed)]}
        case {"try": cases, "steps": steps, "versions": versions}:
            return {"runs": [_tried(function, program, each, cases, steps) for each in versions]}
        case {"trace": case, "events": events}:
            return trace_call(function, program, case, events)
        case {"cover": cases, "steps": steps}:
            return {"reached": reached(function, program, cases, steps)}
        case {"describe": _}:
            is_short = sum(len(piece.text) for piece in program.pieces) <= MAX_SOURCE
            return {
                "pieces": [list(piece) for piece in program.pieces if is_short],
                "uncalled": _uncalled(program),
            }
    raise ValueError(list(request))


def _tried(
    function: Callable[..., Any], program: Program, texts: list[Any], cases: list[Any], steps: int
) -> list[Any]:
    """The trials with other texts for some pieces, which are given by their numbers."""
    try:
        trees = {program.pieces[n]: program.pieces[n]._replace(text=t).tree() for n, t in texts}
        with sealed(program), rewritten(program, trees):
            return [trial.to_json() for trial in run_cases(function, cases, steps)]
    except Exception:  # the text is no Python, or a constant cannot be worked out
        return []


def _uncalled(program: Program) -> list[str]:
    """The functions in the answer's cell whose names stand nowhere else in it."""
    file = program.pieces[0].file if program.pieces else None
    cell = [(piece, node) for piece, node in program.statements if piece.file == file]
    used = {getattr(each, "id", None) for _piece, node in cell for each in ast.walk(node)}
    functions = [piece for piece, node in cell if isinstance(node, ast.FunctionDef)]
    return [each.name for each in functions if each.name not in used and each not in program.pieces]
