"""What a frame is made of. Plain data, so that making a frame needs no canvas."""

from typing import NamedTuple

import numpy as np

Colour = tuple[int, int, int]
Pixels = np.ndarray | float  # one value for each shape, or one for all


class Rects(NamedTuple):
    """Filled rectangles in one colour, or in a colour each: an n×3 array, which is slower."""

    colour: Colour | np.ndarray
    x: Pixels
    y: Pixels
    width: Pixels
    height: Pixels


class Texts(NamedTuple):
    """Short texts, each centred on its (x, y)."""

    colour: Colour
    size: int
    items: list[tuple[str, float, float]]


Frame = list[Rects | Texts]  # painted in order
