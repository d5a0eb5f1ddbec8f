"""Checks of single arguments, with messages that a pupil understands."""

from numbers import Real
from typing import Any

import numpy as np

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import shown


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
