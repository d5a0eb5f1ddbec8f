"""A mark scale: from which percentage of the points on each mark is given."""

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
    try:
        percent = float(str(value).replace(",", ".").removesuffix("%"))
    except ValueError:
        percent = -1
    if not 0 <= percent <= 100:
        message = _("The mark {mark} needs a percentage from 0 to 100, not “{value}”.")
        raise LifeError(message.format(mark=mark, value=value))
    return int(percent) if percent.is_integer() else round(percent, 2)


def mark_for(scale: Scale, percent: float) -> str:
    return next((mark for mark, least in scale if percent >= least), "")
