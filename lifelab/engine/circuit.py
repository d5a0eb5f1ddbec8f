"""One generation as a list of logic gates, each a numpy call on whole arrays of packed cells.

Bit k of byte i is cell i of strip k. A cell's neighbours are therefore the same bit of other
bytes, and the gates are wired to shifted views once, so that running them allocates nothing.
"""

from functools import lru_cache

import numpy as np
from numpy import bitwise_and as AND
from numpy import bitwise_or as OR
from numpy import bitwise_xor as XOR

from lifelab.engine.grids import Grid
from lifelab.engine.rules import LIFE, Rule

Gate = tuple[np.ufunc, Grid, Grid, Grid]  # operation, two inputs, output

_NO_BITS, _ONE, _ALL_BITS = (np.array(value, np.uint8) for value in (0, 1, 255))


def generation_circuit(
    packed: Grid, width: int, rule: Rule, on_board: Grid | None
) -> tuple[Grid, list[Gate]]:
    """A copy of the packed cells, and gates that step it. Cells not `on_board` stay dead."""
    size, reach = len(packed), width + 1
    planes = _aligned_planes(10, size + 2 * reach)
    framed, spare, low, high = planes[:4]
    cells = framed[reach:-reach]
    cells[:] = packed
    carry, fours, eights, ones, twos, *scratch = planes[1:, :size]  # reusing spare, low and high

    gates: list[Gate] = [  # the strips before and after lie one bit away
        (np.add, cells[-reach:], cells[-reach:], framed[:reach]),
        (np.right_shift, cells[:reach], _ONE, framed[-reach:]),
    ]
    low, high = low[: size + 2], high[: size + 2]
    gates += _sum_of_three(framed, width, spare, low, high)  # above + cell + below
    gates += _sum_of_three(low, 1, spare, ones, fours)  # left + middle + right, for each digit
    gates += _sum_of_three(high, 1, spare, twos, eights)
    # The 3 × 3 block holds ones + 2 × (twos + fours) + 4 × eights: carry to make the names true.
    gates += [(AND, twos, fours, carry), (XOR, twos, fours, twos), (XOR, eights, carry, fours)]

    if rule == LIFE:  # the block holds 3, or 4 and the cell is alive
        gates += [(OR, cells, ones, cells), (XOR, ones, fours, ones), (AND, cells, ones, cells)]
        gates += [(XOR, twos, fours, twos), (AND, cells, twos, cells)]
    else:
        gates.append((AND, eights, carry, eights))
        result = _wire(_terms(rule), [cells, ones, twos, fours, eights], [carry, *scratch], gates)
        gates.append((OR, result, result, cells))
    if on_board is not None:
        gates.append((AND, cells, on_board, cells))
    return cells, gates


def _aligned_planes(count: int, length: int) -> Grid:
    """Arrays that each start on a 64-byte cache line, where vector instructions are fastest."""
    stride = -(-length // 64) * 64
    memory = np.empty(count * stride + 64, np.uint8)
    start = -memory.__array_interface__["data"][0] % 64
    return memory[start : start + count * stride].reshape(count, stride)[:, :length]


def _sum_of_three(bits: Grid, gap: int, spare: Grid, low: Grid, high: Grid) -> list[Gate]:
    """Adds each bit and those `gap` and 2 × `gap` further on, giving two binary digits."""
    differ = spare[: len(bits) - gap]
    return [
        (XOR, bits[:-gap], bits[gap:], differ),
        (XOR, differ[:-gap], bits[2 * gap :], low),
        (OR, differ[:-gap], differ[gap:], high),
        (XOR, high, low, high),
    ]


@lru_cache(maxsize=64)
def _terms(rule: Rule) -> int:
    """The rule as an XOR of ANDs (its algebraic normal form) of alive and the block's digits.

    Bit n is set if the AND of the inputs that n's binary digits name is one of the terms.
    """
    lives = [rule.lives(alive, block - alive) for block in range(10) for alive in (0, 1)]
    return sum(
        (sum(lives[part] for part in range(term + 1) if part & term == part) % 2) << term
        for term in range(len(lives))
    )


def _wire(terms: int, inputs: list[Grid], scratch: list[Grid], gates: list[Gate]) -> Grid:
    """Appends gates for the terms, factored as in Horner's method, and returns their output."""
    if terms <= 1:
        return _ALL_BITS if terms else _NO_BITS
    last = (terms.bit_length() - 1).bit_length() - 1
    with_last, without = divmod(terms, 1 << (1 << last))
    result, out = inputs[last], scratch[0]
    if with_last != 1:
        gates.append((AND, result, _wire(with_last, inputs, scratch, gates), out))
        result = out
    if without:
        gates.append((XOR, result, _wire(without, inputs, scratch[1:], gates), out))
        result = out
    return result
