"""The board of the benchmarks. With a mine in the middle of every 3×3 block, each safe cell is a 1,
so each reveal opens exactly one cell.
"""

import functools

import numpy as np


def layout(side):
    blocks = side // 3
    return "\n".join([block * blocks for block in ("...", ".*.", "...")] * blocks)


@functools.cache
def safe_cells(side):
    """Shuffled, so that no server gains by merging neighbours."""
    rows, cols = np.divmod(np.arange(side * side), side)
    cells = np.flatnonzero((rows % 3 != 1) | (cols % 3 != 1))
    return np.random.default_rng(1).permutation(cells).tolist()


def mines(side):
    return [row * side + col for row in range(1, side, 3) for col in range(1, side, 3)]
