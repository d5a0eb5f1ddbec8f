"""A function as it was at one moment, so that it can be judged after the notebook has moved on."""

import builtins
import pickle
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from lifelab.pupil_code import program_of

BUILT_INS = {name for name in vars(builtins) if not name.startswith("_")}


class Version:
    def __init__(self, function: Any, names: dict[str, Any]) -> None:
        program = program_of(function)
        self.function = function
        self.used = {name: names[name] for name in program.names if name in names}
        self.missing = program.packages - names.keys()
        self._contents = {name: _contents(value) for name, value in self.used.items()}
        # Equal for two versions that would do the same.
        self.key = id(function), *((n, id(v), self._contents[n]) for n, v in self.used.items())

    def names(self) -> dict[str, Any]:
        """Its helpers and data. What has changed since is rebuilt."""
        then = self._contents.items()
        changed = {n: data for n, data in then if data and data != _contents(self.used[n])}
        return self.used | {name: pickle.loads(data) for name, data in changed.items()}


@contextmanager
def as_then(names: dict[str, Any], then: Mapping[str, Any]) -> Iterator[None]:
    """For a while, the notebook's names hold earlier values, and hide no further built-in."""
    now = dict(names)
    for name in BUILT_INS & now.keys():
        del names[name]
    names.update(then)
    try:
        yield
    finally:
        for name in then.keys() - now.keys():
            names.pop(name, None)
        names.update(now)


def _contents(value: object) -> bytes:
    with suppress(Exception):  # a list may hold anything
        if isinstance(value, list | dict | set | np.ndarray):
            return pickle.dumps(value)
    return b""
