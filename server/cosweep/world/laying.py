"""Mines that single numbers and pairs clear from the centre, without the total of mines."""

import hashlib
import random

from cosweep.core.geometry import Size
from cosweep.core.minefield import as_grid, pack_mask
from cosweep.core.placement import RandomPlacement, protected_cells
from cosweep.solver.budget import Budget
from cosweep.solver.playthrough import Playthrough
from cosweep.world.land import mines_on

_PLAYTHROUGHS = 200


def lay_mines(side: int, seed: bytes) -> bytes:
    """A bit a cell. Whoever knows the seed knows the mines. Raises `OutOfBudget`, in theory."""
    size = Size(side, side)
    mines = mines_on(size)
    # Not `random`: a million visible cells would give its state away.
    placement = RandomPlacement(hashlib.shake_256(seed).digest)
    layout = bytearray(placement.lay(size, mines, size.centre, "opening").mask.tobytes())
    opening = protected_cells(size, mines, size.centre, "opening")
    repairs, budget = random.Random(seed), Budget(_PLAYTHROUGHS * size.cells)
    # Moving a mine changes numbers that earlier steps relied on, so only a playthrough that moves
    # none shows that the board is fair.
    while Playthrough(size, layout, opening, repairs, budget, use_total=False).play():
        pass
    return pack_mask(as_grid(size, layout).view(bool))
