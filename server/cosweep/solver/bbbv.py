"""3BV, the usual measure of how much work a board is."""

import numpy as np

from cosweep.core.minefield import Mask, Minefield, as_grid, sum_around
from cosweep.core.regions import label_zeros
from cosweep.core.symbols import ZERO


def bbbv(minefield: Minefield, revealed: Mask | None = None) -> int:
    """The fewest reveals that clear it: each region of zeros, and each number that touches none.

    With `revealed`, only the reveals that have been made count.
    """
    zeros = as_grid(minefield.size, minefield.cells) == ZERO
    lone_numbers = ~minefield.mask & (sum_around(zeros) == 0)
    labels, regions = label_zeros(zeros)
    if revealed is not None:
        regions = len(np.unique(labels[zeros & revealed]))
        lone_numbers &= revealed
    return regions + int(np.count_nonzero(lone_numbers))
