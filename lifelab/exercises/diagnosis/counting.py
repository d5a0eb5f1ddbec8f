"""Follows the first wrong cell: what was read for it, and what count came out."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.cells import (
    Term,
    address,
    counting_nodes,
    terms,
    turns_for,
    weights,
)
from lifelab.exercises.diagnosis.decisions import decision
from lifelab.exercises.diagnosis.evidence import Evidence, Finding, all_alive
from lifelab.exercises.diagnosis.source import holds
from lifelab.exercises.diagnosis.trace import Event, Trace
from lifelab.language import N_, _

DIRECTIONS = {
    (-1, -1): N_("above left"),
    (-1, 0): N_("above"),
    (-1, 1): N_("above right"),
    (0, -1): N_("to the left"),
    (0, 0): N_("the cell itself"),
    (0, 1): N_("to the right"),
    (1, -1): N_("below left"),
    (1, 0): N_("below"),
    (1, 1): N_("below right"),
}


@dataclass(frozen=True)
class Work:
    """What one call did for one cell."""

    trace: Trace
    events: Sequence[Event]
    count: Event | None
    terms: Sequence[Term]

    @property
    def counting(self) -> Sequence[Event]:
        """From the start of the innermost turn that holds all the reads, up to the count."""
        if not self.count:
            return self.events
        return [event for event in self.events if event.number <= self.count.number]


def first_wrong_cell(evidence: Evidence) -> Finding | None:
    """The first stage that departs from the solution's: reading, counting or deciding."""
    cell, trace = evidence.cell, evidence.trace
    if not cell or not evidence.on_full_board.events:
        return None
    ours, full = _works(evidence, trace, evidence.on_full_board)
    solved = evidence.solutions_trace(all_alive(evidence.tried.test.sent))
    right = +weights(_works(evidence, solved)[0].terms)
    alive = {place for place in right if _is_alive(evidence, place)}
    finding = _overwritten(evidence, ours) or _left_out(evidence, ours)
    if not finding and right and (ours.count or evidence.exercise.probe == "counts"):
        finding = _wrong_count(evidence, ours, full, right)
    if not finding:
        after = [e for e in ours.events if not ours.count or e.number >= ours.count.number]
        finding = decision(evidence, after, ours.count if right else None)
    return replace(finding, neighbours=sorted(alive) if right else None)


def _works(evidence: Evidence, *traces: Trace) -> list[Work]:
    """The work for the cell in traces of one program."""
    assert evidence.cell and evidence.grid
    shape = len(evidence.grid), len(evidence.grid[0])
    nodes = set().union(*map(counting_nodes, traces)) if evidence.exercise.probe == "step" else ()
    works = []
    for trace in traces:
        events, count = trace.steps, trace.result()
        if evidence.wrong_cell:
            turns = turns_for(trace, evidence.cell, *shape)
            events = list(dict.fromkeys(event for turn in turns for event in trace.within(turn)))
            count = trace.result(*evidence.cell)
        if evidence.exercise.probe != "counts":
            counts = [event for event in events if event.node in nodes]
            count = next((e for e in counts if e.origin is counts[-1].origin), None)
        works.append(Work(trace, events, count, terms(trace, count) if count else []))
    return works


def _overwritten(evidence: Evidence, work: Work) -> Finding | None:
    """A cell was read after it had been given its next value."""
    trace, own = work.trace, set(work.events)
    reads = (event for event in work.events if isinstance(event.node, ast.Subscript))
    for read in (each for each in reads if each.place and each.place != evidence.cell):
        for write in (e for e in read.history() if e.replaces and e not in own):
            name = ast.unparse(write.node).partition("[")[0]
            copy = trace.assignment(name, write) if trace.changing else None
            calls = [e for e in work.events if isinstance(e.node, ast.Call)]
            passing = [call for call in calls if call.first <= read.number < call.number][-1:]
            lines = trace.lines([copy, write, *passing, read])
            text = _(
                "For row {row}, column {col}, line {read} reads what line {write} has overwritten."
            )
            seen = text.format(**_named(evidence), read=read.node.lineno, write=write.node.lineno)
            is_alone = not weights(work.terms)[read.place] or not weights(work.terms)[evidence.cell]
            stage = trace.lines(trace.steps)
            return Finding("in-place", lines=lines, seen=[seen], stage=stage, is_all=is_alone)
    return None


