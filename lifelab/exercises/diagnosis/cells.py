"""Finds, in a whole call, the work for one cell and the count that came of it."""

import ast
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.evidence import Evidence
from lifelab.exercises.diagnosis.trace import Event, Trace


class Term(NamedTuple):
    """A cell that went into a sum."""

    place: Cell
    read: Event
    sign: int = 1


class Work(NamedTuple):
    """What one call did for one cell."""

    events: Sequence[Event]
    number: Event | None  # of neighbours
    terms: Sequence[Term]

    @property
    def weights(self) -> Counter[Cell]:
        """How often each place is counted."""
        counted = Counter(term.place for term in self.terms if term.sign > 0)
        counted.subtract(term.place for term in self.terms if term.sign < 0)
        return counted


def works(evidence: Evidence, *traces: Trace) -> list[Work]:
    """The work for the evidence's cell, in traces of one program."""
    cell, found = evidence.wrong_cell, []
    parts = [_events_for(trace, cell, evidence.grid) if cell else trace.steps for trace in traces]
    nodes = {e.node for t, part in zip(traces, parts, strict=True) for e in part if _is_count(t, e)}
    for trace, events in zip(traces, parts, strict=True):
        counts = [event for event in events if event.node in nodes]
        count = next((each for each in counts if each.origin is counts[-1].origin), None)
        if evidence.exercise.probe == "counts":
            count = trace.result(*cell or ())
        found.append(Work(events, count, terms(trace, count) if count else []))
    return found


def address(turn: Event) -> tuple[object, ...]:
    """The values of the loop variables in a turn, those of the outer loops first."""
    values = [each.value for each in (*turn.turns, turn) if not each.place]
    return tuple(part for value in values for part in (value if type(value) is list else [value]))


def _events_for(trace: Trace, cell: Cell, grid: Sequence[Sequence[int]]) -> list[Event]:
    """Those of the turns that the loops over the board take for this cell."""
    by_loop: dict[ast.AST, list[Event]] = defaultdict(list)
    for turn in (each for each in trace.turns if len(each.turns) < 2):
        by_loop[turn.node].append(turn)
    by_rows = list(product(range(len(grid)), range(len(grid[0]))))
    orders = by_rows, sorted(by_rows, key=lambda place: place[::-1])
    value = trace.result(*cell)
    found, writing = [], value.turns if value else ()
    for turns in by_loop.values():
        if len(turns) == len(by_rows) and (own := [turn for turn in writing if turn in turns]):
            found += own
        elif len(turns) == len(by_rows):
            order = max(orders, key=lambda cells: _nearness(trace, turns, cells))
            found.append(turns[order.index(cell)])
        else:  # it leaves cells out
            found += [turn for turn in turns if address(turn) == cell]
    return sorted({e for turn in found for e in trace.within(turn)}, key=lambda e: e.number)


def _nearness(trace: Trace, turns: Sequence[Event], cells: Sequence[Cell]) -> int:
    """How many reads lie beside their cell, if the turns are for these cells."""
    return sum(
        max(abs(event.place[0] - row), abs(event.place[1] - col)) <= 1
        for turn, (row, col) in zip(turns, cells, strict=True)
        for event in trace.within(turn)
        if event.place
    )


def _is_count(trace: Trace, event: Event) -> bool:
    """Whether it is a sum of several cells that is compared or looked up."""
    holder = trace.source.parent[event.node]
    is_asked = isinstance(holder, ast.Compare | ast.Subscript | ast.Match | ast.Tuple)
    return is_asked and event.size is None and len(terms(trace, event)) > 1


def terms(trace: Trace, event: Event) -> list[Term]:
    """The cells that a number is the sum of. A 1 stands for the cell whose test led to it."""
    if event.place:
        reads = (each for each in event.history() if isinstance(each.node, ast.Subscript))
        return [Term(event.place, next(reads, event))]
    made = event.origin
    if made.terms is None:
        made.terms = []
        made.terms = _made_of(trace, made)
    return list(made.terms)


def _made_of(trace: Trace, made: Event) -> list[Term]:
    operands = trace.operands(made)
    match made.node:
        case ast.BinOp(op=ast.Add() | ast.Sub()) | ast.AugAssign(op=ast.Add() | ast.Sub()):
            sign = -1 if isinstance(made.node.op, ast.Sub) else 1
            first, second = (terms(trace, operand) for operand in operands[-2:])
            return [*first, *(term._replace(sign=term.sign * sign) for term in second)]
        case ast.Call(ast.Name("sum" | "len") | ast.Attribute(attr="sum" | "count")):
            found = [term for item in _items(trace, made) for term in terms(trace, item)]
            return [term if term.read.node else term._replace(read=made) for term in found]
        case ast.Constant() | ast.Tuple() | ast.List():
            guards = trace.guards(made) if made.is_true else ()
            asked = (each for guard in guards for each in trace.within(guard)[::-1])
            cells = (terms(trace, e) for e in asked if e.place or e.kind == "bool")
            return next((each for each in cells if len(each) == 1), [])
    inner = [term for operand in operands for term in terms(trace, operand)]
    return inner if len(inner) == 1 else []


def _items(trace: Trace, call: Event) -> list[Event]:
    """Those of the list or the generator that a call sums or counts."""
    name = ast.unparse(call.node.func)
    whole = call.node.func.value if name.endswith(".count") else next(iter(call.node.args), None)
    if isinstance(whole, ast.GeneratorExp):
        return [event for event in trace.within(call) if event.node is whole.elt]
    items: Any = next((event.items for event in trace.within(call) if event.node is whole), [])
    is_row = name == "len" and not all(item.is_true and item.node for item in items)
    return [] if is_row else list(items)
