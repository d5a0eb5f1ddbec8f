"""Follows the first wrong cell: what was read for it, and what count came out."""

import ast
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.cells import Work, address, works
from lifelab.exercises.diagnosis.decisions import decision
from lifelab.exercises.diagnosis.evidence import MAX_EVENTS, Evidence, Finding
from lifelab.exercises.diagnosis.source import Source, holds
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.exercises.judging.references import defined
from lifelab.exercises.judging.tracing import trace_call
from lifelab.exercises.model import CodeExercise
from lifelab.language import N_, _
from lifelab.pupil_code import program_of

DIRECTIONS = (
    (N_("above left"), N_("above"), N_("above right")),
    (N_("to the left"), N_("the cell itself"), N_("to the right")),
    (N_("below left"), N_("below"), N_("below right")),
)


def first_wrong_cell(evidence: Evidence) -> Finding | None:
    """The first stage that departs from the solution's: reading, counting or deciding."""
    if not (cell := evidence.cell) or not evidence.is_about_neighbours:
        return None
    work, full = works(evidence, evidence.trace, evidence.on_full_board)
    solved = _solutions_trace(evidence.exercise, json.dumps(evidence.all_alive))
    right = +works(evidence, solved)[0].weights
    alive = sorted((row, col) for row, col in right.elements() if evidence.grid[row][col])
    count = work.number.value if work.number and evidence.wrong_cell else evidence.trial.result
    finding = _overwritten(evidence, cell, work) or _left_out(evidence, cell, work)
    if not finding and right and (work.number or not evidence.wrong_cell) and count != len(alive):
        finding = _wrong_count(evidence, cell, work, full, right)
        text = _("For row {row}, column {col}, your code counts {count} instead of {right}.")
        said = text.format(row=cell[0], col=cell[1], count=count, right=len(alive))
        finding = replace(finding, seen=[said, *finding.seen])
    events = _undecided(evidence, cell, work, full, solved)
    finding = finding or decision(evidence, events, work.number if right else None)
    return replace(finding, neighbours=alive if right else None)


@lru_cache(maxsize=32)
def _solutions_trace(exercise: CodeExercise, case: str) -> Trace:
    """A worksheet may lack the solution."""
    solution = defined(exercise.solution, exercise.function).value
    program = program_of(solution)
    reply = solution and trace_call(solution, program, json.loads(case), MAX_EVENTS)
    return Trace(Source(program.pieces), reply)


def _undecided(
    evidence: Evidence, cell: Cell, work: Work, full: Work, solved: Trace
) -> list[Event]:
    """The work for the cell, from the last helper on that gave it the right fate on both boards."""
    fate = solved.result(*cell) if evidence.wrong_cell else None
    on_full = {event.node for event in full.events if fate and event.value == fate.value}
    helpers = (e for e in work.events if e.node in on_full and isinstance(e.node, ast.Call))
    decided = [
        call.number
        for call in helpers
        if work.number and call.first <= work.number.number < call.number
        if call.value == evidence.right[cell[0]][cell[1]] and call.origin is not work.number.origin
    ]
    return [event for event in work.events if event.number >= max(decided, default=0)]


def _overwritten(evidence: Evidence, cell: Cell, work: Work) -> Finding | None:
    """A cell was read after it had been given its next value."""
    trace, own = evidence.trace, set(work.events)
    for read in (e for e in work.events if e.place and isinstance(e.node, ast.Subscript)):
        for write in (each for each in read.history() if each.replaces and each not in own):
            copy = trace.within(write)[0].source if trace.changing else None
            calls = (e for e in work.events if e.first <= read.number < e.number)
            lines = trace.lines([copy, write, *(e for e in calls if e.source), read])
            text = _("For row {row}, column {col}, a cell is read that line {line} has changed.")
            seen = [text.format(row=cell[0], col=cell[1], line=write.node.lineno)]
            is_all = work.weights[cell] <= 0
            return Finding("in-place", lines, seen, trace.lines(trace.steps), is_all=is_all)
    return None


def _left_out(evidence: Evidence, cell: Cell, work: Work) -> Finding | None:
    """The loops that look at cells took no turn for this one."""
    trace = evidence.trace
    turns = {turn for test in trace.tests(trace.steps) for turn in test.turns[:2]}
    is_plain = any([type(part) for part in address(turn)] == [int, int] for turn in turns)
    if not (evidence.wrong_cell and is_plain) or work.number or trace.tests(work.events):
        return None
    loops = sorted(turns, key=lambda turn: turn.number)
    jumps = [e for e in trace.steps if isinstance(e.node, ast.Break) and len(e.turns) <= 2]
    seen = [_("Your loops never get to row {row}, column {col}.").format(row=cell[0], col=cell[1])]
    return Finding(None, trace.lines([*jumps, *loops]), seen, trace.lines(trace.steps))


