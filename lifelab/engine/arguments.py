"""Checks of single arguments, with messages that a pupil understands."""

import reprlib
from numbers import Real
from typing import Any

import numpy as np

from lifelab.errors import LifeError
from lifelab.language import _


def shown(value: object) -> str:
    """A value as the pupil would type it, cut short enough for a message."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, int) and value.bit_length() > 100:  # too long for repr
        return f"{'-' if value < 0 else ''}2**{value.bit_length() - 1}…"
    return reprlib.repr(value)


def is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def whole_number(name: str, value: Any, least: int) -> int:
    """The argument `name` as an int of at least `least`."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and value >= least:
        return int(value)
    message = _("{name} has to be a whole number from {least} up, not {value}.")
    raise LifeError(message.format(name=name, least=least, value=shown(value)))


def check_choice(name: str, value: object, first: str, second: str) -> None:
    if not isinstance(value, str) or value not in (first, second):
        message = _('{name} has to be "{first}" or "{second}", not {value}.')
        raise LifeError(message.format(name=name, first=first, second=second, value=shown(value)))
