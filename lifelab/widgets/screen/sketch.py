"""The rectangles that a pupil's program has drawn. Plain data, so that drawing needs no canvas."""

from array import array
from collections.abc import Sequence

import numpy as np

from lifelab.errors import LifeError
from lifelab.game.view.shapes import Frame, Rects
from lifelab.language import _
from lifelab.text import shown

MAX_RECTS = 100_000  # in one frame
MAX_REPAINTED = 8_000  # beyond that, rectangles of earlier frames live only in the browser
_NUMBERS = 7  # x, y, width, height, red, green, blue


class Sketch:
    """A black area on which rectangles stay, in the order drawn, until it is cleared."""

    def __init__(self, width: int, height: int) -> None:
        self._background = Rects((0, 0, 0), 0, 0, width, height)
        self.clear()

    def clear(self) -> None:
        """Make everything black."""
        self._numbers = array("f")
        self._taken = 0  # how many of the numbers were in the last frame
        self._is_whole = True  # whether the numbers reach back to the last clear()

    def rect(
        self, x: float, y: float, width: float, height: float, colour: Sequence[float]
    ) -> None:
        """Fill a rectangle. `x` and `y` are its top left corner, `colour` is (red, green, blue)."""
        # This runs 90,000 times a second, so it calls no other Python function.
        try:
            red, green, blue = colour
            is_colour = 0 <= red <= 255 and 0 <= green <= 255 and 0 <= blue <= 255
        except (TypeError, ValueError):
            is_colour = False
        if not is_colour:
            message = _("A colour is three numbers from 0 to 255, like (255, 0, 0), not {value}.")
            raise LifeError(message.format(value=shown(colour)))
        try:
            self._numbers.fromlist([x, y, width, height, red, green, blue])
        except (TypeError, ValueError, OverflowError):
            message = _("x, y, width and height of a rectangle must be numbers, not {value}.")
            raise LifeError(message.format(value=shown((x, y, width, height)))) from None
        if len(self._numbers) - self._taken > MAX_RECTS * _NUMBERS:
            del self._numbers[self._taken :]
            message = _(
                "That is more than {limit} rectangles in one frame. "
                "Is await screen.frame(15) missing in the loop?"
            )
            raise LifeError(message.format(limit=MAX_RECTS))

    def _take_frame(self) -> Frame:
        """What to paint now: the whole picture, or only what is new once that has grown large."""
        if self._taken > MAX_REPAINTED * _NUMBERS:
            self._is_whole = False
        if not self._is_whole:
            del self._numbers[: self._taken]
        self._taken = len(self._numbers)
        table = np.array(self._numbers, dtype=np.float32).reshape(-1, _NUMBERS)
        rects = Rects(table[:, 4:].astype(np.uint8), *table[:, :4].T.copy())
        return [self._background, rects] if self._is_whole else [rects]