def _left_out(evidence: Evidence, work: Work) -> Finding | None:
    """The loops that look at cells took no turn for this one."""
    trace = work.trace
    looking = [turn for turn in trace.turns if trace.tests(trace.within(turn))]
    if not evidence.wrong_cell or trace.tests(work.events) or work.count or not looking:
        return None
    outer = [turn for turn in looking if len(turn.turns) < 2][-20:]
    if not outer or not all(isinstance(turn.node, ast.For) for turn in outer):
        return None
    jumps = [e for e in trace.steps if isinstance(e.node, ast.Break | ast.Return)]
    early = [e for e in jumps if isinstance(trace.source.parent[e.node], ast.If | ast.For)]
    early = [e for e in early if any(t.node in trace.source.above(e.node) for t in outer)]
    seen = _("Your loops never get to row {row}, column {col}.").format(**_named(evidence))
    return Finding(lines=trace.lines([*early, *outer]), seen=[seen], stage=trace.lines(trace.steps))


def _wrong_count(
    evidence: Evidence, work: Work, full: Work, right: Counter[Cell]
) -> Finding | None:
    trace, count = work.trace, work.count
    wanted = sum(times for place, times in right.items() if _is_alive(evidence, place))
    got = count.value if count and evidence.wrong_cell else evidence.trial.result
    if got == wanted:
        return None
    ours = weights(work.terms)
    surplus = [p for p in ours if _is_alive(evidence, p) and ours[p] > right[p]]
    lacking = [p for p in right if _is_alive(evidence, p) and ours[p] < right[p]]
    text = _("For row {row}, column {col}, your code counts {count} instead of {right}.")
    seen = [text.format(**_named(evidence), count=got, right=wanted)]
    made = [count.origin if count else None, *(term.read for term in (*work.terms, *full.terms))]
    stage = trace.lines(trace.feeding(work.counting))
    finding = Finding(lines=trace.lines(made), seen=seen, stage=stage)
    everywhere = weights(full.terms)
    is_clean = not any(e.replaces for term in full.terms for e in term.read.history())
    if not (surplus or lacking) or not (work.terms or full.terms):
        return finding
    if is_clean and all(everywhere[p] == ours[p] for p in (*surplus, *lacking)):
        assert evidence.grid
        counted = [
            [everywhere[r, c] for c in range(len(row))] for r, row in enumerate(evidence.grid)
        ]
        finding = replace(finding, counted=counted)
        too_many, too_few = everywhere - right, right - everywhere
    else:
        too_many, too_few = Counter(surplus), Counter(lacking)
    for places, text in (
        (too_many, _("Counted too often: {places}.")),
        (too_few, _("Left out: {places}.")),
    ):
        if places:
            seen.append(text.format(places=_in_words(evidence, list(places))))
    if surplus:
        term = next(t for t in work.terms[::-1] if t.place == surplus[0] and t.sign > 0)
        mistake, events = _surplus_name(evidence, term, too_few), _leading_to(work, term.read)
    else:
        mistake, events = "other-neighbours", _passing_over(evidence, work, lacking[0])
    return replace(finding, mistake=mistake, lines=trace.lines([*events, *made[1:], *made[:1]]))


def _surplus_name(evidence: Evidence, term: Term, lacking: Counter[Cell]) -> str:
    parts = (e for e in evidence.trace.within(term.read) if isinstance(e.value, int))
    holder = evidence.source.parent
    if not lacking and term.place == evidence.cell:
        return "counts-itself"
    is_negative = any(e.value < 0 and isinstance(holder.get(e.node), ast.Subscript) for e in parts)
    return "negative-index" if is_negative and not lacking else "other-neighbours"


