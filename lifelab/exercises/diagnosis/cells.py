"""Finds, in a whole call, the work for one cell and the count that came of it."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from lifelab.engine import Cell
from lifelab.exercises.diagnosis.source import holds
from lifelab.exercises.diagnosis.trace import Event, Trace


class Term(NamedTuple):
    """A cell that went into a sum."""

    place: Cell
    read: Event
    sign: int = 1


def turns_for(trace: Trace, cell: Cell, rows: int, cols: int) -> list[Event]:
    """The turns that the loops over the board take for this cell."""
    by_loop: dict[ast.AST, list[Event]] = defaultdict(list)
    for turn in trace.turns:
        by_loop[turn.node].append(turn)
    by_rows = list(product(range(rows), range(cols)))
    orders = by_rows, sorted(by_rows, key=lambda place: place[::-1])
    found = []
    for turns in by_loop.values():
        depth = len(turns[0].turns)
        if len(turns) == rows * cols and depth < 2:
            order = max(orders, key=lambda cells: _nearness(trace, turns, cells))
            found.append(turns[order.index(cell)])
        elif depth < 2:  # it leaves cells out
            found += [turn for turn in turns if address(turn) == cell]
    return sorted(found, key=lambda turn: turn.number)


def address(turn: Event) -> tuple[object, ...]:
    """The values of the loop variables in a turn, those of the outer loops first."""
    values = [each.value for each in (*turn.turns, turn) if not each.place]
    return tuple(part for value in values for part in (value if type(value) is list else [value]))


def _nearness(trace: Trace, turns: Sequence[Event], cells: Sequence[Cell]) -> int:
    """How many reads lie beside the cell, if the turns are for these cells."""
    return sum(
        abs(event.place[0] - row) <= 1 >= abs(event.place[1] - col)
        for turn, (row, col) in zip(turns, cells, strict=True)
        for event in trace.within(turn)
        if event.place
    )


def counting_nodes(trace: Trace) -> set[ast.AST]:
    """The expressions that are compared, or looked up, and hold a sum of several cells."""
    found = set()
    for event in trace.steps:
        if event.node not in found and event.kind in ("int", "float", "int64") and not event.place:
            holder = trace.source.parent[event.node]
            is_asked = isinstance(holder, ast.Compare | ast.Subscript | ast.Match | ast.Tuple)
            if is_asked and len(terms(trace, event)) > 1:
                found.add(event.node)
    return found


def weights(summed: Iterable[Term]) -> Counter[Cell]:
    """How often each place is counted."""
    counted: Counter[Cell] = Counter()
    for place, _read, sign in summed:
        counted[place] += sign
    return counted


def terms(trace: Trace, event: Event) -> list[Term]:
    """The cells that a number is the sum of. A 1 stands for the cell whose test led to it."""
    if event not in trace.terms:
        trace.terms[event] = _terms(trace, event)
    return trace.terms[event]


def _terms(trace: Trace, event: Event) -> list[Term]:
    if event.place:
        reads = (e for e in event.history() if isinstance(e.node, ast.Subscript))
        return [Term(event.place, next(reads, event))]
    made = event.origin
    operands = trace.operands(made)
    match made.node:
        case ast.BinOp(op=ast.Add() | ast.Sub()) | ast.AugAssign(op=ast.Add() | ast.Sub()):
            sign = -1 if isinstance(made.node.op, ast.Sub) else 1
            first, *second = (terms(trace, operand) for operand in operands)
            return [*first, *(t._replace(sign=t.sign * sign) for part in second for t in part)]
        case ast.Call(ast.Name("sum" | "len") | ast.Attribute(attr="sum" | "count")):
            found = [term for item in _items(trace, made) for term in terms(trace, item)]
            return [term if term.read.node else term._replace(read=made) for term in found]
        case ast.Constant() | ast.Tuple() | ast.List():
            return _tested_cell(trace, made) if made.is_true else []
    inner = [term for operand in operands for term in terms(trace, operand)]
    return inner if len(inner) == 1 else []


def _items(trace: Trace, call: Event) -> list[Event]:
    """Those of the list or the generator that a call sums or counts."""
    whole = call.node.args[0] if call.node.args else None
    if isinstance(call.node.func, ast.Attribute) and call.node.func.attr == "count":
        whole = call.node.func.value
    if isinstance(whole, ast.GeneratorExp):
        return [event for event in trace.within(call) if event.node is whole.elt]
    is_length = ast.unparse(call.node.func) == "len"
    lists = [event for event in trace.within(call) if event.node is whole]
    items = lists[-1].items if lists else []
    return [] if is_length and lists and _is_given(lists[-1]) else items


def _is_given(event: Event) -> bool:
    """Whether a list is a grid or one of its rows, whose length counts no cells."""
    return bool(event.origin.source) or isinstance(event.node, ast.Subscript)


def _tested_cell(trace: Trace, event: Event) -> list[Term]:
    source = trace.source
    around = set(source.above(event.node))
    for test in trace.tests(trace.events[max(event.number - 80, 0) : event.number])[::-1]:
        branch = source.parent[test.node]
        leaves = isinstance(branch, ast.comprehension) or holds(branch, ast.Continue, ast.Return)
        if branch in around or (leaves and source.parent[branch] in around):
            for asked in (test, *trace.within(test)[::-1]):
                is_about_cell = asked.place or isinstance(asked.origin.node, ast.Compare)
                if is_about_cell and len(found := terms(trace, asked)) == 1:
                    return found
    return []
