"""Boards that logic alone clears from the first click."""

import hashlib
import random
from dataclasses import dataclass, field

import numpy as np

from cosweep.core.errors import InvalidSettings, NoBoard
from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Minefield
from cosweep.core.placement import FirstClick, RandomPlacement, protected_cells
from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.playthrough import Playthrough

MIN_SIDE = 3
# Three mines can wall off so narrow a board, and on a long one the repairs never settle.
MAX_NARROW_CELLS = 500
DENSITY_LIMITS = ((500, 40), (2_500, 30), (10_000, 25), (40_000, 21))
"""Up to this many cells, up to this percentage may be mines."""

_OPENING_CELLS = 9
_STEPS = 3_000_000
_PLAYTHROUGHS_A_DRAW = 40


@dataclass(frozen=True)
class NoGuessPlacement:
    """Gives the same board for the same arguments, within a release.

    Whoever knows the seed knows the mines: for a secret board, pass 128 random bits.
    """

    seed: int = field(repr=False)
    round: int = 1

    def lay(self, size: Size, mines: int, first: Cell, first_click: FirstClick) -> Minefield:
        """Raises InvalidSettings beyond the limits, and NoBoard if the search finds none."""
        if first_click != "opening":
            raise InvalidSettings(f"no_guess needs first_click to be opening, not {first_click}.")
        check_limits(size, mines)
        start = size.index(*first)
        label = f"no-guess:{self.seed}:{size.rows}:{size.cols}:{mines}:{self.round}:{start}"
        rng = random.Random(hashlib.shake_256(label.encode()).digest(32))
        opening = protected_cells(size, mines, first, first_click)
        budget = Budget(_STEPS)
        try:
            while True:
                draw = RandomPlacement(rng.randbytes).lay(size, mines, first, first_click)
                if not mines:
                    return draw
                layout = bytearray(draw.mask.tobytes())
                # Moving a mine changes numbers that earlier steps relied on, so only a playthrough
                # that moves none shows that the board is fair.
                for _ in range(_PLAYTHROUGHS_A_DRAW):
                    if not Playthrough(size, layout, opening, rng, budget).play():
                        mask = np.frombuffer(layout, np.bool_)
                        return Minefield(mask.reshape(size.rows, size.cols))
        except OutOfBudget:
            raise NoBoard(
                "No board that needs no guess was found. Try another cell, or fewer mines."
            ) from None


def check_limits(size: Size, mines: int) -> None:
    """Refuse settings for which a no-guess board cannot be promised."""
    size.check_mines(mines)
    shape = f"{size.rows}×{size.cols}"
    percent = next((percent for cells, percent in DENSITY_LIMITS if size.cells <= cells), None)
    if percent is None:
        raise InvalidSettings(
            f"no_guess boards have at most {DENSITY_LIMITS[-1][0]:,} cells,"
            f" but {shape} has {size.cells:,}."
        )
    if not mines:
        return
    if min(size.rows, size.cols) < MIN_SIDE:
        raise InvalidSettings(f"no_guess needs at least {MIN_SIDE} rows and columns, not {shape}.")
    if min(size.rows, size.cols) == MIN_SIDE and size.cells > MAX_NARROW_CELLS:
        raise InvalidSettings(
            f"no_guess boards with a side of {MIN_SIDE} have at most {MAX_NARROW_CELLS} cells,"
            f" but {shape} has {size.cells:,}."
        )
    most = min(size.cells * percent // 100, size.cells - _OPENING_CELLS)
    if mines > most:
        raise InvalidSettings(
            f"no_guess allows at most {most:,} mines on a {shape} board, not {mines:,}."
        )