def _leading_to(work: Work, read: Event) -> list[Event]:
    """A read that should not count, the tests that let it through, and its indices' makers."""
    trace = work.trace
    turns = [turn for turn in read.turns if turn in work.events[1:]]
    before = trace.events[turns[-1].number if turns else max(read.first - 12, 0) : read.first]
    guards = [test for test in trace.tests(before)[::-1] if test in work.events]
    guards = [each for test in guards for each in (test, trace.deciding(test))]
    names = (e for e in trace.within(read) if isinstance(e.node, ast.Name) and e.size is None)
    return [read, *guards, *(name.origin for name in names if name.origin.source is None)]


def _passing_over(evidence: Evidence, work: Work, place: Cell) -> Iterator[Event]:
    """Why a place does not count: it was read in vain, a test skipped it, or no turn aimed at it."""
    trace, events = work.trace, work.counting
    inner = [e for e in events if e.end is not None and e.size in (None, 2)]
    inner = [e for e in inner if len(address(e)) > (2 if evidence.wrong_cell else 0)]
    for read in (e for e in events if e.place == place and isinstance(e.node, ast.Subscript)):
        later = [e for e in events if e.number >= read.number]
        yield from (trace.deciding(test) for test in trace.tests(later)[:1])
        yield from (e for e in later if isinstance(e.node, ast.AugAssign | ast.Assign))
        return
    if aimed := _aimed_at(evidence, inner, place):
        yield from (trace.deciding(test) for test in trace.tests(trace.within(aimed))[::-1])
    yield from (e for e in events if isinstance(e.node, ast.Break | ast.Try))
    for turn in inner:
        yield from (turn.origin, turn)
    if not inner:
        tests = [test for test in trace.tests(events) if not test.is_true]
        skipped = [t for t in tests if _adds(trace.source.parent[t.node])]
        yield from (trace.deciding(test) for test in skipped if not terms(trace, test))


def _adds(branch: ast.AST) -> bool:
    """Whether it is one of several that each add something."""
    return isinstance(branch, ast.IfExp) or holds(branch, ast.AugAssign)


def _aimed_at(evidence: Evidence, turns: Sequence[Event], place: Cell) -> Event | None:
    """The turn whose variables hold this place, or the way to it, or else its row."""
    assert evidence.cell and evidence.grid
    trace, sides = evidence.trace, (len(evidence.grid), len(evidence.grid[0]))
    way = [to - start for to, start in zip(place, evidence.cell, strict=True)]
    around = [(d + 1) % n - 1 if abs(d) > 1 else d for d, n in zip(way, sides, strict=True)]
    beyond = [start + d for start, d in zip(evidence.cell, around, strict=True)]
    skip = 2 if evidence.wrong_cell else 0
    idle = {address(t)[skip:]: t for t in turns if not any(e.place for e in trace.within(t))}
    is_relative = (-1, 0) in {address(t)[skip:] for t in turns} and evidence.cell != (0, 0)
    aims = [way, around] if is_relative else [list(place), beyond, way, around]
    keys = [*map(tuple, aims), *(tuple(aim[:1]) for aim in aims)]
    return next((idle[key] for key in keys if key in idle), None)


def _is_alive(evidence: Evidence, place: Cell) -> bool:
    full = all_alive(evidence.tried.test.sent)["tuple"][0]
    return bool(evidence.grid and evidence.grid[place[0]][place[1]] == full[0][0])


def _named(evidence: Evidence) -> dict[str, int]:
    return dict(zip(("row", "col"), evidence.cell or (), strict=True))


def _in_words(evidence: Evidence, places: Sequence[Cell]) -> str:
    assert evidence.cell
    words = []
    for row, col in sorted(places)[:3]:
        way = DIRECTIONS.get((row - evidence.cell[0], col - evidence.cell[1]))
        words.append(_(way) if way else _("row {row}, column {col}").format(row=row, col=col))
    return "; ".join(words) + " " + _("and more") if len(places) > 3 else "; ".join(words)
