"""Every cell's risk: quick deductions first, then counting, then estimates if the budget ends."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cosweep.core.geometry import Cell, Size
from cosweep.core.minefield import Mask, sum_around
from cosweep.solver.budget import Budget, OutOfBudget
from cosweep.solver.counting import Box, LayoutCounts, count, split
from cosweep.solver.deduction import Clue, Deducer
from cosweep.solver.odds import Odds, weigh, weigh_alone
from cosweep.solver.position import Contradiction, Position

_MAX_SWEEPS = 12
# An estimate stays this far from 0 and 1, which are kept for proofs.
_DOUBT = 0.001


class Effort(NamedTuple):
    """How many numbers are reasoned about together, and the steps allowed for counting."""

    clues: int
    steps: int


THOROUGH = Effort(clues=20_000, steps=2_000_000)
QUICK = Effort(clues=2_000, steps=300_000)


class Frontier(NamedTuple):
    """What deduction left open: counted groups, `interior` cells beyond, and `mines` in both."""

    group_counts: list[LayoutCounts]
    interior: int
    mines: int
    odds: Odds


class RiskMap:
    """`risk` is each cell's chance of a mine, and is 0 or 1 only where that is proved.

    `frontier` is None when the risks are estimates. If there are more numbers than the effort
    allows, those closest to `near` are used; leaving one out can lose a proof but not make one.
    """

    def __init__(
        self, position: Position, near: Cell | None = None, effort: Effort = THOROUGH
    ) -> None:
        self.position = position
        self.unsettled = position.hidden.copy()
        self.risk = position.exploded.astype(np.float64)
        self.frontier: Frontier | None = None
        try:
            self._compute(near, effort)
        except Contradiction as contradiction:
            raise position.misfit(contradiction.clue) from None
        self.safe: Mask = position.hidden & (self.risk == 0)
        self.mines: Mask = position.hidden & (self.risk == 1)
        self.doubtful: Mask = position.hidden & ~self.safe & ~self.mines

    @property
    def exact(self) -> bool:
        return self.frontier is not None

    def _compute(self, near: Cell | None, effort: Effort) -> None:
        position = self.position
        needs, room = self._sweep()
        numbers = position.open & (room > 0)
        complete = np.count_nonzero(numbers) <= effort.clues
        chosen = position.nearest(numbers, None if complete else near, effort.clues)
        deducer = Deducer(read_clues(position.size, chosen, self.unsettled, needs))
        for cell, mine in deducer.deduce():
            self.unsettled.flat[cell] = False
            self.risk.flat[cell] = mine

        budget = Budget(effort.steps)
        groups = sorted(split(deducer.clues()), key=len)
        group_counts = []
        for group in groups:
            with suppress(OutOfBudget):
                group_counts.append(count(group, budget))

        mines = position.mines - int(self.risk.sum())
        counted = sum(len(box) for counts in group_counts for box in counts.boxes)
        interior = int(np.count_nonzero(self.unsettled)) - counted
        spare = mines - sum(counts.fewest for counts in group_counts)
        if not 0 <= spare <= interior + sum(len(counts.layouts) - 1 for counts in group_counts):
            raise position.miscount()
        if complete and len(group_counts) == len(groups):
            with suppress(OutOfBudget):
                odds = weigh(group_counts, interior, mines, Budget(effort.steps))
                if odds is None:
                    raise position.miscount()
                self.frontier = Frontier(group_counts, interior, mines, odds)
                self.risk[self.unsettled] = odds.interior
                self._set_risks(odds.boxes)
                return
        self._estimate(group_counts, mines, numbers, needs / np.maximum(room, 1).astype(np.float32))

    def _sweep(self) -> tuple[NDArray[np.int8], NDArray[np.uint8]]:
        """Settle what single numbers prove, over the whole board at once.

        Returns each number's missing mines, and its unsettled neighbours.
        """
        position, unsettled = self.position, self.unsettled
        needs = position.needs
        for sweeps_left in range(_MAX_SWEEPS, -1, -1):
            room = sum_around(unsettled)
            broken = position.open & ((needs < 0) | (needs > room))
            if broken.any():
                raise Contradiction(int(broken.argmax()))
            numbers = position.open & (room > 0)
            full, satisfied = numbers & (needs == room), numbers & (needs == 0)
            if not (sweeps_left and (full.any() or satisfied.any())):
                break
            mines = unsettled & (sum_around(full) > 0)
            unsettled &= sum_around(full | satisfied) == 0
            self.risk += mines
            needs = needs - sum_around(mines).view(np.int8)
        return needs, room

    def _estimate(
        self,
        group_counts: list[LayoutCounts],
        mines: int,
        numbers: Mask,
        shares: NDArray[np.floating],
    ) -> None:
        """A cell that was not counted gets the mean of what its numbers each suggest."""
        unsettled = self.unsettled
        clue_counts = sum_around(numbers)
        padded = np.pad(shares * numbers, 1)
        across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
        guesses = (across[:-2] + across[1:-1] + across[2:]) / np.maximum(clue_counts, 1)
        interior = unsettled & (clue_counts == 0)
        if interior.any():
            density = (mines - guesses[unsettled].sum()) / np.count_nonzero(interior)
        else:
            density = mines / max(int(unsettled.sum()), 1)
        density = min(max(float(density), _DOUBT), 1 - _DOUBT)
        guesses[interior] = density
        self.risk[unsettled] = guesses[unsettled].clip(_DOUBT, 1 - _DOUBT)
        for counts in group_counts:
            self._set_risks(weigh_alone(counts, density))

    def _set_risks(self, boxes: list[tuple[float, Box]]) -> None:
        cells = [cell for _, box in boxes for cell in box]
        self.risk.put(cells, [risk for risk, box in boxes for _ in box])


def read_clues(
    size: Size, numbers: list[int], unsettled: Mask, needs: NDArray[np.int8]
) -> list[Clue]:
    is_unsettled = unsettled.tobytes().__getitem__
    return [
        Clue(at, frozenset(filter(is_unsettled, size.neighbours(at))), need)
        for at, need in zip(numbers, needs.take(numbers).tolist(), strict=True)
    ]