def _wrong_count(
    evidence: Evidence, cell: Cell, work: Work, full: Work, right: Counter[Cell]
) -> Finding:
    trace, grid, count = evidence.trace, evidence.grid, work.number
    events = [event for event in work.events if not count or event.number <= count.number]
    stage = trace.stage(events)
    made = [
        *(t.read for t in (*work.terms, *full.terms)),
        *(count.history()[::-1] if count else ()),
    ]
    surplus = [(r, c) for r, c in work.weights - right if grid[r][c] and work.weights[r, c] > 0]
    lacking = [(r, c) for r, c in right - +work.weights if grid[r][c]]
    if not (surplus or lacking) or not (work.terms or full.terms):
        return Finding(None, trace.lines([*made[::-1], *trace.tests(events)]), (), stage)
    if count and any(term.read.turns and term.read not in events for term in work.terms):
        seen = [_("That number holds what was counted for another cell.")]
        return Finding(None, trace.lines([*count.history()[1:], count]), seen, stage)
    counted, too_many, too_few = None, surplus, lacking
    is_clean = not any(e.replaces for term in full.terms for e in term.read.history())
    if is_clean and all(full.weights[p] == work.weights[p] for p in (*surplus, *lacking)):
        counted = [[full.weights[r, c] for c in range(len(row))] for r, row in enumerate(grid)]
        too_many, too_few = list(+full.weights - right), list(right - +full.weights)
    texts = (_("Counted too often: {places}."), too_many), (_("Left out: {places}."), too_few)
    seen = [text.format(places=_in_words(cell, places)) for text, places in texts if places]
    mistake = "other-neighbours"
    if surplus:
        read = next(t.read for t in work.terms[::-1] if t.place == surplus[0] and t.sign > 0)
        tests = [each for test in trace.guards(read) for each in (test, trace.deciding(test))]
        indices = [e for e in trace.within(read)[:-1] if isinstance(e.value, int) and not e.place]
        makers = list(trace.causes(*indices))
        shown = [read, *makers, *tests] if too_few else [read, *tests, *makers]
        parent = trace.source.parent
        wraps = any(e.value < 0 and isinstance(parent[e.node], ast.Subscript) for e in indices)
        if not too_few and (surplus[0] == cell or wraps):
            mistake = "counts-itself" if surplus[0] == cell else "negative-index"
    else:
        shown = list(_passing_over(evidence, cell, events, lacking[0]))
    shown = [e for e in shown if not (e.end and evidence.wrong_cell and len(e.turns) < 2)]
    lines = trace.lines([*shown, *made])
    return Finding(mistake, lines, seen, stage, counted=counted)


def _passing_over(
    evidence: Evidence, cell: Cell, events: Sequence[Event], place: Cell
) -> Iterator[Event]:
    """Why a place does not count: it was read in vain, or skipped, or no turn aimed at it."""
    trace, outer = evidence.trace, 2 if evidence.wrong_cell else 0
    if reads := [e for e in events if e.place == place and isinstance(e.node, ast.Subscript)]:
        later = trace.tests(event for event in events if event.number >= reads[0].number)
        yield from (*map(trace.deciding, later[-1:]), reads[0])
    turns = {address(e)[outer:]: e for e in events if e.end and address(e)[outer:]}
    sides = len(evidence.grid), len(evidence.grid[0])
    steps = zip((place[0] - cell[0], place[1] - cell[1]), sides, strict=True)
    way = tuple(d if abs(d) <= 1 else (d + 1) % n - 1 for d, n in steps)  # perhaps over an edge
    aims = [place, (cell[0] + way[0], cell[1] + way[1]), way]
    for aim in (*aims, *(aim[:1] for aim in aims)):
        inside = trace.within(turns[aim]) if aim in turns else ()
        if trace.tests(inside) and not any(event.place for event in inside):
            yield trace.deciding(trace.tests(inside)[0])
            return
    yield from (event for event in events if isinstance(event.node, ast.Break | ast.Try))
    yield from (each for turn in turns.values() for each in (turn.origin, turn))
    for test in trace.tests(events) if not turns else ():
        skipped = not test.is_true and not holds(trace.source.parent[test.node], ast.Return)
        if skipped and not any(event.place for event in trace.within(test)):
            yield trace.deciding(test)


def _in_words(cell: Cell, places: Sequence[Cell]) -> str:
    words = [
        _(DIRECTIONS[row - cell[0] + 1][col - cell[1] + 1])
        if max(abs(row - cell[0]), abs(col - cell[1])) <= 1
        else _("row {row}, column {col}").format(row=row, col=col)
        for row, col in sorted(places)
    ]
    return "; ".join(words if len(words) <= 3 else [*words[:2], _("and more")])
