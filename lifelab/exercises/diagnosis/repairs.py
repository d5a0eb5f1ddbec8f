"""Tries edits in the lines of a finding's stage. One that mends every case proves a cause."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations
from typing import Any, NamedTuple

from lifelab.exercises.diagnosis.edits import Change, rearrangements, removals, respellings
from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import Line, Source
from lifelab.exercises.judging.judge import Ask, Judgement, Test
from lifelab.exercises.judging.running import Trial
from lifelab.pupil_code.program import Piece

LINES_PER_SORT = 1400  # to compile for the edits of one sort: the longer an answer, the fewer
MAX_SURVIVORS = 6  # that are tried on every case
STEPS_PER_CELL, LEAST_STEPS = 1000, 1000


class Edit(NamedTuple):
    cause: str
    lines: Sequence[Line]
    piece: Piece
    text: str  # in place of the piece's


async def narrowed(finding: Finding, evidence: Evidence, judgement: Judgement, ask: Ask) -> Finding:
    """The finding with the cause and the line that an edit proves, if one does."""
    example, source = evidence.tried.test, evidence.source
    wrong = [each.test for each in judgement.flawed if each.test is not example]
    right = [each.test for each in judgement.small if not each.flaw]
    rounds = [[example], _spread(right, 3), _spread(right, 8), _spread(wrong, 8)]
    helpful: list[Edit] = []
    for edits in _sorts(evidence, [*finding.lines, *finding.stage] if finding.stage else []):
        for number, tests in enumerate(rounds):
            edits = await _passing(edits, tests, source, ask)
            helpful += edits if number == 2 else []
        for edit in edits[:MAX_SURVIVORS]:
            if await _passing([edit], judgement.tests, source, ask):
                others = [each for each in edits if not set(each.lines) & set(edit.lines)]
                rivals = await _passing(others[:2], judgement.tests, source, ask)
                lines = [line for each in (edit, *rivals) for line in each.lines]
                cause = finding.cause or (None if rivals else edit.cause)
                return replace(finding, cause=cause, lines=lines, stage=(), is_all=True)
    # Such an edit proves nothing, but of all that was seen, its line is worth showing.
    lines = [*(line for edit in helpful[:1] for line in edit.lines[:1]), *finding.lines]
    if finding.cause:
        return replace(finding, is_all=False)
    return replace(finding, lines=lines)


async def _passing(
    edits: Sequence[Edit], tests: Sequence[Test], source: Source, ask: Ask
) -> Sequence[Edit]:
    if not edits or not tests:
        return edits
    versions = [[[source.pieces.index(edit.piece), edit.text]] for edit in edits]
    steps = LEAST_STEPS + STEPS_PER_CELL * max(test.size[0] for test in tests)
    reply = await ask({"try": [test.sent for test in tests], "steps": steps, "versions": versions})
    return [
        edit
        for edit, trials in zip(edits, reply["runs"], strict=True)
        if len(trials) == len(tests)
        and not any(t.flaw(Trial.from_json(trial)) for t, trial in zip(tests, trials, strict=True))
    ]


def _sorts(evidence: Evidence, stage: Sequence[Line]) -> Iterator[Sequence[Edit]]:
    """The edits in these lines, in their order. The smaller a change, the more it proves."""
    source, rank = evidence.source, {line: n for n, line in enumerate(dict.fromkeys(stage))}
    placed = [node for node in source.nodes if isinstance(node, ast.expr | ast.stmt)]
    nodes = sorted(
        (n for n in placed if source.line(n) in rank), key=lambda n: rank[source.line(n)]
    )
    moved = (
        Edit(cause, [source.line(node)], source.piece_of[node], "\n".join(lines))
        for node in nodes
        if isinstance(node, ast.stmt)
        for cause, lines in rearrangements(source, node)
    )
    for changes in (respellings, removals, _other_values(evidence)):
        edits = [*_replacing(source, nodes, changes), *(moved if changes is removals else ())]
        edits.sort(key=lambda edit: min(map(rank.__getitem__, edit.lines)))
        lengths = accumulate(max(edit.piece.text.count("\n"), 8) for edit in edits)
        yield [edit for edit, total in zip(edits, lengths, strict=True) if total <= LINES_PER_SORT]


def _replacing(
    source: Source, nodes: Iterable[Any], changes: Callable[[Source, Any], Iterable[Change]]
) -> list[Edit]:
    """Each change alone, and then like ones in pairs: rows and columns often share a mistake."""
    single, groups = [], defaultdict(list)
    for node in nodes:
        for number, (cause, text) in enumerate(changes(source, node)):
            single.append((cause, [(node, text)]))
            form = [type(part) for part in ast.walk(node)] if cause != "wrong-variable" else node.id
            groups[cause, number, str(form), source.piece_of[node]].append((node, text))
    pairs = [
        (key[0], list(pair))
        for key, group in groups.items()
        for pair in (combinations(group, 2) if len(group) <= 4 else [group])
    ]
    return [_spliced(source, cause, parts) for cause, parts in (*single, *pairs)]


def _spliced(source: Source, cause: str, parts: Sequence[tuple[Any, str]]) -> Edit:
    piece = source.piece_of[parts[0][0]]
    text = piece.text.encode()
    for node, new in sorted(parts, key=lambda part: source.span(part[0]), reverse=True):
        start, end = source.span(node)
        text = (
            text[:start] + (f"({new})" if isinstance(node, ast.expr) else new).encode() + text[end:]
        )
    lines = list(dict.fromkeys(source.line(node) for node, _new in parts))
    return Edit(cause, lines, piece, text.decode(errors="replace"))


def _other_values(evidence: Evidence) -> Callable[[Source, Any], Iterator[Change]]:
    """Another variable of the function, of the same type, or a constant of the task."""
    kinds = {
        (evidence.source.piece_of[event.node], event.node.id): event.kind
        for event in evidence.trace.steps
        if isinstance(event.node, ast.Name)
    }
    nodes = ast.walk(ast.parse(evidence.exercise.solution))
    constants = sorted({repr(n.value) for n in nodes if isinstance(n, ast.Constant)})

    def changes(source: Source, node: Any) -> Iterator[Change]:
        piece = source.piece_of[node]
        if isinstance(node, ast.Constant):
            yield from (("wrong-value", each) for each in constants if each != repr(node.value))
        if isinstance(node, ast.Name) and kinds.get((piece, node.id)) != "function":
            own = [n for n in source.nodes if source.piece_of[n] is piece]
            names = [n.arg if isinstance(n, ast.arg) else n.id for n in own if _binds(n)]
            kind = kinds.get((piece, node.id))
            for name in dict.fromkeys(names):
                if name != node.id and (not kind or kinds.get((piece, name), kind) == kind):
                    yield "wrong-variable", name

    return changes


def _binds(node: ast.AST) -> bool:
    return isinstance(node, ast.arg) or isinstance(node, ast.Name) and type(node.ctx) is ast.Store


def _spread(tests: Sequence[Test], count: int) -> Sequence[Test]:
    """A few of all kinds, but none of the largest."""
    modest = [test for test in tests if test.size[0] <= 30]
    return modest[:: max(1, len(modest) // count)][:count]
