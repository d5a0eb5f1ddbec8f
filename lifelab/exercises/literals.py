"""Arguments and results as JSON data, so that they can be copied, compared and sent."""

import math
import reprlib
import sys
from collections import deque
from collections.abc import Iterator, KeysView, Mapping, Set
from itertools import count, islice
from typing import Any

MAX_ITEMS = 100_000
MAX_DEPTH = 12
TOLERANCE = 1e-6

_SIMPLE, _NESTED, _NUMBERS = (bool, float, type(None)), {list, dict}, (int, float)


class Other(str):
    """The description of a value that is no plain data. It equals no result."""

    def __repr__(self) -> str:
        return str(self)


class _TooLarge(Exception):
    pass


def encode(value: Any) -> Any:
    """JSON data for a value. What is no plain data, or is too large, is only described."""
    try:
        return _encode(value, MAX_DEPTH, count())
    except _TooLarge:
        return {"other": f"<{type(value).__name__} …>"}


def _encode(value: Any, depth: int, items: Iterator[int]) -> Any:
    if depth < 0 or next(items) > MAX_ITEMS:
        raise _TooLarge
    if type(value) in _SIMPLE or (type(value) is int and value.bit_length() < 4000):
        return value
    if isinstance(value, list):
        if depth and _is_row_of_cells(value):  # most of what is encoded, so it is worth a short cut
            deque(islice(items, len(value)), maxlen=0)
            return list(value)
        return [_encode(item, depth - 1, items) for item in value]
    np = sys.modules.get("numpy")  # slow to load, and an answer on lists may do without
    if np and isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    is_array = np and isinstance(value, np.ndarray)
    if is_array and value.dtype.kind in "biuf" and value.size <= MAX_ITEMS:
        return {"array": value.tolist(), "dtype": value.dtype.name}
    if isinstance(value, str) and len(value) <= MAX_ITEMS:
        return str(value)
    if isinstance(value, tuple | range):
        return {"tuple": [_encode(item, depth - 1, items) for item in value]}
    if isinstance(value, Set | KeysView):
        return {"set": sorted((_encode(item, depth - 1, items) for item in value), key=repr)}
    if isinstance(value, Mapping):
        return {"dict": [_encode(list(pair), depth - 1, items) for pair in value.items()]}
    if isinstance(value, float) or (isinstance(value, int) and value.bit_length() < 4000):
        return value + 0  # of a subclass
    if isinstance(value, int | str):
        raise _TooLarge
    return {"other": reprlib.repr(value)}


def _is_row_of_cells(items: list[Any]) -> bool:
    return len(items) <= 100 and set(map(type, items)) <= {int, bool} and set(items) <= {0, 1}


def decode(data: Any) -> Any:
    """A fresh copy of the value that `encode` was given."""
    if isinstance(data, list):
        return [decode(item) if type(item) in _NESTED else item for item in data]
    match data:
        case {"array": values, "dtype": dtype}:
            import numpy as np

            return np.array(values, dtype=dtype)
        case {"tuple": items}:
            return tuple(decode(items))
        case {"set": items}:
            return {_frozen(item) for item in decode(items)}
        case {"dict": pairs}:
            return {_frozen(key): value for key, value in decode(pairs)}
        case {"other": description}:
            return Other(description)
    return data


def _frozen(value: Any) -> Any:
    return frozenset(value) if isinstance(value, set) else value


def plain(data: Any, tuples: type = list) -> Any:
    """The encoded value with its arrays and tuples as lists, as results are compared."""
    if isinstance(data, list):
        return [plain(item, tuples) if type(item) in _NESTED else item for item in data]
    match data:
        case {"array": values}:
            return plain(values)
        case {"tuple": items}:
            return tuples(plain(items, tuples))
        case {"dict": pairs}:
            return {_frozen(decode(key)): plain(value, tuples) for key, value in pairs}
    return decode(data)


def displayed(data: Any) -> Any:
    """The encoded value as it is shown: arrays as lists, tuples as they were."""
    return plain(data, tuple)


def same(one: Any, other: Any) -> bool:
    """Whether two `plain` values are equal, but for rounding."""
    if isinstance(one, Other) or isinstance(other, Other):
        return False
    if one == other:
        return True
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    numbers = [n for n in (one, other) if isinstance(n, _NUMBERS) and abs(n) < 1e300]
    rounded = isinstance(one, float) or isinstance(other, float)
    return rounded and len(numbers) == 2 and math.isclose(one, other, abs_tol=TOLERANCE)


def lengths(value: Any) -> list[int]:
    """Of a list or a text, and of the lists in it."""
    if not isinstance(value, list | str):
        return []
    return [len(value), *(len(item) for item in value if isinstance(item, list))]


def as_table(value: Any) -> list[list[float]] | None:
    """The `plain` value, if it is a rectangle of finite numbers."""
    is_table = (
        isinstance(value, list)
        and value
        and all(isinstance(row, list) and row and len(row) == len(value[0]) for row in value)
        and all(isinstance(n, _NUMBERS) and abs(n) < 1e15 for row in value for n in row)
    )
    return value if is_table else None
