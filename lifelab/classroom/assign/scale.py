"""A mark scale: from which percentage of the points on each mark is given."""

import re
from collections.abc import Iterable
from itertools import pairwise

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line

Scale = tuple[tuple[str, float], ...]  # the best mark first; empty for none

SCALES: dict[str, Scale] = {
    "1-6": (("1", 85), ("2", 70), ("3", 55), ("4", 40), ("5", 20), ("6", 0)),
    "5-2": (("5", 85), ("4", 70), ("3", 50), ("2", 0)),
}
USUAL_SCALES = {"de": SCALES["1-6"], "ru": SCALES["5-2"]}  # for a test, by language


def checked_scale(steps: Iterable[tuple[str, object]]) -> Scale:
    """From marks and percentages as a teacher writes them, such as "87,5 %"."""
    scale = tuple((one_line(mark, 20), _percent(mark, least)) for mark, least in steps)
    limits = [least for _mark, least in scale]
    if scale and (limits[-1] != 0 or any(upper <= lower for upper, lower in pairwise(limits))):
        raise LifeError(_("The percentages have to fall from mark to mark, and the last is 0."))
    return scale


def _percent(mark: str, value: object) -> float:
    if not 0 <= (percent := as_number(str(value).removesuffix("%"))) <= 100:
        message = _("The mark {mark} needs a percentage from 0 to 100, not “{value}”.")
        raise LifeError(message.format(mark=mark, value=value))
    return percent


def as_number(value: object) -> float:
    """With a point or a comma, to two decimals; -1 for anything else."""
    if not re.fullmatch(r"\d{1,9}([.,]\d*)?|[.,]\d+", text := str(value).strip()):
        return -1
    number = round(float(text.replace(",", ".")), 2)
    return int(number) if number.is_integer() else number


def mark_for(scale: Scale, percent: float) -> str:
    return next((mark for mark, least in scale if percent >= least), "")
